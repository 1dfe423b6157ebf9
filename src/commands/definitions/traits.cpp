#include "gclust/analysis/traits.hpp"

#include "annotate/result_columns.hpp"
#include "commands/cohort_input.hpp"
#include "commands/commands.hpp"
#include "commands/correlation_input.hpp"
#include "commands/module_data_input.hpp"
#include "io/write_table.hpp"

namespace gclust::commands {
namespace {

struct TraitsArguments {
    ModulesInput input;
    analysis::InputRequest table = {.needs_correlations = false};
    SamplesInput samples;
    analysis::TraitsRequest request;
};

void run_traits(Run& run, TraitsArguments& arguments) {
    arguments.request.seed = run.get_seed();
    arguments.request.needs_every_trait = !arguments.samples.sheet.traits.empty();
    const LoadedModuleData data = load_module_data(run, arguments.input, arguments.table);
    SampleSheet sheet =
        load_samples(run, arguments.samples, data.correlations.expression->samples, arguments.input.read);
    if (data.cohort) sheet.covariates.push_back(*data.cohort);
    const analysis::TraitsResult result = add_path_to_errors(
        (arguments.samples.source.empty() ? arguments.input.expression : arguments.samples.source).get_name(),
        [&] { return analysis::traits(data, sheet, arguments.request, run.make_observer()); });
    write_columns(run.open_main_output(), make_trait_columns(result.tests, sheet, data.modules));

    Json& skipped = run.get_summary()["skipped"] = Json::object();
    for (const auto& [name, reason] : result.tests.skipped) skipped[name] = describe_skip_reason(reason);
    run.get_summary()["traits"] = result.tested_traits;
    run.get_summary()["significant"] = result.significant;
}

}  // namespace

Command make_traits_command() {
    const auto options = std::make_shared<TraitsArguments>();
    Command command{"traits", "Test each module against each column of a sample sheet",
                    "gclust traits modules.tsv --expression expression.tsv --samples samples.tsv --adjust batch"};
    add_expression_option(command, options->input);
    add_in_option(command, options->input.others,
                  "Another cohort's table, to test in all together, adjusted for cohort; may be repeated");
    add_samples_options(command, options->samples);
    command.add({"--trait", &options->samples.sheet.traits, "Test only these columns; A:B is the interaction of two",
                 "COLUMN,..."});
    add_design_options(command, options->samples);
    add_adjust_option(command, options->samples);
    add_unit_option(command, options->samples);
    command.add({.names = "--permutations",
                 .target = &options->request.permutations,
                 .help = "The most permutations for a keyword score's p; 0 for none",
                 .range = ranges::permutations});
    add_description_options(command, options->table);
    add_modules_input(command, options->input);
    command.run = [options](Run& run) { run_traits(run, *options); };
    return command;
}

}  // namespace gclust::commands
