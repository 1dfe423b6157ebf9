#include "gclust/analysis/simulate.hpp"

#include <algorithm>
#include <filesystem>

#include "annotate/result_columns.hpp"
#include "commands/cells_output.hpp"
#include "commands/commands.hpp"
#include "commands/run.hpp"
#include "gclust/core/error.hpp"
#include "io/module_table.hpp"
#include "io/registry/file_formats.hpp"
#include "io/write_cells.hpp"
#include "simulate/designed_experiment.hpp"
#include "simulate/pathways.hpp"
#include "simulate/planted_modules.hpp"
#include "simulate/twelve_variables.hpp"

namespace gclust::commands {
namespace {

using analysis::Model;

struct SimulateArguments {
    analysis::SimulateRequest request;
    analysis::SimulateCellsRequest cells;
    OutputTarget truth;
    OutputTarget sheet;
};

Column make_change_column(const Partition& truth) {
    std::vector<std::string> words(truth.module.size());
    std::ranges::transform(truth.module, words.begin(), [](Index module) {
        const Change change = get_module_change(module);
        return module == 0 ? "NA" : change == Change::kept ? "kept" : change == Change::lost ? "lost" : "rewired";
    });
    return {"change", std::move(words)};
}

void write_truth(Output& output, const Simulation& simulation, bool is_cohort) {
    const std::size_t genes = simulation.table.genes.size();
    ModuleTable truth;
    truth.genes = simulation.table.genes;
    truth.partition = simulation.truth;
    if (!simulation.hubs.empty()) {
        truth.columns.push_back(
            {"hub", scatter_elements<Index>(std::vector<Index>(simulation.hubs.size(), 1), simulation.hubs, genes, 0)});
    }
    if (is_cohort) truth.columns.push_back(make_change_column(simulation.truth));
    write_module_table(output, truth, make_index_range(genes));
}

void summarise_truth(Run& run, const Partition& truth, std::size_t samples) {
    const auto members = truth.get_members();
    run.get_summary()["genes"] = truth.module.size();
    run.get_summary()["samples"] = samples;
    Json& listed = run.get_summary()["modules"] = Json::array();
    for (Index module = 1; module < members.size(); ++module) {
        listed.push_back({{"module", module}, {"size", members[module].size()}});
    }
}

void write_truth(Destination output, const SimulatedCells& simulation) {
    std::vector<std::string> kinds;
    kinds.reserve(simulation.truth.module.size());
    for (const Index module : simulation.truth.module)
        kinds.emplace_back(module == 0 ? "none" : module <= simulation.get_type_module_count ? "type" : "activity");
    ModuleTable truth;
    truth.genes = simulation.table.genes;
    truth.partition = simulation.truth;
    truth.columns.push_back({"kind", std::move(kinds)});
    write_module_table(output, truth, make_index_range(truth.genes.size()));
}

void write_sheet(Output& output, Column names, const std::vector<Trait>& traits) {
    std::vector<Column> columns{std::move(names)};
    std::ranges::transform(traits, std::back_inserter(columns), convert_trait_to_column);
    write_columns(output, columns);
}

void write_cell_directory(Run& run, const std::vector<std::string>& files, const SimulatedCells& simulation) {
    std::error_code failed;  // opening the files reports this better
    for (const std::filesystem::path file : files) {
        if (file.extension() == ".gz" && exists(file.parent_path() / file.stem(), failed))
            throw UsageError(fmt::format("{} has another {} already; name a new folder", run.get_output_path(),
                                         file.stem().string()));
    }
    std::filesystem::create_directory(run.get_output_path(), failed);
    write_matrix_market(run.open_output({files[0]}), run.open_output({files[1]}), run.open_output({files[2]}),
                        simulation.table, run.make_observer().on_progress);
    write_sheet(run.open_output({files[3]}), {"cell", simulation.table.samples}, simulation.sheet);
}

void run_simulate_cells(Run& run, SimulateArguments& arguments) {
    const std::string& path = run.get_output_path();
    const bool is_file = !path.empty();
    const std::vector<std::string> folder = list_cell_directory_files(path);
    if (is_file && folder.empty() && !io::has_extension_of(path, "h5ad"))
        throw UsageError(
            "cells are too many for a table; give -o cells.h5ad, or -o cells/ for a folder as Cell Ranger writes it");
    if (arguments.request.noise.value_or(1) != 1)
        throw UsageError("with ‹cells›, ‹noise› can only be 1, for no modules");
    analysis::SimulateCellsRequest& request = arguments.cells;
    request.genes = arguments.request.genes;
    request.is_null = arguments.request.noise.has_value();
    request.seed = run.get_seed();
    const SimulatedCells simulation = analysis::simulate_cells(request, run.make_observer());
    summarise_truth(run, simulation.truth, simulation.table.samples.size());
    if (!is_file) {
        write_table(run.open_main_output(), simulation.table);
    } else if (!folder.empty()) {
        write_cell_directory(run, folder, simulation);
    } else {
        SampleDetails details;
        for (const Trait& column : simulation.sheet) details.columns.push_back({column.name, [&] { return column; }});
        write_anndata(run.open_main_output(), simulation.table, details, {}, run.make_observer().on_progress);
    }
    if (!arguments.truth.empty()) write_truth(run.open_output(arguments.truth), simulation);
}

void add_cell_options(Command& command, analysis::SimulateCellsRequest& request) {
    const CellOptions usual;
    command.add(
        {.names = "--cells",
         .target = &request.cells,
         .help = fmt::format(
             "Draw the counts of this many single cells, of {} genes by default, into -o NAME.h5ad or -o FOLDER/",
             usual.genes),
         .range = ranges::simulated_cells,
         .excludes = {"--model", "--samples", "--modules", "--twins", "--cohort", "--nuisance"},
         .group = "Single cells"});
    const auto add_option = [&](const char* name, Option::Target target, std::string_view help, auto by_default,
                                analysis::Range range) {
        command.add({.names = name,
                     .target = target,
                     .help = fmt::format("{}; by default {}", help, by_default),
                     .range = range,
                     .needs = {"--cells"},
                     .group = "Single cells"});
    };
    add_option("--types", &request.types, "Cell types, each with a module of markers", usual.types,
               ranges::simulated_types);
    add_option("--programs", &request.programs, "Activity programs, which cut across the types", usual.programs,
               ranges::simulated_programs);
    add_option("--batches", &request.batches, "Batches, which shift every gene a little",
               fmt::format("{}, and 1 with --noise 1", usual.batches), ranges::simulated_batches);
    add_option("--donors", &request.donors, "Donors, who differ in their use of the programs", usual.donors,
               ranges::simulated_donors);
    add_option("--depth", &request.depth, "The counts of a usual cell", usual.depth, ranges::depth);
    add_option("--dispersion", &request.dispersion, "A usual gene's dispersion, where 0 is Poisson", usual.dispersion,
               ranges::dispersion);
}

void run_simulate(Run& run, SimulateArguments& arguments) {
    if (arguments.cells.cells) return run_simulate_cells(run, arguments);
    if (io::has_extension_of(run.get_output_path(), "h5ad") ||
        !list_cell_directory_files(run.get_output_path()).empty())
        throw UsageError("only ‹cells› writes an .h5ad or a folder; name a table, such as expression.tsv");
    if (!arguments.sheet.empty() && arguments.request.model != Model::design)
        throw UsageError("‹sheet› requires ‹model› design");
    arguments.request.seed = run.get_seed();
    const analysis::SimulateResult simulation = analysis::simulate(arguments.request, run.make_observer());
    summarise_truth(run, simulation.truth, simulation.table.samples.size());
    if (!arguments.truth.empty())
        write_truth(run.open_output(arguments.truth), simulation, arguments.request.cohort.has_value());
    if (!arguments.sheet.empty())
        write_sheet(run.open_output(arguments.sheet), {"sample", simulation.table.samples}, simulation.sheet);
    write_table(run.open_main_output(), simulation.table);
}

}  // namespace

Command make_simulate_command() {
    const auto arguments = std::make_shared<SimulateArguments>();
    Command command{"simulate", "Draw an expression table whose modules are known",
                    "gclust simulate --genes 5000 --samples 40 --truth truth.tsv -o expression.tsv"};
    command.add_choice("--model", arguments->request.model,
                       {{"planted", Model::planted},
                        {"design", Model::design},
                        {"twelve", Model::twelve},
                        {"hubs", Model::hubs},
                        {"chains", Model::chains}},
                       fmt::format("Modules of varied size and tightness; {} of those and a treatment of half of {} "
                                   "samples; the MMC paper's twelve variables; or the filtering paper's hubs or chains",
                                   default_design_options.modules, default_design_options.samples));
    const auto add_option = [&](const char* name, Option::Target target, std::string help, analysis::Range range) {
        command.add({.names = name, .target = target, .help = std::move(help), .range = range});
    };
    const auto format_defaults = [](auto planted, auto pathways) {
        return fmt::format("by default {} if planted, and {} for hubs and chains", planted, pathways);
    };
    const PlantOptions planted;
    const PathwayOptions pathways;
    add_option("--genes", &arguments->request.genes, "Rows; " + format_defaults(planted.genes, pathways.genes),
               ranges::simulated_genes);
    add_option("--samples", &arguments->request.samples,
               fmt::format("Columns; {} ({} for twelve)", format_defaults(planted.samples, pathways.samples),
                           TwelveOptions{}.samples),
               ranges::simulated_samples);
    add_option("--modules", &arguments->request.modules,
               "Modules; " + format_defaults(planted.modules, pathways.modules), ranges::simulated_modules);
    add_option("--noise", &arguments->request.noise,
               "The share of genes in no module; " + format_defaults(planted.noise, pathways.noise), ranges::noise);
    add_option("--twins", &arguments->request.twins,
               fmt::format("The share of planted genes that nearly copy another; by default {}, and 0 with --noise 1",
                           planted.twins),
               ranges::twins);
    add_option(
        "--cohort", &arguments->request.cohort,
        "Draw this cohort of one planted study; after the first, a quarter of the modules are lost and a quarter "
        "rewired",
        ranges::simulated_cohort);
    command.add_choice("--nuisance", arguments->request.nuisance,
                       {{"none", Nuisance::none},
                        {"paired", Nuisance::paired},
                        {"uneven", Nuisance::uneven},
                        {"replicates", Nuisance::replicates},
                        {"time", Nuisance::time},
                        {"batches", Nuisance::batches}},
                       "Relate the samples as real ones are: residuals of pairs, unequal spreads, each run twice, a "
                       "time course, or six batches");
    command.add(DataKind::table, {"--truth", &arguments->truth, "Write the true modules as a module table"});
    command.add(DataKind::table, {.names = "--sheet",
                                  .target = &arguments->sheet,
                                  .help = "Write the sample sheet of --model design",
                                  .excludes = {"--cells"}});
    add_cell_options(command, arguments->cells);
    command.accepts_output_directory = true;
    command.get_output_formats = [] { return io::FormatKeys{"tsv", "h5ad"}; };
    command.run = [arguments](Run& run) { run_simulate(run, *arguments); };
    return command;
}

}  // namespace gclust::commands
