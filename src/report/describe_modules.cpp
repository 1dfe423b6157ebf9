#include <algorithm>
#include <cmath>

#include "annotate/followed_traits.hpp"
#include "gclust/correlation/coherence.hpp"
#include "gclust/models/covariance/significance_test.hpp"
#include "gclust/plot/module_figures.hpp"
#include "report/page_data.hpp"

namespace gclust::page {
namespace {

/// An eigengene is only drawn.
constexpr int eigengene_decimals = 4;

void add_to_each(Json& modules, const std::string& key, Json lists) {
    for (std::size_t i = 0; i < modules.size(); ++i) modules[i][key] = std::move(lists[i]);
}

}  // namespace

Json describe_modules(const ModuleView& view, const ReportContents& contents, const TraitTests& tests) {
    const Partition& partition = view.modules.partition;
    const Coherence coherence = measure_coherence(view.source, partition);
    const std::vector<FollowedTrait> followed = find_followed_traits(view.scores, contents.sheet);
    Json modules = Json::array();
    for (Index module = 1; module <= view.get_module_count(); ++module) {
        Json entry{{"name", view.names[module]},
                   {"colour", to_hex(get_module_colour(view, module))},
                   {"rim", to_hex(get_outline_colour(get_module_colour(view, module)))},
                   {"genes", view.members[module]},
                   {"rows", view.get_heatmap_rows(module)},
                   {"meanR", coherence.module_mean[module]},
                   {"sets", Json::array()},
                   {"traits", Json::array()}};
        if (const std::vector<bool>& core = view.modules.core; !core.empty())
            entry["core"] = std::ranges::count_if(view.members[module], [&](Index gene) { return core[gene]; });
        if (view.expression != nullptr) {
            const SignificanceResult& verdict = contents.verdicts[module];
            entry["evidence"] = verdict.evidence;
            entry["beatsChance"] = is_significant(verdict.evidence);
            if (!followed[module].name.empty()) entry["follows"] = followed[module].name;
            entry["isBroad"] = verdict.get_kind() == ModuleKind::broad;
            if (verdict.rejection_reason != RejectionReason::none)
                entry["objection"] = describe_rejection_reason(verdict.rejection_reason);
            entry["variance"] = view.eigengenes.variance_explained[module - 1];
        }
        if (view.expression != nullptr && !view.model.is_reduced) {
            for (double value : view.eigengenes.values.get_row(module - 1))
                entry["eigengene"].push_back(round_to_decimals(value, eigengene_decimals));
        }
        if (const Trait* best =
                contents.sheet != nullptr ? find_best_grouping(module, *contents.sheet, tests) : nullptr)
            entry["grouping"] = best - contents.sheet->traits.data();
        modules.push_back(std::move(entry));
    }
    if (contents.sets != nullptr) add_to_each(modules, "sets", list_enriched_sets(*contents.sets, partition));
    if (contents.sheet != nullptr)
        add_to_each(modules, "traits", list_trait_tests(view, *contents.sheet, tests, view.get_module_count()));
    return modules;
}

}  // namespace gclust::page
