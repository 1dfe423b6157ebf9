#include "plot/module_graph.hpp"

#include <algorithm>
#include <cmath>

#include "correlation/neighbours.hpp"
#include "gclust/annotate/module_tree.hpp"
#include "plot/module_links.hpp"

namespace gclust {

Matrix correlate_first_modules(const ModuleView& view) {
    std::vector<Index> modules = make_index_range(std::min<std::size_t>(view.get_module_count(), max_compared_modules));
    for (Index& module : modules) ++module;
    return correlate_modules(view, modules);
}

Graph make_module_graph(const ModuleView& view, const NetworkOptions& options) {
    const std::vector<std::vector<Index>> groups(view.members.begin() + 1, view.members.end());
    Graph graph{build_network(view.source, groups, options), {}};
    std::vector<Index> order = order_modules_by_tree(view, options.is_signed);
    for (Index& module : order) --module;
    const Matrix r = correlate_first_modules(view);
    graph.module_links = find_module_links(r, make_index_range(r.get_row_count()), options.is_signed);
    graph.layout = lay_out_network(view.modules.genes.size(), groups, graph.edges, order, graph.module_links);
    return graph;
}

Graph make_curvature_graph(const CurvatureClusters& found) {
    const std::size_t genes = found.genes.curvature.size();
    const std::vector<double>& curvature = found.genes.curvature;
    Neighbours bridged(genes), drawn(genes);
    for (const MergeEdge& bridge : found.bridges) bridged[bridge.b].push_back({bridge.a, 0});
    const auto is_bridge = [&](Index from, Index to) {
        return std::ranges::find(bridged[from], to, &Neighbour::gene) != bridged[from].end();
    };
    // A gene is drawn with its links to those that emerge before it, so that they show as soon as it does.
    const std::size_t most = NetworkOptions().links_per_gene;
    std::vector<NetworkEdge> edges;
    for (const Link& link : found.links) {
        if (std::isnan(curvature[link.a] + curvature[link.b])) continue;
        if (is_bridge(link.a, link.b) || is_bridge(link.b, link.a)) {
            edges.push_back({link.a, link.b, link.r});
            continue;
        }
        const auto [later, earlier] =
            curvature[link.a] < curvature[link.b] ? std::pair(link.a, link.b) : std::pair(link.b, link.a);
        std::vector<Neighbour>& best = drawn[later];
        best.insert(
            std::ranges::find_if(best, [&](const Neighbour& other) { return std::abs(other.r) < std::abs(link.r); }),
            {earlier, link.r});
        if (best.size() > most) best.pop_back();
    }
    for (Index gene = 0; gene < genes; ++gene) {
        for (const Neighbour& other : drawn[gene]) edges.push_back({gene, other.gene, other.r});
    }
    std::vector<std::vector<Index>> groups;
    for (CurvatureComponent& island : find_curvature_components(genes, found.bridges, 0))
        groups.push_back(std::move(island.genes));
    NetworkLayout layout = lay_out_network(genes, groups, edges);
    return {std::move(edges), std::move(layout)};
}

}  // namespace gclust
