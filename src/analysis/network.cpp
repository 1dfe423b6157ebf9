#include "gclust/analysis/network.hpp"

#include "analysis/job.hpp"
#include "gclust/analysis/ranges.hpp"

namespace gclust::analysis {

NetworkResult network(const ModuleData& data, const NetworkRequest& request, const Observer& observer) {
    ranges::links.check_value(request.links.links_per_gene);
    ranges::link_threshold.check_value(request.links.threshold);
    const std::vector<Index> chosen = choose_modules(data.modules, request.modules);
    Job job(observer);
    job.begin_stage("linking genes");
    ModuleView view = data.make_view();
    const auto groups = gather_elements(view.members, chosen);

    NetworkResult result;
    result.edges = build_network(view.source, groups, request.links);
    for (const std::vector<Index>& group : groups) result.nodes.insert(result.nodes.end(), group.begin(), group.end());
    std::vector<bool> is_linked(data.modules.genes.size());
    for (const NetworkEdge& edge : result.edges) is_linked[edge.source] = is_linked[edge.target] = true;
    result.unlinked = result.nodes;
    std::erase_if(result.unlinked, [&](Index gene) { return is_linked[gene]; });
    for (Index module = 1; module <= view.get_module_count(); ++module)
        result.hubs.push_back(view.members[module].front());
    result.membership = std::move(view.membership);

    job.add_note(Topic::result, fmt::format("found {} among {}", format_count(result.edges.size(), "link"),
                                            format_count(result.nodes.size(), "gene")));
    result.diagnostics = job.get_diagnostics();
    return result;
}

}  // namespace gclust::analysis
