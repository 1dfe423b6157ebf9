#include "gclust/analysis/modules.hpp"

#include <algorithm>

#include "analysis/expression_model.hpp"
#include "analysis/open_cells.hpp"
#include "commands/clustering.hpp"
#include "commands/cohort_input.hpp"
#include "commands/commands.hpp"
#include "commands/input.hpp"
#include "gclust/core/error.hpp"

namespace gclust::commands {
namespace {

struct ModulesArguments {
    ClusteringFiles files;
    analysis::ModulesRequest request;
    Inputs tables = {Input{"-"}};
    std::string by;
    std::optional<std::size_t> min_cohorts;
};

void write_modules(Run& run, const ModulesArguments& arguments, analysis::ModulesResult& result,
                   const Annotations& annotations, SearchResult search, const std::vector<std::string>& cohorts = {}) {
    run.get_summary()["converged"] = result.found.converged;
    const auto describe_module = [&](Index module, Json& entry) {
        entry["variance_explained"] = result.found.modules[module].variance_explained;
        for (std::size_t cohort = 0; cohort < cohorts.size(); ++cohort) {
            const double evidence = result.found.cohorts[cohort].test_results[module].evidence;
            entry["evidence_in"][cohorts[cohort]] = evidence;
            if (is_significant(evidence)) entry["found_in"].push_back(cohorts[cohort]);
        }
    };

    const auto add_to_report = [&](ReportContents& contents) { contents.search = search; };
    write_clustering(run, arguments.files, arguments.request.clustering, result, annotations,
                     {describe_module, add_to_report});
}

void run_consensus(Run& run, ModulesArguments& arguments, std::vector<OpenedTable> tables) {
    const ClusteringFiles& files = arguments.files;
    arguments.request.clustering.seed = run.get_seed();
    LoadedCohorts loaded = make_cohorts(run, std::move(tables), arguments.tables, files.table.read,
                                        files.annotation.samples, {.by = arguments.by, .regress = files.regress});
    analysis::InputRequest& input = arguments.request.clustering.input;
    // A group may be too small to be recognised on its own.
    if (!arguments.by.empty() && analysis::is_single_cell_input(loaded.tables.front().table, input))
        input.values = Values::cells;
    analysis::ConsensusResult result =
        analysis::consensus(std::move(arguments.by.empty() ? loaded.tables : loaded.groups), arguments.request,
                            arguments.min_cohorts, run.make_observer());
    run.get_summary()["cohorts"] = result.cohort.levels;
    const bool has_components = result.correlations.describe_model().is_reduced;
    if (has_components && (!files.report.empty() || files.annotation.positions.is_requested())) {
        if (arguments.by.empty())
            throw UsageError(
                "‹report› and ‹embedding› need the cells, and profiles have none; give the modules to gclust report or "
                "eigengenes");
        result.correlations = analysis::join_expression(result.modules, loaded.tables.front().table, input, {},
                                                        loaded.tables.front().covariates)
                                  .correlations;
        // The consensus scored the profiles' components, and the sheet describes the cells.
        result.scores = result.correlations.model->score_modules(result);
    }
    Annotations annotations;
    if (!files.report.empty() || !has_components)
        annotations =
            load_annotations(run, make_annotation_input(files), *result.correlations.expression, files.table.read);
    if (files.annotation.positions.is_requested())
        annotations.positions = load_positions(run, files.annotation.positions, files.annotation.samples,
                                               result.correlations.expression->samples, files.table.read);
    if (annotations.sheet && !has_components) annotations.sheet->covariates.push_back(result.cohort);
    write_modules(run, arguments, result, annotations, &result, result.cohort.levels);
}

void run_modules(Run& run, ModulesArguments& arguments) {
    analysis::ModulesRequest& request = arguments.request;
    check(request);
    std::optional<TableView> joined_cells;
    if (!arguments.tables.empty()) arguments.files.table.source = arguments.tables.front();
    std::string table_name = arguments.files.table.source.get_name();
    if (arguments.tables.size() > 1 || !arguments.by.empty()) {
        std::vector<OpenedTable> tables = load_tables(run, arguments.tables, arguments.files.table.read);
        if (tables.size() > 1 || !arguments.by.empty()) return run_consensus(run, arguments, std::move(tables));
        joined_cells = std::move(tables.front().table);
        table_name = format_count(arguments.tables.size(), "file");
    }
    if (arguments.min_cohorts) throw UsageError("‹min-cohorts› requires several tables of samples, or ‹by›");
    ClusteringInput input = load_clustering_input(run, arguments.files, request.clustering, std::move(joined_cells));
    analysis::ModulesResult result = add_path_to_errors(
        table_name, [&] { return analysis::modules(std::move(input.table), request, run.make_observer()); });
    write_modules(run, arguments, result, input.annotations, &result);
}

}  // namespace

Command make_modules_command() {
    const auto options = std::make_shared<ModulesArguments>();
    Command command{"modules", "Find the modules that beat chance, and leave the other genes out",
                    "gclust modules expression.tsv --report report.html -o modules.tsv"};
    add_clustering_options(command, options->files, options->request.clustering, transforms_both);
    Option& tables = *std::ranges::find(command.options, "expression", &Option::names);
    tables.target = &options->tables;
    tables.help = "The expression table, or one for each cohort; - is standard input";
    add_by_option(command, options->by, "Find the modules that hold in every group of this column of the sheet");
    command.add({.names = "--min-cohorts",
                 .target = &options->min_cohorts,
                 .help = "The fewest cohorts in which a module and its genes must hold; by default all",
                 .range = ranges::min_cohorts});
    command.add({.names = "--min-size",
                 .target = &options->request.min_size,
                 .help = "The fewest genes in a module; 4 if not given, or 2 in a panel of single cells",
                 .range = ranges::min_size});
    command.add({.names = "--resolution",
                 .target = &options->request.resolution,
                 .help = "Higher divides more finely, as far as the parts still beat chance",
                 .range = ranges::resolution});
    command.unlisted = {"--similarity"};
    command.run = [options](Run& run) { run_modules(run, *options); };
    return command;
}

}  // namespace gclust::commands
