#include "gclust/analysis/compare.hpp"

#include <algorithm>

#include "commands/commands.hpp"
#include "commands/input.hpp"
#include "gclust/core/error.hpp"
#include "io/write_table.hpp"

namespace gclust::commands {
namespace {

struct CompareArguments {
    Inputs inputs;
    ReadOptions read;
    OutputTarget stability;
    analysis::CompareRequest request;
};

void summarise_agreement(Run& run, const analysis::CompareResult& result, std::span<const std::string> paths) {
    run.get_summary().update({{"genes", result.genes},
                              {"genes_not_in_every_table", result.genes_not_in_every_table},
                              {"ari", result.ari},
                              {"pair_accuracy", result.pair_accuracy},
                              {"pair_f1", result.pair_f1}});
    Json& each = run.get_summary()["comparisons"] = Json::array();
    for (std::size_t i = 0; i < paths.size(); ++i) {
        const Comparison& comparison = result.comparisons[i];
        each.push_back({{"table", paths[i]},
                        {"ari", comparison.ari},
                        {"pair_accuracy", comparison.pair_accuracy},
                        {"pair_f1", comparison.pair_f1}});
    }
}

/// A row for each module of the reference and each other table.
void write_matches(Run& run, const std::vector<ModuleTable>& tables, const analysis::CompareResult& result,
                   std::span<const std::string> paths) {
    std::vector<std::string> modules, files, matches;
    std::vector<Index> sizes, match_sizes, shared;
    std::vector<double> jaccards, stabilities;
    Json& listed = run.get_summary()["modules"] = Json::array();
    for (Index module = 1; module < result.module_sizes.size(); ++module) {
        const std::size_t size = result.module_sizes[module];
        if (size == 0) continue;
        const std::string& name = tables[0].module_names[module];
        listed.push_back({{"module", name}, {"size", size}, {"stability", result.module_stability[module]}});
        for (std::size_t i = 0; i < paths.size(); ++i) {
            const Match& match = result.comparisons[i].matches[module];
            modules.push_back(name);
            sizes.push_back(size);
            matches.push_back(tables[i + 1].module_names[match.module]);
            match_sizes.push_back(match.size);
            shared.push_back(match.shared);
            jaccards.push_back(match.jaccard);
            stabilities.push_back(result.module_stability[module]);
            files.push_back(paths[i]);
        }
    }
    write_columns(run.open_main_output(), {{"module", modules},
                                           {"size", sizes},
                                           {"match", matches},
                                           {"match_size", match_sizes},
                                           {"shared", shared},
                                           {"jaccard", jaccards},
                                           {"stability", stabilities},
                                           {"table", files}});
}

void run_compare(Run& run, CompareArguments& arguments) {
    if (arguments.inputs.size() == 1) arguments.inputs.push_back({"-"});
    if (std::ranges::count_if(arguments.inputs, &Input::is_standard_input) > 1) {
        throw UsageError("only one table can come from standard input; name a file for the others");
    }
    std::vector<ModuleTable> tables;
    std::vector<std::string> paths;
    for (const Input& input : arguments.inputs) {
        paths.push_back(input.path);
        ModuleTable read = load_modules(run, input, arguments.read);
        tables.push_back({std::move(read.genes), std::move(read.partition), std::move(read.module_names)});
        arguments.request.names.push_back(input.get_name());
    }
    const analysis::CompareResult result = analysis::compare(tables, arguments.request, run.make_observer());

    const auto others = std::span(paths).subspan(1);
    summarise_agreement(run, result, others);
    if (!arguments.stability.empty()) {
        tables[0].columns = {{"stability", result.gene_stability}};
        write_module_table(run.open_output(arguments.stability), tables[0], make_index_range(tables[0].genes.size()));
    }
    write_matches(run, tables, result, others);
}

}  // namespace

Command make_compare_command() {
    const auto arguments = std::make_shared<CompareArguments>();
    Command command{"compare", "Measure how well module tables agree, and match their modules",
                    "gclust modules expression.tsv | gclust compare wgcna.tsv - --summary agreement.json"};
    command.add(
        DataKind::modules,
        {.names = "tables",
         .target = &arguments->inputs,
         .help = "The reference, then the tables to compare with it; - or no second table reads standard input. "
                 "Genes in module 0 count as apart from all others",
         .required = true});
    command.add_choice("--absent", arguments->request.absent,
                       {{"skip", AbsentGenePolicy::skip}, {"unassigned", AbsentGenePolicy::unassigned}},
                       "Leave out the genes that some table lacks, or count them as in no module there");
    command.add(DataKind::table, {"--stability", &arguments->stability,
                                  "Write how well each gene of the reference keeps its module in the other tables"});
    add_encoding_option(command, arguments->read);
    command.unlisted = {"--seed"};
    command.run = [arguments](Run& run) { run_compare(run, *arguments); };
    return command;
}

}  // namespace gclust::commands
