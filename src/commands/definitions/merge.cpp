#include "gclust/analysis/merge.hpp"

#include "commands/clustering.hpp"
#include "commands/commands.hpp"
#include "commands/correlation_input.hpp"
#include "commands/module_data_input.hpp"

namespace gclust::commands {
namespace {

struct MergeArguments {
    ModulesInput input;
    analysis::InputRequest table = {.needs_correlations = false};
    analysis::MergeRequest request;
};

void run_merge(Run& run, const MergeArguments& arguments) {
    const analysis::JoinedModules data = load_module_data(run, arguments.input, arguments.table);
    const analysis::MergeResult result = analysis::merge(data, arguments.request, run.make_observer());
    run.get_summary()["assigned"] = result.assigned_count;
    run.get_summary()["unassigned"] = result.members[0].size();
    Json& list = run.get_summary()["modules"] = Json::array();
    for (Index module = 1; module < result.members.size(); ++module) {
        list.push_back(summarise_module(result.modules, module, result.members[module]));
        list.back()["parts"] = result.parts[module];
    }
    write_found_modules(run, result, result.members);
}

}  // namespace

Command make_merge_command() {
    const auto options = std::make_shared<MergeArguments>();
    Command command{"merge", "Join related modules into fewer and larger ones; by default, each family into one",
                    "gclust merge modules.tsv --expression expression.tsv -o families.tsv"};
    add_expression_option(command, options->input);
    command.add({.names = "--min-r",
                 .target = &options->request.min_r,
                 .help = "Join groups of modules whose eigengenes have at least this mean r",
                 .range = ranges::merge_min_r,
                 .excludes = {"--count"}});
    command.add({.names = "--count",
                 .target = &options->request.count,
                 .help = "Join the closest modules until this many are left",
                 .range = ranges::merge_count});
    command.add({.names = "--assign",
                 .target = &options->request.assign,
                 .help = "Also place each unassigned gene whose best membership reaches this",
                 .range = ranges::merge_assign});
    add_description_options(command, options->table);
    add_signed_option(command, options->request.is_signed);
    add_modules_input(command, options->input);
    command.unlisted = {"--seed"};
    command.run = [options](Run& run) { run_merge(run, *options); };
    return command;
}

}  // namespace gclust::commands
