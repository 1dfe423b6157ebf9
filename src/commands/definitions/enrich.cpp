#include "gclust/analysis/enrich.hpp"

#include "annotate/result_columns.hpp"
#include "commands/annotation_input.hpp"
#include "commands/commands.hpp"
#include "io/write_table.hpp"

namespace gclust::commands {
namespace {

struct EnrichArguments {
    ModulesInput input;
    SetsInput sets;
    analysis::EnrichRequest request;
};

void run_enrich(Run& run, const EnrichArguments& arguments) {
    ModuleTable modules = load_modules_input(run, arguments.input);
    const MatchedSets sets = load_sets(run, arguments.sets, modules.genes, arguments.input.read);
    const analysis::EnrichResult result = analysis::enrich(modules, sets, arguments.request, run.make_observer());
    modules.partition = result.tested;
    const std::vector<Column> columns = make_enrichment_columns(result.found, sets, modules);
    write_columns(run.open_main_output(), columns);
    run.get_summary()["tests"] = result.found.tests;
    run.get_summary()["significant"] = result.significant;
}

}  // namespace

Command make_enrich_command() {
    const auto options = std::make_shared<EnrichArguments>();
    Command command{"enrich", "Test each module for each gene set",
                    "gclust enrich modules.tsv --sets go.gmt --fdr 0.05"};
    add_sets_options(command, options->sets, true);
    command.add(
        {"--min-overlap", &options->request.min_overlap, "List a set only if it has this many genes of the module"});
    command.add({.names = "--fdr",
                 .target = &options->request.fdr,
                 .help = "List a set only if its q is at most this",
                 .range = ranges::fdr});
    command.add({.names = "--top",
                 .target = &options->request.top,
                 .help = "List at most this many sets for each module",
                 .range = ranges::top});
    command.add({"--non-redundant", &options->request.non_redundant,
                 "List only the best of the sets that share most of their genes in a module"});
    command.add({"--core", &options->request.core, "Test only each module's core genes"});
    add_modules_input(command, options->input);
    command.unlisted = {"--seed",      "--transpose", "--genes-in-rows", "--sheet",          "--layer", "--header-line",
                        "--no-header", "--id-column", "--skip-columns",  "--sample-columns", "--long"};
    command.run = [options](Run& run) { run_enrich(run, *options); };
    return command;
}

}  // namespace gclust::commands
