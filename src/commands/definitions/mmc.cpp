#include "gclust/analysis/mmc.hpp"

#include <algorithm>

#include "commands/clustering.hpp"
#include "commands/commands.hpp"
#include "commands/plot_output.hpp"
#include "plot/stage_figures.hpp"

namespace gclust::commands {
namespace {

struct MmcArguments {
    ClusteringFiles files;
    analysis::MmcRequest request;
    PlotOutput plot;
};

void summarise_search(Run& run, const analysis::MmcRequest& request, const analysis::MmcResult& result) {
    const std::string name = request.get_parameter_name();
    run.get_summary()[name] = request.get_parameter(result.found.sigma);
    run.get_summary()["modularity"] = result.found.modularity;
    run.get_summary()["copies"] = result.found.copies;
    Json& curve = run.get_summary()["curve"] = Json::array();
    for (const auto [sigma, modularity] : result.found.curve)
        curve.push_back({{name, request.get_parameter(sigma)}, {"modularity", modularity}});
}

void run_mmc(Run& run, MmcArguments& arguments) {
    analysis::MmcRequest& request = arguments.request;
    check(request);
    ClusteringInput input = load_clustering_input(run, arguments.files, request.clustering);
    analysis::MmcResult result = add_path_to_errors(arguments.files.table.source.get_name(), [&] {
        return analysis::mmc(std::move(input.table), request, run.make_observer());
    });
    summarise_search(run, request, result);

    const auto draw_figure = [&](const FigureStyle& style = {}) {
        return plot_modularity_curve(result.found, request.get_kernel(), style);
    };
    if (!arguments.plot.empty()) write_plot(run, arguments.plot, draw_figure(arguments.plot.style));
    const auto describe_module = [&](Index module, Json& entry) {
        entry["mean_abs_r"] = result.found.coherence.module_mean[module];
    };
    const auto add_to_report = [&](ReportContents& contents) {
        contents.figures.push_back({"modularity", draw_figure()});
        contents.search = &result;
    };
    write_clustering(run, arguments.files, request.clustering, result, input.annotations,
                     {describe_module, add_to_report});
}

}  // namespace

Command make_mmc_command() {
    const auto options = std::make_shared<MmcArguments>();
    Command command{"mmc", "Place every gene in a module by Modulated Modularity Clustering",
                    "gclust filter expression.tsv | gclust mmc -o modules.tsv"};
    add_clustering_options(command, options->files, options->request.clustering, transforms_counts);
    command.add_choice<Search>("--search", options->request.search, {{"fast", Search::fast}, {"paper", Search::paper}},
                               "paper is the published search, which is slower and finds a lower Q");
    command.add({.names = "--sigma",
                 .target = &options->request.sigma,
                 .help = "Use this sigma in place of the best",
                 .range = ranges::sigma,
                 .excludes = {"--power", "--beta"}});
    command.add(
        {"--power", &options->request.power, "Weigh pairs by |r|^beta in place of the Gaussian, and search beta"});
    command.add({.names = "--beta",
                 .target = &options->request.beta,
                 .help = "Weigh pairs by |r| to this power",
                 .range = ranges::beta});
    command.add({"--overlap", &options->request.overlap, "Cluster by topological overlap, which stores n x n values"});
    command.add({.names = "--overlap-power",
                 .target = &options->request.overlap_power,
                 .help = "The power that turns |r| into the adjacency for --overlap",
                 .range = ranges::overlap_power,
                 .needs = {"--overlap"}});
    add_plot_option(command, options->plot, "Q against sigma");
    command.run = [options](Run& run) { run_mmc(run, *options); };
    return command;
}

}  // namespace gclust::commands
