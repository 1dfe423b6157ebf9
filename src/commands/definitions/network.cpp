#include "gclust/analysis/network.hpp"

#include <algorithm>
#include <cmath>

#include "commands/commands.hpp"
#include "commands/correlation_input.hpp"
#include "commands/module_data_input.hpp"
#include "io/registry/file_formats.hpp"
#include "io/write_network.hpp"

namespace gclust::commands {
namespace {

enum class NetworkFormat { by_name, graphml, tsv };

struct NetworkArguments {
    ModulesInput input;
    analysis::InputRequest table;
    analysis::NetworkRequest request;
    NetworkFormat format = NetworkFormat::by_name;
};

io::FormatKeys get_network_formats(NetworkFormat format) {
    if (format == NetworkFormat::by_name) return {"tsv", "graphml"};
    return {format == NetworkFormat::graphml ? "graphml" : "tsv"};
}

/// The module, the table's own columns, and `hub` and `membership` unless it has those.
std::vector<Column> make_node_columns(const ModuleTable& modules, const analysis::NetworkResult& result) {
    std::vector<Column> columns{{"module", gather_elements(modules.module_names, modules.partition.module)}};
    columns.insert(columns.end(), modules.columns.begin(), modules.columns.end());
    const auto hub =
        scatter_elements<Index>(std::vector<Index>(result.hubs.size(), 1), result.hubs, modules.genes.size(), 0);
    std::vector<float> strengths(result.membership.size());
    std::ranges::transform(result.membership, strengths.begin(), [](double r) { return std::abs(r); });
    for (const Column& column : {Column{"hub", hub}, Column{"membership", strengths}}) {
        if (std::ranges::count(columns, column.name, &Column::name) == 0) columns.push_back(column);
    }
    return columns;
}

void run_network(Run& run, const NetworkArguments& arguments) {
    const analysis::JoinedModules data = load_module_data(run, arguments.input, arguments.table);
    analysis::NetworkResult result = analysis::network(data, arguments.request, run.make_observer());
    run.get_summary()["nodes"] = result.nodes.size();
    run.get_summary()["edges"] = result.edges.size();

    const Network network{data.modules.genes, make_node_columns(data.modules, result), result.nodes,
                          std::move(result.edges)};
    const bool as_graphml =
        arguments.format == NetworkFormat::graphml ||
        (arguments.format == NetworkFormat::by_name && io::has_extension_of(run.get_output_path(), "graphml"));
    (as_graphml ? write_graphml : write_edge_table)(run.open_main_output(), network);
    if (!as_graphml && !result.unlinked.empty()) {
        run.log_warning(fmt::format("an edge table cannot hold {} without a link, as GraphML can: {}",
                                    format_count(result.unlinked.size(), "gene"),
                                    format_name_list(gather_elements(network.genes, result.unlinked))));
    }
}

}  // namespace

Command make_network_command() {
    const auto options = std::make_shared<NetworkArguments>();
    Command command{"network", "Export the modules as a graph for Cytoscape or igraph",
                    "gclust network modules.tsv --expression expression.tsv -o modules.graphml"};
    add_expression_option(command, options->input);
    command.add({.names = "--links",
                 .target = &options->request.links.links_per_gene,
                 .help = "Link each gene to this many of its strongest module mates",
                 .range = ranges::links});
    command.add({.names = "--threshold",
                 .target = &options->request.links.threshold,
                 .help = "Instead link every pair whose |r| reaches this, also between modules",
                 .range = ranges::link_threshold,
                 .excludes = {"--links"}});
    command.add({"--module", &options->request.modules, "Only these modules; 0 is the genes in none", "NAME,..."});
    command.add_choice<NetworkFormat>(
        "--format", options->format,
        {{"auto", NetworkFormat::by_name}, {"graphml", NetworkFormat::graphml}, {"tsv", NetworkFormat::tsv}},
        "auto is GraphML if -o ends in .graphml or .xml, and otherwise an edge table");
    add_description_options(command, options->table);
    add_signed_option(command, options->request.links.is_signed);
    add_modules_input(command, options->input);
    command.unlisted = {"--seed"};
    command.get_output_formats = [options] { return get_network_formats(options->format); };
    command.run = [options](Run& run) { run_network(run, *options); };
    return command;
}

}  // namespace gclust::commands
