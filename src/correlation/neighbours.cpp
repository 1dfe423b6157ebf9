#include "correlation/neighbours.hpp"

#include <algorithm>
#include <limits>
#include <numeric>

#include "core/memory.hpp"
#include "core/parallel.hpp"
#include "correlation/strong_entries.hpp"

namespace gclust {

namespace {

/// Each gene's strongest partners so far, strongest first.
class TopNeighbourLists {
public:
    TopNeighbourLists(std::size_t genes, std::size_t length, bool is_signed)
        : length_(length),
          is_signed_(is_signed),
          entries_(genes * length),
          sizes_(genes),
          floors_(genes + tile_size, -std::numeric_limits<float>::infinity()) {}

    void add(const Tile& tile) {
        const auto cells = find_strong_entries(tile, &floors_[tile.first_row], &floors_[tile.first_column], is_signed_);
        // The lists are too many for the cache, so all that may change are fetched together.
        for (std::size_t cell : cells) {
            const float offered = get_strength(tile.values[cell], is_signed_);
            const std::size_t a = tile.first_row + cell / tile_size, b = tile.first_column + cell % tile_size;
            const Neighbour* list = &entries_[(offered > floors_[b] ? b : a) * length_];
            for (const std::size_t at : {std::size_t{0}, length_ / 2, length_ - 1}) __builtin_prefetch(list + at, 1);
        }
        for (std::size_t cell : cells) {
            const std::size_t a = tile.first_row + cell / tile_size, b = tile.first_column + cell % tile_size;
            const float r = std::clamp(tile.values[cell], -1.0F, 1.0F);
            insert_candidate(a, {static_cast<Index>(b), r});
            insert_candidate(b, {static_cast<Index>(a), r});
        }
    }

    Neighbours get_lists() const {
        Neighbours lists(sizes_.size());
        for (std::size_t gene = 0; gene < lists.size(); ++gene) {
            const Neighbour* list = &entries_[gene * length_];
            lists[gene].assign(list, list + sizes_[gene]);
        }
        return lists;
    }

private:
    void insert_candidate(std::size_t gene, Neighbour partner) {
        const float offered = get_strength(partner.r, is_signed_);
        if (offered <= floors_[gene]) return;
        Neighbour* list = &entries_[gene * length_];
        if (sizes_[gene] < length_) ++sizes_[gene];
        std::size_t at = sizes_[gene] - 1;
        for (; at > 0 && get_strength(list[at - 1].r, is_signed_) < offered; --at) list[at] = list[at - 1];
        list[at] = partner;
        if (sizes_[gene] == length_) floors_[gene] = get_strength(list[length_ - 1].r, is_signed_);
    }

    std::size_t length_;
    bool is_signed_;
    std::vector<Neighbour> entries_;
    std::vector<Index> sizes_;
    std::vector<float> floors_;  // a full list takes only what is above the strength of its last entry
};

}  // namespace

Neighbours find_neighbours(const TileSource& source, std::span<const Index> genes, const NeighbourOptions& options,
                           const TileConsumer& extra_consumer) {
    const std::size_t count = std::min(options.count, genes.size());
    if (count == 0) return Neighbours(genes.size());
    require_memory(4.0 * sizeof(Neighbour) * static_cast<double>(count * genes.size()), "keeping that many neighbours",
                   "ask for fewer");
    TopNeighbourLists best(genes.size(), count, options.is_signed);
    for_each_pair_tile(source, genes, [&](const Tile& tile) {
        best.add(tile);
        if (extra_consumer) extra_consumer(tile);
    });
    return best.get_lists();
}

std::vector<Link> collect_neighbour_links(const Neighbours& neighbours) {
    // Each pair is listed once or twice, so the copies are sorted together, by a count of the first genes.
    std::vector<std::size_t> starts(neighbours.size() + 1);
    for (Index gene = 0; gene < neighbours.size(); ++gene) {
        for (const Neighbour& other : neighbours[gene]) ++starts[std::min(gene, other.gene)];
    }
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    std::vector<Link> links(starts.back());
    for (Index gene = 0; gene < neighbours.size(); ++gene) {
        for (const auto [other, r] : neighbours[gene])
            links[--starts[std::min(gene, other)]] = {std::min(gene, other), std::max(gene, other), r};
    }
    parallel_for_chunks(neighbours.size(), 1024, [&](std::size_t begin, std::size_t end) {
        for (std::size_t a = begin; a < end; ++a)
            std::ranges::sort(std::span(links).subspan(starts[a], starts[a + 1] - starts[a]), {}, &Link::b);
    });
    const auto is_same_pair = [](const Link& x, const Link& y) { return x.a == y.a && x.b == y.b; };
    links.erase(std::unique(links.begin(), links.end(), is_same_pair), links.end());
    return links;
}

}  // namespace gclust
