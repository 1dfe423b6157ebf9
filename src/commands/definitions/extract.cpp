#include "gclust/analysis/extract.hpp"

#include "commands/annotation_input.hpp"
#include "commands/commands.hpp"
#include "commands/correlation_input.hpp"
#include "commands/input.hpp"
#include "io/registry/file_formats.hpp"
#include "io/write_gmt.hpp"
#include "io/write_table.hpp"

namespace gclust::commands {
namespace {

struct ExtractArguments {
    ModulesInput input;
    analysis::ExtractRequest request;
    bool gmt = false;
};

std::vector<GeneSet> make_gene_sets(const std::vector<analysis::ExtractedModule>& modules) {
    std::vector<GeneSet> sets;
    for (const auto& [name, genes] : modules) {
        sets.push_back({name, "module " + name, {}});
        for (const std::string& gene : genes) sets.back().members.append(gene);
    }
    return sets;
}

void run_extract(Run& run, const ExtractArguments& arguments) {
    const ModulesInput& input = arguments.input;
    const ModuleTable modules = load_modules_input(run, input);
    std::optional<TableView> table;
    if (!input.expression.empty()) table = load_expression(run, input.expression, input.read);
    const analysis::ExtractResult result =
        analysis::extract(modules, table ? &*table : nullptr, arguments.request, run.make_observer());
    if (arguments.gmt) {
        write_gmt(run.open_main_output(), make_gene_sets(result.modules));
    } else if (table) {
        write_table(run.open_main_output(), result.rows);
        add_to_summary(run, result.scale);
    } else {
        write_columns(run.open_main_output(), {{"gene", result.genes}});
    }
    run.get_summary()["extracted"] = result.genes.size();
}

}  // namespace

Command make_extract_command() {
    const auto options = std::make_shared<ExtractArguments>();
    Command command{"extract", "Write modules as a gene list, as rows of the expression table, or as GMT",
                    "gclust extract modules.tsv --module 3 --expression expression.tsv | gclust mmc"};
    command.add({"--module", &options->request.modules, "Only these modules; 0 is the genes in none", "NAME,..."});
    command.add({"--core", &options->request.core, "Only each module's core genes"});
    add_expression_option(command, options->input, false);
    add_values_option(command, options->request.values, transforms_both);
    command.add({.names = "--gmt",
                 .target = &options->gmt,
                 .help = "Write each module as a gene set",
                 .excludes = {"--expression"}});
    add_modules_input(command, options->input);
    command.unlisted = {"--seed", "--gene-names"};
    command.get_output_formats = [options] { return io::FormatKeys{options->gmt ? "gmt" : "tsv"}; };
    command.run = [options](Run& run) { run_extract(run, *options); };
    return command;
}

}  // namespace gclust::commands
