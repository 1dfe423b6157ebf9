#include "report/make_report.hpp"

#include <algorithm>
#include <cmath>

#include "gclust/annotate/module_tree.hpp"
#include "gclust/core/error.hpp"
#include "gclust/plot/module_figures.hpp"
#include "gclust/plot/render.hpp"
#include "plot/cohort_figures.hpp"
#include "plot/design_figures.hpp"
#include "report/page_data.hpp"
#include "report/page_template.hpp"
#include "report/stale_centrality.hpp"
#include "report/write_methods.hpp"

namespace gclust {
namespace {

using page::Json;

/// The least preserved modules also get a figure. The page draws every module in each cohort itself.
constexpr std::size_t modules_side_by_side = 4;

Json describe_figures(const ModuleView& view, const ReportContents& contents, const TraitTests& tests, bool is_signed) {
    Json figures = Json::array();
    const auto add_figure = [&](const std::string& name, const Figure& figure) {
        figures.push_back({{"name", name}, {"svg", page::pack_text(render_figure(figure, ImageFormat::svg))}});
    };
    const ModuleFigureOptions options{.is_signed = is_signed};
    const auto has_rows = [&](Index module) { return module > 0 && !view.get_heatmap_rows(module).empty(); };
    const auto drawn = std::ranges::count_if(make_index_range(view.members.size()), has_rows);
    if (drawn > 1) add_figure("tree", plot_tree(view, options));
    if (drawn > 0) add_figure("correlations", plot_correlations(view, options));
    if (drawn > 1) add_figure("module correlations", plot_module_correlations(view, options));
    if (!tests.rows.empty()) {
        const SampleSheet& sheet = *contents.sheet;
        add_figure("traits", plot_traits(view, sheet, tests, options));
        if (const std::optional<ProfileDesign> design = choose_profile_design(sheet, tests))
            add_figure("profiles", plot_profiles(view, sheet, tests, *design, options));
        for (Index trait = 0; trait < sheet.traits.size(); ++trait) {
            if (sheet.traits[trait].kind == TraitKind::survival &&
                std::ranges::contains(tests.rows, trait, &TraitTest::trait))
                add_figure("survival by " + sheet.traits[trait].name,
                           plot_survival(view, sheet, tests, trait, options));
        }
    }
    if (view.expression != nullptr && view.model.has_replicates && view.source.get_usable_genes().size() > 1) {
        std::vector<Trait> traits = contents.sheet != nullptr ? contents.sheet->traits : std::vector<Trait>();
        std::erase_if(traits, [](const Trait& trait) { return trait.levels.size() > category_count; });
        add_figure("samples", plot_samples(view, traits));
    }
    if (contents.preservation != nullptr) {
        add_figure("preservation", plot_preservation(*contents.preservation));
        for (Index module : find_least_preserved_modules(*contents.preservation, modules_side_by_side))
            add_figure("module " + view.names[module] + " in each cohort",
                       plot_side_by_side(*contents.preservation, module));
    }
    for (const NamedFigure& further : contents.figures) add_figure(further.name, further.figure);
    return figures;
}

/// The colours that the figures use, so that the page's own drawings match them.
Json describe_colours() {
    Json diverging, sequential, score, categories;
    constexpr int steps = 64;
    for (int step = 0; step <= steps; ++step) {
        diverging.push_back(to_hex(make_diverging_scale(steps)(2 * step - steps)));
        sequential.push_back(to_hex(make_sequential_scale(0, steps)(step)));
        // The palest would not show as a dot.
        score.push_back(to_hex(make_sequential_scale(-steps / 5.0, steps)(step)));
    }
    for (std::size_t i = 0; i < category_count; ++i) categories.push_back(to_hex(get_category_colour(i)));
    return {{"diverging", diverging},
            {"sequential", sequential},
            {"score", score},
            {"categories", categories},
            {"ink", to_hex(colours::foreground)},
            {"muted", to_hex(colours::muted)},
            {"absent", to_hex(colours::absent)},
            {"negative", to_hex(colours::contrast)}};
}

/// Each module's genes from the hub down, and then the other genes that the graph can show.
std::vector<std::vector<Index>> select_embedded_genes(const ModuleView& view, const Graph& graph) {
    std::vector<std::vector<Index>> groups = view.members;
    std::erase_if(groups.front(), [&](Index gene) { return std::isnan(graph.layout.genes[gene].x); });
    return groups;
}

/// A script element ends at the first `</script`, even inside a string, so no `<` may stand in it.
std::string fill_page(const Json& data) {
    constexpr std::string_view placeholder = "{{data}}";
    const std::string_view html_template = page::get_page_template();
    const std::size_t at = html_template.find(placeholder);
    std::string html(html_template.substr(0, at));
    for (char character : data.dump(-1, ' ', false, Json::error_handler_t::replace)) {
        character == '<' ? html += "\\u003c" : html += character;
    }
    return html += html_template.substr(at + placeholder.size());
}

}  // namespace

std::string make_report(const ModuleView& view, const ReportContents& contents, const ReportOptions& options) {
    if (view.expression != nullptr && contents.verdicts.size() != view.members.size())
        throw UsageError("a report on an expression table needs the verdict on each module");
    if (contents.are_modules_imported && has_stale_centrality(view)) {
        ReportContents with_warning = contents;
        with_warning.are_modules_imported = false;
        with_warning.warnings.emplace_back(
            "the module table was made with another correlation method, or from other values. The hubs and memberships "
            "here are those of this report's method and values; repeat the options of that run to see its own.");
        return make_report(sort_by_membership(view), with_warning, options);
    }
    const bool has_slider = contents.curvature != nullptr && !contents.curvature->bridges.empty();
    const Graph graph = has_slider ? make_curvature_graph(*contents.curvature)
                                   : make_module_graph(view, {.is_signed = options.is_signed});
    TraitTests tests;
    if (contents.sheet != nullptr && view.get_module_count() > 0) {
        tests = test_traits(view.scores.eigengenes.values, *contents.sheet, {.are_cells = !view.model.has_replicates});
    }
    Json data{{"version", contents.version},
              {"command", contents.command_line},
              {"warnings", contents.warnings},
              {"significantLogQ", std::log(significant_q)},
              {"colours", describe_colours()}};
    const Methods methods = write_methods(view, contents, tests);
    data["methods"] = {{"paragraph", methods.paragraph}, {"references", methods.references}};
    data["genes"] = page::describe_genes(view, options.is_signed);
    data["closestGenes"] = page::describe_closest_genes(view, options.is_signed);
    data["closestModules"] = page::list_closest_modules(view, options.is_signed);
    data["order"] = Json::array();
    for (Index module : order_modules_by_tree(view, options.is_signed)) data["order"].push_back(module - 1);
    data["leftOut"] = page::describe_unassigned_genes(view);
    data["modules"] = page::describe_modules(view, contents, tests);
    data["families"] = page::describe_families(view, contents, options.is_signed);
    data["graph"] = page::describe_graph(graph);
    data["figures"] = describe_figures(view, contents, tests, options.is_signed);
    if (contents.sets != nullptr) data["sets"] = page::pack_sets(*contents.sets, graph);
    if (contents.sheet != nullptr) data["sheet"] = page::describe_sheet(view, *contents.sheet, tests);
    if (contents.preservation != nullptr) data["cohorts"] = page::describe_cohorts(*contents.preservation);
    if (has_slider) data["sliderData"] = page::describe_threshold_slider(view, contents);
    if (view.model.is_reduced) {
        page::add_cells(data, view, contents);
    } else if (view.expression != nullptr) {
        data["expression"] =
            page::pack_expression(*view.expression, select_embedded_genes(view, graph), options.max_expression_bytes);
        if (contents.correlations != nullptr) data["expression"]["regressed"] = contents.correlations->regressed;
    }
    return fill_page(data);
}

}  // namespace gclust
