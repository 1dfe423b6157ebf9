#include "gclust/annotate/module_view.hpp"

#include <algorithm>
#include <charconv>

#include "core/derived_views.hpp"
#include "gclust/correlation/coherence.hpp"

namespace gclust {
namespace {

/// A numbered module keeps its number when other modules are removed from the table.
std::size_t parse_module_number(const std::string& name, Index module) {
    std::size_t number = 0;
    const char* const end = name.data() + name.size();
    const bool numbered = std::from_chars(name.data(), end, number).ptr == end && number > 0;
    return numbered ? number : module;
}

ModuleView name_modules(ModuleView view) {
    const ModuleTable& modules = view.modules;
    for (Index module = 0; module <= modules.partition.module_count(); ++module) {
        view.names.push_back(modules.module_names.empty() ? std::to_string(module) : modules.module_names[module]);
        view.numbers.push_back(parse_module_number(view.names.back(), module));
    }
    return view;
}

}  // namespace

std::vector<Index> ModuleView::get_heatmap_rows(Index module) const {
    std::vector<Index> rows = members[module];
    std::erase_if(rows, [&](Index gene) { return !is_usable(gene); });
    const auto against =
        std::stable_partition(rows.begin(), rows.end(), [&](Index gene) { return !(membership[gene] < 0); });
    std::reverse(against, rows.end());
    return rows;
}

ModuleView view_modules(const ModuleTable& modules, const TileSource& source, const TableView* expression) {
    ModuleView view = name_modules({modules, source, expression});
    if (expression != nullptr) {
        view.eigengenes = find_module_eigengenes(*expression, *source.get_profiles(), modules.partition, modules.sign);
        view.membership = view.eigengenes.membership;
        view.scores = {view.eigengenes, compute_all_memberships(*source.get_profiles(), view.eigengenes)};
        view.shown = make_index_range(expression->samples.size());
    } else {
        const Coherence coherence = measure_coherence(source, modules.partition);
        view.membership = coherence.gene_mean;
        std::ranges::transform(view.membership, coherence.sign, view.membership.begin(), std::multiplies());
    }
    view.members = sort_members_by_centrality(modules, view.membership);
    return view;
}

ModuleView view_subsample(const ModuleTable& modules, const TileSource& source, ModelDescription model,
                          ModuleScores scores, std::vector<Index> shown, TableView expression) {
    const auto owned = std::make_shared<const TableView>(std::move(expression));
    ModuleView view = name_modules({modules, source, owned.get()});
    const ModuleEigengenes& all = scores.eigengenes;
    view.membership = all.membership;
    view.eigengenes = {to_matrix(select_columns(all.values, shown)), all.variance_explained, all.membership};
    // Restores unit length in expectation.
    const double gain =
        std::sqrt(static_cast<double>(all.values.get_column_count()) / static_cast<double>(shown.size()));
    for (double& value : view.eigengenes.values.values()) value *= gain;
    view.members = sort_members_by_centrality(modules, view.membership);
    view.model = std::move(model);
    view.scores = std::move(scores);
    view.shown = std::move(shown);
    view.owned_expression = owned;
    return view;
}

}  // namespace gclust
