#include "gclust/annotate/network.hpp"

#include <algorithm>

#include "core/parallel.hpp"
#include "correlation/neighbours.hpp"
#include "gclust/correlation/tiles.hpp"

namespace gclust {
namespace {

using Edges = std::vector<NetworkEdge>;

Edges convert_links_to_edges(const std::vector<Link>& links, const std::vector<Index>& genes) {
    Edges edges;
    edges.reserve(links.size());
    for (const Link& link : links) edges.push_back({genes[link.a], genes[link.b], link.r});
    return edges;
}

/// The strongest link of each gene in `singletons` to another gene in `all`.
Edges link_singleton_genes(const TileSource& source, const std::vector<Index>& singletons,
                           const std::vector<Index>& all, bool is_signed) {
    Edges best(singletons.size(), {0, 0, static_cast<float>(missing)});
    for_each_cross_tile(source, all, singletons, [&](const Tile& tile) {
        for (std::size_t i = 0; i < tile.rows; ++i) {
            for (std::size_t j = 0; j < tile.columns; ++j) {
                const NetworkEdge edge{all[tile.first_row + i], singletons[tile.first_column + j],
                                       std::clamp(tile.get_row(i)[j], -1.0F, 1.0F)};
                NetworkEdge& best_edge = best[tile.first_column + j];
                if (edge.source == edge.target) continue;
                if (std::isnan(best_edge.r) || get_strength(edge.r, is_signed) > get_strength(best_edge.r, is_signed))
                    best_edge = edge;
            }
        }
    });
    std::erase_if(best, [](const NetworkEdge& edge) { return std::isnan(edge.r); });
    return best;
}

}  // namespace

std::vector<NetworkEdge> build_network(const TileSource& source, const std::vector<std::vector<Index>>& groups,
                                       const NetworkOptions& options) {
    std::vector<std::vector<Index>> usable = groups;
    std::vector<Index> all;
    std::vector<Index> singletons;
    for (std::vector<Index>& group : usable) {
        std::erase_if(group, [&](Index gene) { return source.get_exclusions()[gene] != Exclusion::none; });
        all.insert(all.end(), group.begin(), group.end());
        if (group.size() == 1) singletons.push_back(group.front());
    }
    if (all.size() < 2) return {};

    Edges edges;
    if (options.threshold) {
        edges = convert_links_to_edges(find_links(source, all, {*options.threshold, options.is_signed}), all);
    } else {
        std::vector<Edges> within(usable.size());
        parallel_for(usable.size(), [&](std::size_t i) {
            if (usable[i].size() < 2) return;
            const Neighbours nearest = find_neighbours(source, usable[i], {options.links_per_gene, options.is_signed});
            within[i] = convert_links_to_edges(collect_neighbour_links(nearest), usable[i]);
        });
        if (!singletons.empty()) edges = link_singleton_genes(source, singletons, all, options.is_signed);
        for (const Edges& part : within) edges.insert(edges.end(), part.begin(), part.end());
    }

    const std::vector<Index> position =
        scatter_elements(make_index_range(all.size()), all, source.get_exclusions().size(), Index{0});
    for (NetworkEdge& edge : edges) {
        if (position[edge.source] > position[edge.target]) std::swap(edge.source, edge.target);
    }
    const auto get_endpoints = [&](const NetworkEdge& edge) {
        return std::pair(position[edge.source], position[edge.target]);
    };
    std::ranges::stable_sort(edges, {}, get_endpoints);
    edges.erase(
        std::unique(edges.begin(), edges.end(), [&](auto& a, auto& b) { return get_endpoints(a) == get_endpoints(b); }),
        edges.end());
    return edges;
}

}  // namespace gclust
