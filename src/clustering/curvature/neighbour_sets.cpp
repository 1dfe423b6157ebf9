#include "clustering/curvature/neighbour_sets.hpp"

#include <algorithm>
#include <memory>
#include <numeric>
#include <utility>

#include "core/parallel.hpp"

namespace gclust {

NeighbourSets make_neighbour_sets(std::span<const Link> links, const std::vector<Index>& degree) {
    std::vector<std::size_t> ends(degree.size());
    std::exclusive_scan(degree.begin(), degree.end(), ends.begin(), std::size_t{0});
    const auto adjacent = std::make_unique_for_overwrite<Index[]>(2 * links.size());
    for (const Link& link : links) {
        adjacent[ends[link.a]++] = link.b;
        adjacent[ends[link.b]++] = link.a;
    }
    const auto get_neighbours = [&](Index gene) {
        return std::span(&adjacent[ends[gene] - degree[gene]], degree[gene]);
    };

    // Each hub is followed by those of its neighbours that no larger hub has taken.
    std::vector<Index> hubs = make_index_range(degree.size());
    std::erase_if(hubs, [&](Index gene) { return degree[gene] < 2; });
    const auto compare_by_degree = [&](Index a, Index b) { return std::pair(degree[b], a) < std::pair(degree[a], b); };
    std::sort(hubs.begin(), hubs.end(), compare_by_degree);
    constexpr Index unnumbered = std::numeric_limits<Index>::max();
    std::vector<Index> number(degree.size(), unnumbered);
    NeighbourSets result;
    for (Index hub : hubs) {
        if (number[hub] != unnumbered) continue;
        const std::size_t first = result.genes.size();
        result.genes.push_back(hub);
        for (Index gene : get_neighbours(hub)) {
            if (number[gene] == unnumbered && degree[gene] >= 2) result.genes.push_back(gene);
        }
        std::sort(result.genes.begin() + static_cast<std::ptrdiff_t>(first), result.genes.end(), compare_by_degree);
        for (std::size_t i = first; i < result.genes.size(); ++i) number[result.genes[i]] = static_cast<Index>(i);
    }

    result.sets.resize(result.genes.size());
    parallel_for_chunks(result.genes.size(), 256, [&](std::size_t begin, std::size_t end) {
        std::vector<std::uint64_t> bits(result.genes.size() / 64 + 1);
        NeighbourSet set;
        for (std::size_t i = begin; i < end; ++i) {
            for (Index gene : get_neighbours(result.genes[i])) {
                if (number[gene] != unnumbered) bits[number[gene] / 64] |= 1ULL << number[gene] % 64;
            }
            set.clear();
            for (std::size_t word = 0; word < bits.size(); ++word) {
                if (bits[word] != 0) set.push_back({std::exchange(bits[word], 0), word});
            }
            result.sets[i] = set;
        }
    });
    return result;
}

}  // namespace gclust
