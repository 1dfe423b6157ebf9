#include "gclust/analysis/eigengenes.hpp"

#include <cmath>

#include "commands/cohort_input.hpp"
#include "commands/commands.hpp"
#include "commands/correlation_input.hpp"
#include "commands/input.hpp"
#include "commands/module_data_input.hpp"
#include "commands/positions_input.hpp"
#include "commands/write_eigengenes.hpp"
#include "gclust/core/error.hpp"

namespace gclust::commands {
namespace {

struct EigengenesArguments {
    ModulesInput input;
    analysis::InputRequest table = {.needs_correlations = false};
    OutputTarget membership;
    SamplesInput samples;
    Input reference;
    PositionsInput positions;
};

analysis::EigengenesResult compute_eigengenes(Run& run, const EigengenesArguments& arguments,
                                              const analysis::ModuleData& data) {
    if (arguments.reference.empty()) return analysis::eigengenes(data, run.make_observer());
    // The summary describes the table that is scored.
    const Json summary = run.get_summary();
    TableView table = load_expression(run, arguments.reference, arguments.input.read);
    const Json warnings = run.get_summary()["warnings"];
    run.get_summary() = summary;
    run.get_summary()["warnings"] = warnings;
    const analysis::JoinedModules reference = add_path_to_errors(arguments.reference.get_name(), [&] {
        return analysis::join_expression(data.modules, std::move(table), arguments.table, run.make_observer());
    });
    return analysis::eigengenes(data, reference, run.make_observer());
}

void run_eigengenes(Run& run, const EigengenesArguments& arguments) {
    if (is_sheet_requested(arguments.samples) && arguments.samples.sheet.covariates.empty() &&
        !arguments.positions.is_requested())
        throw UsageError("‹samples› requires ‹regress›, ‹embedding› or ‹section›");
    const analysis::JoinedModules data =
        load_module_data(run, arguments.input, arguments.table, {arguments.samples, !arguments.membership.empty()});
    const std::vector<std::string>& observations = data.correlations.expression->samples;
    const auto positions =
        load_positions(run, arguments.positions, arguments.samples, observations, arguments.input.read);
    const analysis::EigengenesResult result = compute_eigengenes(run, arguments, data);
    const ModuleTable& modules = data.modules;
    const std::vector<std::string> names(modules.module_names.begin() + 1, modules.module_names.end());

    Json& list = run.get_summary()["modules"] = Json::array();
    for (std::size_t i = 0; i < names.size(); ++i) {
        const double variance = result.eigengenes.variance_explained[i];
        list.push_back({{"module", names[i]},
                        {"size", result.members[i + 1].size()},
                        {"hub", std::isnan(variance) ? Json() : Json(modules.genes[result.members[i + 1].front()])},
                        {"variance_explained", variance}});
    }
    if (positions) report_spatial_autocorrelation(run, result.eigengenes.values, observations, *positions);
    if (!arguments.membership.empty())
        write_table(run.open_output(arguments.membership), {modules.genes, names, result.membership});
    write_eigengenes(run.open_main_output(), data, result.eigengenes);
}

}  // namespace

Command make_eigengenes_command() {
    const auto options = std::make_shared<EigengenesArguments>();
    Command command{"eigengenes", "Sum up each module as one profile, or as a score for each single cell",
                    "gclust eigengenes modules.tsv --expression expression.tsv -o eigengenes.tsv"};
    add_expression_option(command, options->input);
    add_in_option(command, options->input.others,
                  "Another cohort's table, for eigengenes over the samples of all; may be repeated");
    add_description_options(command, options->table);
    command.add(DataKind::table, {"--membership", &options->membership, "Write every gene's r with every eigengene"});
    add_samples_options(command, options->samples);
    command.add({.names = "--regress",
                 .target = &options->samples.sheet.covariates,
                 .help = "Take these columns of the sheet out of every eigengene or score, such as batch",
                 .value_name = "COLUMN,..."});
    command.add(
        DataKind::expression,
        {.names = "--reference",
         .target = &options->reference,
         .help = "Take the genes' weights, the centre and the scale from this table, in which the modules were found",
         .excludes = {"--in"}});

    add_positions_options(command, options->positions);
    add_modules_input(command, options->input);
    command.unlisted = {"--seed"};
    command.run = [options](Run& run) { run_eigengenes(run, *options); };
    return command;
}

}  // namespace gclust::commands
