#include "gclust/plot/draw_modules.hpp"

#include <algorithm>

#include "analysis/check_input.hpp"
#include "plot/design_figures.hpp"
#include "plot/module_colours.hpp"
#include "plot/score_figures.hpp"

namespace gclust {
namespace {

using analysis::Topic;
using enum FigureKind;

bool is_among(FigureKind kind, std::initializer_list<FigureKind> kinds) { return std::ranges::count(kinds, kind) > 0; }

/// All modules are tested, so that q is that of `gclust traits` whichever are shown.
TraitTests test_all_modules(analysis::Job& job, const ModuleView& view, const SampleSheet& sheet) {
    TraitTests tests =
        test_traits(view.scores.eigengenes.values, sheet, {.permutations = 0, .are_cells = !view.model.has_replicates});
    for (const auto& [name, reason] : tests.skipped)
        job.add_note(Topic::traits, fmt::format("not tested: {} {}", name, describe_skip_reason(reason)), {name});
    return tests;
}

/// Columns of the sheet for the samples of `view.expression`, which of single cells are only some.
Trait select_shown_samples(const ModuleView& view, Trait trait) {
    trait.values = gather_elements(trait.values, view.shown);
    return trait;
}

std::vector<Trait> select_shown_samples(const ModuleView& view, std::vector<Trait> columns) {
    for (Trait& trait : columns) trait = select_shown_samples(view, std::move(trait));
    return columns;
}

Figure draw_expression(analysis::Job& job, const ModuleView& view, Index module, const SampleSheet* sheet,
                       const FigureRequest& request) {
    const Trait* trait = nullptr;
    if (sheet != nullptr) {
        trait = request.named_traits == 0 ? find_best_grouping(module, *sheet, test_all_modules(job, view, *sheet))
                                          : &sheet->traits.at(0);
        if (trait == nullptr)
            job.add_warning(Topic::traits,
                            "the sheet has no column of classes; name one to order the samples by with ‹trait›");
    }
    if (trait == nullptr) return plot_expression(view, module, nullptr, request.options.style);
    const Trait shown = select_shown_samples(view, *trait);
    return plot_expression(view, module, &shown, request.options.style);
}

Figure draw_membership(analysis::Job& job, const ModuleView& view, Index module, const SampleSheet& sheet,
                       const FigureRequest& request) {
    const Trait* trait = request.named_traits == 0 ? find_best_trait(module, sheet, test_all_modules(job, view, sheet))
                                                   : &sheet.traits.at(0);
    if (trait == nullptr) throw DataError("no column of the sheet could be tested");
    if (!trait->is_single_column())
        throw DataError(
            fmt::format("‹figure› membership needs a single column, got {}; name one with ‹trait›", trait->name));
    if (const SkipReason reason = find_skip_reason(*trait, sheet.covariates); reason != SkipReason::none)
        throw DataError(fmt::format("{} {}", trait->name, describe_skip_reason(reason)));
    if (request.named_traits == 0)
        job.add_note(Topic::traits, fmt::format("{} goes best with the module; ‹trait› names another", trait->name),
                     {trait->name});
    return plot_membership(view, module, select_shown_samples(view, *trait),
                           select_shown_samples(view, sheet.covariates), request.options.style);
}

Figure draw_samples(const ModuleView& view, const SampleSheet* sheet, const ModuleFigureOptions& options,
                    bool is_named) {
    std::vector<Trait> columns = sheet != nullptr ? select_shown_samples(view, sheet->traits) : std::vector<Trait>();
    if (!is_named) std::erase_if(columns, [](const Trait& trait) { return trait.levels.size() > category_count; });
    return plot_samples(view, columns, options);
}

Figure draw_profiles(analysis::Job& job, const ModuleView& view, const SampleSheet& sheet,
                     const ModuleFigureOptions& options, bool is_named) {
    const TraitTests tests = test_all_modules(job, view, sheet);
    if (is_named) return plot_profiles(view, sheet, tests, make_named_design(sheet), options);
    const std::optional<ProfileDesign> design = choose_profile_design(sheet, tests);
    if (!design) throw DataError("no grouping of the sheet could be tested; name a column with ‹trait›");
    job.add_note(Topic::traits,
                 fmt::format("{} explains the modules best; ‹trait› names another design", design->axis.name),
                 {design->axis.name});
    return plot_profiles(view, sheet, tests, *design, options);
}

Figure draw_survival(analysis::Job& job, const ModuleView& view, const SampleSheet& sheet,
                     const ModuleFigureOptions& options) {
    const auto trait = std::ranges::find(sheet.traits, TraitKind::survival, &Trait::kind);
    if (trait == sheet.traits.end())
        throw DataError("‹figure› survival needs a time and an event; name their columns with ‹survival›");
    const auto index = static_cast<Index>(trait - sheet.traits.begin());
    const TraitTests tests = test_all_modules(job, view, sheet);
    if (const auto skipped = std::ranges::find(tests.skipped, trait->name, &SkippedTrait::name);
        skipped != tests.skipped.end())
        throw DataError(fmt::format("{} {}", trait->name, describe_skip_reason(skipped->skip_reason)));
    return plot_survival(view, sheet, tests, index, options);
}

}  // namespace

const std::vector<std::pair<std::string, FigureKind>>& get_figure_names() {
    static const std::vector<std::pair<std::string, FigureKind>> names{{"heatmap", heatmap},
                                                                       {"averaged", averaged},
                                                                       {"tree", tree},
                                                                       {"network", network},
                                                                       {"traits", traits},
                                                                       {"sets", sets},
                                                                       {"expression", expression},
                                                                       {"membership", membership},
                                                                       {"samples", samples},
                                                                       {"profiles", profiles},
                                                                       {"survival", survival},
                                                                       {"scores", scores},
                                                                       {"dots", dots}};
    return names;
}

void check_figure_request(const FigureRequest& request, bool has_sheet, bool has_sets) {
    const FigureKind kind = request.kind;
    const ModuleFigureOptions& options = request.options;
    const auto require_condition = [&](bool condition, std::string_view message) {
        const std::string& name =
            std::ranges::find(get_figure_names(), kind, [](const auto& entry) { return entry.second; })->first;
        if (!condition) throw UsageError(fmt::format(fmt::runtime(message), name));
    };
    analysis::ranges::link_threshold.check_value(options.threshold);
    figure_width.check_value(options.style.width);
    figure_height.check_value(options.style.height);
    const bool is_of_one_trait = is_among(kind, {expression, membership, samples, dots});
    require_condition(!is_among(kind, {expression, membership}) || request.modules.size() == 1,
                      "‹figure› {} needs one ‹module›");
    require_condition(!is_of_one_trait || request.named_traits <= 1, "‹figure› {} takes one ‹trait›");
    require_condition(kind != profiles || request.named_traits <= 2, "‹figure› {} takes one or two of ‹trait›");
    require_condition(kind == traits || !options.shows_q, "‹show-q› is for ‹figure› traits");
    require_condition(!needs_sheet(request) || has_sheet, "‹figure› {} needs ‹samples›");
    require_condition(
        needs_sheet(request) || is_of_one_trait || !has_sheet,
        "‹samples› is for ‹figure› traits, expression, membership, samples, profiles, survival, scores or dots");
    require_condition(kind != sets || has_sets, "‹figure› sets needs ‹sets›");
    require_condition(kind == sets || !has_sets, "‹sets› is for ‹figure› sets");
    require_condition(kind == heatmap || !options.all_genes, "‹all-genes› is for ‹figure› heatmap");
    require_condition(kind == network || !options.threshold, "‹threshold› is for ‹figure› network");
    require_condition(!(is_of_one_trait || is_among(kind, {profiles, survival, scores})) || !options.is_signed,
                      "‹signed› orders and links modules, and means nothing to ‹figure› {}");
    require_condition(std::ranges::count(request.modules, "0") == 0,
                      "0 is no module; ‹all-genes› adds its genes to the heatmap");
}

bool needs_sheet(const FigureRequest& request) {
    return is_among(request.kind, {traits, membership, profiles, survival, dots});
}

bool needs_modules(const FigureRequest& request) { return request.kind != samples || !request.modules.empty(); }

Figure draw_modules(const analysis::ModuleData& data, const SampleSheet* sheet, const MatchedSets* matched,
                    const FigureRequest& request, const analysis::Observer& observer) {
    check_figure_request(request, sheet != nullptr, matched != nullptr);
    if (is_among(request.kind, {traits, expression, membership, samples, profiles, survival, scores, dots}))
        analysis::require_samples(data.correlations, "this figure");
    ModuleFigureOptions options = request.options;
    options.modules.clear();
    if (!request.modules.empty()) options.modules = analysis::choose_modules(data.modules, request.modules);
    analysis::Job job(observer);
    job.begin_stage("drawing");
    const ModuleView view = separate_module_colours(data.make_view(), options.is_signed);
    if (sheet != nullptr) analysis::require_joined(*sheet, data.correlations.expression->samples.size());
    switch (request.kind) {
        case averaged:
            return plot_module_correlations(view, options);
        case tree:
            return plot_tree(view, options);
        case network:
            return plot_network(view, options);
        case traits:
            return plot_traits(view, *sheet, test_all_modules(job, view, *sheet), options);
        case sets:
            return plot_gene_sets(view, *matched, options);
        case expression:
            return draw_expression(job, view, options.modules.front(), sheet, request);
        case membership:
            return draw_membership(job, view, options.modules.front(), *sheet, request);
        case samples:
            if (sheet != nullptr && !sheet->covariates.empty())
                throw UsageError("‹adjust› means nothing to ‹figure› samples");
            return draw_samples(view, sheet, options, request.named_traits > 0);
        case profiles:
            return draw_profiles(job, view, *sheet, options, request.named_traits > 0);
        case survival:
            return draw_survival(job, view, *sheet, options);
        case scores:
            if (request.positions == nullptr)
                throw UsageError(
                    "‹figure› scores needs coordinates, and the table's file has none; name two columns of the sheet "
                    "with ‹embedding›");
            return plot_scores(view, *request.positions, options);
        case dots:
            return plot_dots(view, choose_dot_groups(view, *sheet, request.named_traits > 0), options);
        case heatmap:
            break;
    }
    return plot_correlations(view, options);
}

}  // namespace gclust
