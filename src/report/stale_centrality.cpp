#include "report/stale_centrality.hpp"

#include <algorithm>
#include <cmath>

#include "gclust/correlation/coherence.hpp"

namespace gclust {
namespace {

/// The page shows two decimals.
constexpr double centrality_tolerance = 0.01;

}  // namespace

bool has_stale_centrality(const ModuleView& view) {
    const ModuleTable& modules = view.modules;
    const auto differs_from = [&](const std::vector<double>& values) {
        return std::ranges::any_of(make_index_range(modules.centrality.size()), [&](Index gene) {
            return modules.partition.module[gene] != 0 &&
                   std::abs(std::abs(modules.centrality[gene]) - std::abs(values[gene])) > centrality_tolerance;
        });
    };
    return differs_from(view.membership) && differs_from(measure_coherence(view.source, modules.partition).gene_mean);
}

ModuleView sort_by_membership(ModuleView view) {
    view.members = sort_members_by_centrality({view.modules.genes, view.modules.partition}, view.membership);
    return view;
}

}  // namespace gclust
