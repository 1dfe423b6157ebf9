#include "plot/shown_modules.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

#include "core/message_format.hpp"
#include "core/name_normalisation.hpp"
#include "gclust/annotate/module_tree.hpp"

namespace gclust {

std::vector<Index> get_selected_modules(const ModuleView& view, const ModuleFigureOptions& options) {
    if (!options.modules.empty()) return options.modules;
    std::vector<Index> modules = make_index_range(view.members.size());
    modules.erase(modules.begin());
    return modules;
}

std::vector<Index> get_ordered_modules(const ModuleView& view, const ModuleFigureOptions& options) {
    return order_modules_by_tree(view, get_selected_modules(view, options), options.is_signed);
}

std::vector<Index> select_largest_modules(const ModuleView& view, std::vector<Index> modules, std::size_t count) {
    if (modules.size() <= count) return modules;
    const auto get_rank = [&](Index module) { return std::pair(-std::ssize(view.members[module]), module); };
    std::vector<Index> ranked = modules;
    std::ranges::sort(ranked, {}, get_rank);
    std::erase_if(modules, [&](Index module) { return get_rank(module) >= get_rank(ranked[count]); });
    return modules;
}

std::vector<Index> get_top_genes(const ModuleView& view, Index module, std::size_t count) {
    const auto get_label = [&](Index gene) -> const std::string& { return view.modules.get_label(gene); };
    const auto has_symbol = [&](Index gene) {
        return view.modules.symbols.empty() ? !is_ensembl_id(get_label(gene)) : !view.modules.symbols[gene].empty();
    };
    std::vector<Index> candidates = view.members[module], genes;
    std::erase_if(candidates, [&](Index gene) { return !view.is_usable(gene); });
    if (std::ranges::any_of(candidates, has_symbol)) std::erase_if(candidates, std::not_fn(has_symbol));
    for (Index gene : candidates) {
        if (genes.size() == count) break;
        if (std::ranges::count(genes, get_label(gene), get_label) == 0) genes.push_back(gene);
    }
    return genes;
}

std::vector<std::string> get_top_gene_labels(const ModuleView& view, Index module, std::size_t count) {
    std::vector<std::string> labels;
    for (Index gene : get_top_genes(view, module, count)) labels.push_back(view.modules.get_label(gene));
    return labels;
}

std::string format_sample_count(const ModuleView& view, std::size_t shown) {
    const std::size_t all = view.model.is_reduced ? view.scores.eigengenes.values.get_column_count() : shown;
    return (shown < all ? std::to_string(shown) + " of " : "") + format_count(all, view.model.observation_noun);
}

std::pair<double, double> get_association_rank(const Association& association) {
    return {std::fmin(association.log_p, 1), std::fmin(-std::abs(association.r), 1)};
}

}  // namespace gclust
