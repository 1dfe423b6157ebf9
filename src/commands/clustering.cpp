#include "commands/clustering.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "commands/cell_filter_options.hpp"
#include "commands/followed_traits_note.hpp"
#include "gclust/analysis/eigengenes.hpp"
#include "gclust/core/error.hpp"
#include "io/module_table.hpp"

namespace gclust::commands {
namespace {

Json list_modules(const analysis::Clustering& result, std::span<const FollowedTrait> followed,
                  const MethodOutput& method) {
    Json list = Json::array();
    for (Index module = 1; module < result.members.size(); ++module) {
        Json entry = summarise_module(result.modules, module, result.members[module]);
        method.describe(module, entry);
        const double evidence = result.weighing.verdicts[module].evidence;
        entry["evidence"] = evidence;
        entry["beats_chance"] = result.weighing.samples ? Json(is_significant(evidence)) : Json();
        const ModuleKind kind = result.modules.kinds[module];
        entry["kind"] = kind == ModuleKind::none ? Json() : Json(get_kind_name(kind));
        if (!result.modules.families.empty()) entry["family"] = result.modules.families[module];
        entry["follows"] =
            module >= followed.size() || followed[module].name.empty() ? Json() : Json(followed[module].name);
        if (!result.module_stability.empty()) entry["stability"] = result.module_stability[module];
        list.push_back(std::move(entry));
    }
    return list;
}

/// By module from the hub down, with the genes that have none last.
std::vector<Index> order_rows(const std::vector<std::vector<Index>>& members) {
    std::vector<Index> rows;
    for (const std::vector<Index>& genes : std::span(members).subspan(1))
        rows.insert(rows.end(), genes.begin(), genes.end());
    rows.insert(rows.end(), members[0].begin(), members[0].end());
    return rows;
}

/// Adds each module's Moran's I and its p to the summary, and to the module table before the column `note`.
void add_spatial_columns(Run& run, const CellPositions& positions, analysis::Clustering& result) {
    std::vector<float> morans_i{NAN}, p{NAN};
    for (const SpatialAutocorrelation& module : report_spatial_autocorrelation(
             run, analysis::eigengenes(result).eigengenes.values, result.correlations.expression->samples, positions)) {
        morans_i.push_back(static_cast<float>(module.morans_i));
        p.push_back(static_cast<float>(module.p));
    }
    const std::vector<Index>& module_of = result.modules.partition.module;
    std::vector<Column>& columns = result.modules.columns;
    columns.insert(std::ranges::find(columns, "note", &Column::name),
                   {{"morans_i", gather_elements(morans_i, module_of)}, {"morans_p", gather_elements(p, module_of)}});
}

}  // namespace

void add_clustering_options(Command& command, ClusteringFiles& files, analysis::ClusteringRequest& request,
                            std::string_view values_by_default) {
    add_correlation_input(command, files.table, request.input, values_by_default);
    add_signed_option(command, request.is_signed);
    command.options.back().negation = "--unsigned";
    command.add({.names = "--unsigned",
                 .target = &request.is_unsigned,
                 .help = "Let anticorrelated genes share a module in single cells too",
                 .excludes = {"--signed"}});
    add_similarity_option(command, request.input.is_similarity);
    command.add(
        {.names = "--resamples",
         .target = &request.resamples,
         .help = "Rerun this often on 80% of the samples, and give each gene and module a stability from 0 to 1",
         .range = ranges::resamples});
    command.add(DataKind::document, {.names = "--report",
                                     .target = &files.report,
                                     .help = "Write one HTML page to explore the result offline, or send on",
                                     .formats = {"html"}});
    add_cell_filter_options(command, request.input.cell_filters);
    add_annotation_options(command, files.annotation);
    for (Option& option : command.options) {
        if (std::ranges::contains(std::array{"--sets", "--trait", "--reference", "--survival", "--adjust", "--unit"},
                                  option.names))
            option.needs.emplace_back("--report");
    }
    command.add({.names = "--regress",
                 .target = &files.regress,
                 .help = "Take these columns of the sheet out of every gene first, such as batch or subject",
                 .value_name = "COLUMN,...",
                 .group = command.options.back().group});
}

AnnotationInput make_annotation_input(const ClusteringFiles& files) {
    // The report's tests of traits must adjust for what was regressed out.
    AnnotationInput annotation = files.annotation;
    SheetOptions& columns = annotation.samples.sheet;
    columns.covariates.insert(columns.covariates.end(), files.regress.begin(), files.regress.end());
    columns.with_designs = true;
    return annotation;
}

ClusteringInput load_clustering_input(Run& run, const ClusteringFiles& files, analysis::ClusteringRequest& request,
                                      std::optional<TableView> table) {
    if (request.input.is_similarity && (is_sheet_requested(files.annotation.samples) || !files.regress.empty()))
        throw UsageError("‹samples› needs an expression table, and a similarity matrix has no samples");
    request.seed = run.get_seed();
    ClusteringInput input{table ? std::move(*table) : load_input(run, files.table, request.input.is_similarity)};
    const AnnotationInput annotation = make_annotation_input(files);
    input.annotations = load_annotations(run, annotation, input.table, files.table.read);
    input.annotations.positions =
        load_positions(run, annotation.positions, annotation.samples, input.table.samples, files.table.read);
    if (!input.annotations.sheet) return input;
    for (const Trait& covariate : input.annotations.sheet->covariates) {
        if (std::ranges::count(files.regress, covariate.name) > 0) request.covariates.push_back(covariate);
    }
    return input;
}

void write_clustering(Run& run, const ClusteringFiles& files, const analysis::ClusteringRequest&,
                      analysis::Clustering& result, const Annotations& annotations, const MethodOutput& method) {
    add_symbols(result.modules, look_up_symbols(run.get_gene_names(), result.modules.genes));
    add_to_summary(run, result.correlations.findings);
    add_to_summary(run, result.weighing);
    run.get_summary()["unassigned"] = result.members[0].size();
    const SampleSheet* sheet = annotations.sheet ? &*annotations.sheet : nullptr;
    const std::vector<FollowedTrait> followed =
        find_followed_traits(analysis::get_scores(result, sheet != nullptr), sheet);
    if (const std::string note = format_followed_traits(result, followed, sheet != nullptr); !note.empty())
        run.log_note(note);
    run.get_summary()["modules"] = list_modules(result, followed, method);
    if (annotations.positions && result.correlations.expression)
        add_spatial_columns(run, *annotations.positions, result);
    if (!files.report.empty()) {
        ReportContents contents{.verdicts = result.weighing.verdicts};
        if (method.add_to_report) method.add_to_report(contents);
        const Destination output = run.open_output(files.report);
        output.write(make_report_page(run, result, annotations, std::move(contents), result.is_signed));
    }
    write_found_modules(run, result, result.members);
}

Json summarise_module(const ModuleTable& modules, Index module, std::span<const Index> members) {
    return {{"module", module}, {"size", members.size()}, {"hub", modules.genes[members.front()]}};
}

void write_found_modules(Run& run, const analysis::ModuleData& data, const std::vector<std::vector<Index>>& members) {
    run.get_front_end().observe_modules(data);
    write_module_table(run.open_main_output(), data.modules, order_rows(members));
}

}  // namespace gclust::commands
