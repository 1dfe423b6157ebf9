#include "gclust/analysis/preserve.hpp"

#include <algorithm>

#include "commands/cohort_input.hpp"
#include "commands/commands.hpp"
#include "commands/correlation_input.hpp"
#include "commands/module_data_input.hpp"
#include "commands/plot_output.hpp"
#include "commands/report_output.hpp"
#include "io/write_table.hpp"
#include "plot/cohort_figures.hpp"

namespace gclust::commands {
namespace {

struct PreserveArguments {
    ModulesInput input;
    SamplesInput samples;
    CohortColumns columns;
    std::string reference;
    analysis::PreserveRequest request;
    bool only_private = false;
    PlotOutput plot;
    std::string plotted_module;
    OutputTarget report;
};

/// The reference, and then the others.
std::vector<Cohort> order_cohorts(LoadedCohorts loaded, const PreserveArguments& arguments) {
    std::vector<Cohort>& groups = loaded.groups;
    if (arguments.reference.empty()) {
        std::ranges::move(groups, std::back_inserter(loaded.tables));
        return std::move(loaded.tables);
    }
    const auto chosen = std::ranges::find(groups, arguments.reference, &Cohort::name);
    if (chosen == groups.end()) {
        std::vector<std::string> names(groups.size());
        std::ranges::transform(groups, names.begin(), &Cohort::name);
        throw DataError(fmt::format("{} has no group '{}'; there are {}", arguments.columns.by, arguments.reference,
                                    format_name_list(names)));
    }
    std::rotate(groups.begin(), chosen, chosen + 1);
    return std::move(groups);
}

void summarise_cohorts(Run& run, const analysis::PreserveResult& result) {
    run.get_summary()["reference"] = result.reference;
    Json& list = run.get_summary()["cohorts"] = Json::array();
    for (const CohortPreservation& cohort : result.cohorts) {
        Json entry{{"cohort", cohort.name},
                   {"samples", cohort.profiles.samples.size()},
                   {"shared_genes", cohort.shared_genes}};
        for (PreservationClass fate : {PreservationClass::preserved, PreservationClass::weak, PreservationClass::lost})
            entry[std::string(format_preservation_class(fate))] =
                std::ranges::count(cohort.modules, fate, &Preservation::classification);
        list.push_back(std::move(entry));
    }
}

void write_report(Run& run, const PreserveArguments& arguments, ModuleTable modules, TableView reference,
                  const analysis::PreserveResult& result) {
    restore_unassigned_genes(reference.genes, modules);
    analysis::InputRequest input = arguments.request.input;
    input.method = result.method;
    // The diagnostics on the reference have been reported already.
    analysis::JoinedModules data = analysis::join_expression(std::move(modules), std::move(reference), input);
    add_symbols(data.modules, look_up_symbols(run.get_gene_names(), data.modules.genes));
    ReportContents contents{.verdicts = analysis::test_module_significance(data).verdicts,
                            .preservation = &result,
                            .are_modules_imported = true};
    run.open_output(arguments.report).write(make_report_page(run, data, {}, std::move(contents), false));
}

void run_preserve(Run& run, PreserveArguments& arguments) {
    const CohortColumns& columns = arguments.columns;
    const Inputs tables = arguments.input.get_tables();
    if (tables.size() == 1 && columns.by.empty())
        throw UsageError("name the other cohorts: their tables with ‹in›, or a column of ‹samples› with ‹by›");
    if (is_sheet_requested(arguments.samples) && columns.by.empty() && columns.unit.empty())
        throw UsageError("‹samples› requires ‹by› or ‹unit›");
    arguments.request.seed = run.get_seed();
    arguments.request.is_within_reference = !columns.by.empty() && arguments.reference.empty();

    const ModuleTable modules = load_modules_input(run, arguments.input);
    const Index plotted =
        arguments.plotted_module.empty() ? 0 : analysis::choose_modules(modules, {arguments.plotted_module}).front();
    const std::vector<Cohort> cohorts =
        order_cohorts(load_cohorts(run, tables, arguments.input.read, arguments.samples, columns), arguments);
    const analysis::PreserveResult result =
        analysis::preserve(modules, cohorts, arguments.request, run.make_observer());
    summarise_cohorts(run, result);
    if (!arguments.plot.empty())
        write_plot(run, arguments.plot,
                   plotted == 0 ? plot_preservation(result, arguments.plot.style)
                                : plot_side_by_side(result, plotted, arguments.plot.style));
    if (!arguments.report.empty()) write_report(run, arguments, modules, cohorts.front().table, result);
    if (arguments.only_private) {
        const ModuleTable own = analysis::select_private_modules(modules, result);
        run.log_note("found " + format_count(own.partition.module_count(), "private module"));
        write_module_table(run.open_main_output(), own, make_index_range(own.genes.size()));
    } else {
        write_columns(run.open_main_output(), make_preservation_columns(result));
    }
}

}  // namespace

Command make_preserve_command() {
    const auto options = std::make_shared<PreserveArguments>();
    Command command{"preserve", "Test whether each module holds in other cohorts, and whether it differs there",
                    "gclust preserve modules.tsv --expression female.tsv --in male.tsv --plot preserved.png"};
    add_expression_option(command, options->input);
    add_in_option(command, options->input.others, "Another cohort's expression table; may be repeated");
    add_samples_options(command, options->samples);
    add_by_option(command, options->columns.by, "The cohorts are the groups in this column of the sheet");
    command.add({.names = "--reference",
                 .target = &options->reference,
                 .help = "The group in which the modules were found; by default the whole table",
                 .value_name = "GROUP",
                 .needs = {"--by"}});
    command.add({.names = "--unit",
                 .target = &options->columns.unit,
                 .help = "The column that names each sample's subject, for replicates or pairs",
                 .value_name = "COLUMN"});
    command.add({.names = "--permutations",
                 .target = &options->request.permutations,
                 .help = "The most permutations for the p of a difference; 0 for none",
                 .range = ranges::permutations});
    command.add({"--private", &options->only_private, "Write a module table of the modules that only one cohort has"});
    add_plot_option(command, options->plot, "how much of each module each cohort keeps");
    command.add({.names = "--module",
                 .target = &options->plotted_module,
                 .help = "Draw this module's correlations instead, with the cohorts side by side",
                 .value_name = "NAME",
                 .needs = {"--plot"}});
    command.add(DataKind::document, {.names = "--report",
                                     .target = &options->report,
                                     .help = "Write one HTML page about the modules and their preservation",
                                     .formats = {"html"}});
    add_description_options(command, options->request.input);
    add_modules_input(command, options->input);
    command.unlisted = {"--categorical", "--numeric"};
    command.run = [options](Run& run) { run_preserve(run, *options); };
    return command;
}

}  // namespace gclust::commands
