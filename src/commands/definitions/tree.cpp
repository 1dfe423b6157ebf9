#include "gclust/analysis/tree.hpp"

#include <algorithm>
#include <array>

#include "commands/commands.hpp"
#include "commands/correlation_input.hpp"
#include "commands/module_data_input.hpp"
#include "io/registry/file_formats.hpp"
#include "io/write_table.hpp"

namespace gclust::commands {
namespace {

enum class TreeFormat { by_name, newick, tsv };

struct TreeArguments {
    ModulesInput input;
    analysis::InputRequest table;
    analysis::TreeRequest request;
    TreeFormat format = TreeFormat::by_name;
};

io::FormatKeys get_tree_formats(TreeFormat format) {
    if (format == TreeFormat::by_name) return {"tsv", "newick"};
    return {format == TreeFormat::newick ? "newick" : "tsv"};
}

void run_tree(Run& run, const TreeArguments& arguments) {
    const analysis::JoinedModules data = load_module_data(run, arguments.input, arguments.table);
    const analysis::TreeResult result = analysis::tree(data, arguments.request, run.make_observer());
    run.get_summary()["order"] = result.names;
    if (arguments.format == TreeFormat::newick ||
        (arguments.format == TreeFormat::by_name && io::has_extension_of(run.get_output_path(), "newick"))) {
        run.open_main_output().write(analysis::format_newick(result));
    } else {
        write_columns(run.open_main_output(), analysis::make_tree_columns(result));
    }
}

}  // namespace

Command make_tree_command() {
    const auto options = std::make_shared<TreeArguments>();
    Command command{"tree", "Join the modules into a hierarchy by their eigengenes",
                    "gclust tree modules.tsv --expression expression.tsv -o tree.tsv"};
    add_expression_option(command, options->input);
    command.add({"--module", &options->request.modules, "Only these modules", "NAME,..."});
    command.add_choice<TreeFormat>(
        "--format", options->format,
        {{"auto", TreeFormat::by_name}, {"newick", TreeFormat::newick}, {"tsv", TreeFormat::tsv}},
        "auto is Newick if -o ends in .nwk or .newick, and otherwise a table of the joins");
    add_description_options(command, options->table);
    command.add({"--signed", &options->request.is_signed,
                 "Set anticorrelated modules apart: join by 1 - r, as WGCNA does, and not by 1 - |r|"});
    add_modules_input(command, options->input);
    command.unlisted = {"--seed", "--gene-names"};
    command.get_output_formats = [options] { return get_tree_formats(options->format); };
    command.run = [options](Run& run) { run_tree(run, *options); };
    return command;
}

}  // namespace gclust::commands
