#include "gclust/analysis/curvature.hpp"

#include <algorithm>

#include "annotate/result_columns.hpp"
#include "commands/clustering.hpp"
#include "commands/commands.hpp"
#include "commands/plot_output.hpp"
#include "gclust/core/error.hpp"
#include "io/write_table.hpp"
#include "plot/stage_figures.hpp"

namespace gclust::commands {
namespace {

struct CurvatureArguments {
    ClusteringFiles files;
    analysis::CurvatureRequest request;
    OutputTarget sweep;
    PlotOutput plot;
};

Json describe_graph(const analysis::GraphSummary& graph) {
    return {{"links", graph.links},
            {"positive_curvature", graph.positive_curvature},
            {"mean_curvature", graph.mean_curvature}};
}

void write_sweep(Destination output, const Sweep& sweep, const std::optional<MatchedSets>& sets) {
    std::vector<Column> columns;
    const auto add_column = [&](std::string name, auto value) {
        std::vector<double> values;
        values.reserve(sweep.points.size());
        for (const SweepPoint& cell : sweep.points) values.push_back(static_cast<double>(std::invoke(value, cell)));
        columns.push_back({std::move(name), std::move(values)});
    };
    add_column("tcor", &SweepPoint::tcor);
    add_column("tcurv", &SweepPoint::tcurv);
    add_column("clusters", &SweepPoint::clusters);
    add_column("genes", &SweepPoint::genes);
    add_column("largest", &SweepPoint::largest);
    add_column("links", &SweepPoint::links);
    add_column("null_links", [](const SweepPoint& cell) {
        return cell.null_links ? static_cast<double>(*cell.null_links) : missing;
    });
    add_column("score", &SweepPoint::score);
    if (sets)
        std::ranges::move(make_best_enrichment_columns(*sets, sweep.points.size(), sweep.get_clusters),
                          std::back_inserter(columns));
    write_columns(output, columns);
}

void run_curvature(Run& run, CurvatureArguments& arguments) {
    const ClusteringFiles& files = arguments.files;
    if (!files.annotation.sets.source.empty() && files.report.empty() && arguments.sweep.empty())
        throw UsageError("‹sets› requires ‹report› or ‹sweep›");
    analysis::CurvatureRequest& request = arguments.request;
    request.with_sweep = !arguments.sweep.empty() || !arguments.plot.empty();
    request.with_null = run.has_summary_output() || !files.report.empty();
    check(request);
    ClusteringInput input = load_clustering_input(run, files, request.clustering);
    analysis::CurvatureResult result = add_path_to_errors(files.table.source.get_name(), [&] {
        return analysis::curvature(std::move(input.table), request, run.make_observer());
    });

    const CurvatureClusters& found = result.found;
    run.get_summary()["tcor"] = found.tcor;
    run.get_summary()["tcurv"] = found.tcurv;
    run.get_summary().update(describe_graph(result.graph));
    run.get_summary()["null"] = result.null_graph ? describe_graph(*result.null_graph) : Json();
    if (!arguments.sweep.empty()) write_sweep(run.open_output(arguments.sweep), found.sweep, input.annotations.sets);
    if (!arguments.plot.empty()) write_plot(run, arguments.plot, plot_curvature(found, arguments.plot.style));
    const auto describe_module = [&](Index module, Json& entry) {
        entry["mean_abs_r"] = result.coherence.module_mean[module];
        entry["tcurv_from"] = found.islands[module - 1].merge_threshold;
        entry["tcurv_to"] = found.islands[module - 1].split_threshold;
    };
    const auto add_to_report = [&](ReportContents& contents) {
        contents.curvature = &found;
        contents.search = &result;
        contents.figures.push_back({"curvature", plot_curvature(found)});
    };
    write_clustering(run, files, request.clustering, result, input.annotations, {describe_module, add_to_report});
}

}  // namespace

Command make_curvature_command() {
    const auto options = std::make_shared<CurvatureArguments>();
    Command command{"curvature", "Find the dense clusters of the correlation graph, as Trixy does",
                    "gclust curvature expression.tsv --tcor 0.8 --tcurv 0.5 -o clusters.tsv"};
    add_clustering_options(command, options->files, options->request.clustering, transforms_counts);
    std::ranges::find(command.options, "--sets", &Option::names)->needs.clear();
    command.add({.names = "--tcor",
                 .target = &options->request.tcor,
                 .help = "Link genes whose |r| reaches this; chosen if not given",
                 .range = ranges::tcor});
    command.add({.names = "--tcurv",
                 .target = &options->request.tcurv,
                 .help = "Keep genes whose curvature reaches this; chosen if not given",
                 .range = ranges::tcurv});
    command.add(DataKind::table, {"--sweep", &options->sweep,
                                  "Write the number and size of the clusters over a grid of both thresholds; with "
                                  "--sets, their best enrichment"});
    add_plot_option(command, options->plot, "the curvature beside the null's, and the sweep");
    command.run = [options](Run& run) { run_curvature(run, *options); };
    return command;
}

}  // namespace gclust::commands
