#include "commands/commands.hpp"
#include "commands/correlation_input.hpp"
#include "commands/module_data_input.hpp"
#include "commands/plot_output.hpp"
#include "commands/positions_input.hpp"
#include "gclust/core/error.hpp"
#include "gclust/plot/draw_modules.hpp"
#include "io/registry/file_formats.hpp"

namespace gclust::commands {
namespace {

struct PlotArguments {
    ModulesInput input;
    analysis::InputRequest table;
    SamplesInput samples;
    SetsInput sets;
    FigureRequest request;
    PositionsInput positions;
    std::optional<ImageFormat> format;
};

/// The samples can be drawn before there are any modules.
analysis::JoinedModules load_data(Run& run, const PlotArguments& arguments) {
    const ModulesInput& input = arguments.input;
    if (needs_modules(arguments.request) || !(input.source.empty() || input.source.is_standard_input()))
        return load_module_data(run, input, arguments.table);
    TableView table = load_input(run, {input.expression, input.read}, false);
    ModuleTable none = make_numbered_modules(table.genes, {std::vector<Index>(table.genes.size())});
    return add_path_to_errors(input.expression.get_name(), [&] {
        return analysis::join_expression(std::move(none), std::move(table), arguments.table, run.make_observer());
    });
}

void run_plot(Run& run, PlotArguments& arguments) {
    // An .h5ad brings a sheet of its own.
    const bool needs_positions = arguments.request.kind == FigureKind::scores;
    if (!needs_positions && arguments.positions.is_requested())
        throw UsageError("‹embedding› and ‹section› are for ‹figure› scores");
    if (needs_positions && !arguments.samples.sheet.traits.empty())
        throw UsageError("‹trait› is not supported with ‹figure› scores; ‹figure› dots shows scores by group");
    const bool has_sheet =
        !needs_positions && (is_sheet_requested(arguments.samples) || needs_sheet(arguments.request));
    const bool has_sets = !arguments.sets.source.empty();
    arguments.request.named_traits = arguments.samples.sheet.traits.size();
    check_figure_request(arguments.request, has_sheet, has_sets);
    if (!arguments.format && run.get_output_path() == "-") {
        throw UsageError("name the picture with -o figure.png, .svg or .pdf, or give ‹format› for standard output");
    }
    const ImageFormat format = arguments.format ? *arguments.format : get_image_format(run.get_output_path());
    const analysis::JoinedModules data = load_data(run, arguments);
    SampleSheet sheet;
    if (has_sheet)
        sheet = load_samples(run, arguments.samples, data.correlations.expression->samples, arguments.input.read);
    std::optional<MatchedSets> sets;
    if (has_sets) sets = load_sets(run, arguments.sets, data.modules.genes, arguments.input.read);
    std::optional<CellPositions> positions;
    if (needs_positions)
        positions = load_positions(run, arguments.positions, arguments.samples, data.correlations.expression->samples,
                                   arguments.input.read, DefaultEmbedding::any);
    arguments.request.positions = positions ? &*positions : nullptr;
    const Figure figure = draw_modules(data, has_sheet ? &sheet : nullptr, sets ? &*sets : nullptr, arguments.request,
                                       run.make_observer());
    const std::string picture = render_plot(run, figure, arguments.request.options.style, format);
    run.get_summary()["caption"] = figure.caption;
    run.open_main_output().write(picture);
}

}  // namespace

Command make_plot_command() {
    const auto options = std::make_shared<PlotArguments>();
    Command command{"plot", "Draw a figure of any module table, as PNG, SVG or PDF",
                    "gclust plot modules.tsv --expression expression.tsv --figure network -o network.pdf"};
    add_expression_option(command, options->input);
    command.add_choice(
        "--figure", options->request.kind, get_figure_names(),
        "heatmap and averaged show correlations; expression and membership show one module; profiles "
        "shows eigengenes over the design; sets shows gene sets; scores and dots show cells by position and by group");
    command.add({"--module", &options->request.modules, "Only these modules", "NAME,..."});
    command.add({"--all-genes", &options->request.options.all_genes, "Give the heatmap the genes in no module too"});
    command.add({.names = "--threshold",
                 .target = &options->request.options.threshold,
                 .help = "Give the network every pair whose |r| reaches this, in place of each gene's strongest links",
                 .range = ranges::link_threshold});
    command.add({"--show-q", &options->request.options.shows_q, "Print each q under its r in the traits figure"});
    add_samples_options(command, options->samples);
    command.add({.names = "--trait",
                 .target = &options->samples.sheet.traits,
                 .help = "The columns of the sheet to show; A:B is the interaction of two",
                 .value_name = "COLUMN,..."});
    add_design_options(command, options->samples);
    add_adjust_option(command, options->samples);
    add_unit_option(command, options->samples);
    add_sets_options(command, options->sets);
    add_positions_options(command, options->positions);
    add_style_options(command, options->request.options.style);
    command.add_choice<std::optional<ImageFormat>>(
        "--format", options->format,
        {{"auto", std::nullopt}, {"png", ImageFormat::png}, {"svg", ImageFormat::svg}, {"pdf", ImageFormat::pdf}},
        "auto goes by the name given to -o");
    add_description_options(command, options->table);
    add_signed_option(command, options->request.options.is_signed);
    add_modules_input(command, options->input);
    command.unlisted = {"--seed"};
    command.get_output_formats = [options] {
        if (!options->format) return io::FormatKeys{"png", "svg", "pdf"};
        return io::FormatKeys{options->format == ImageFormat::png   ? "png"
                              : options->format == ImageFormat::svg ? "svg"
                                                                    : "pdf"};
    };
    command.run = [options](Run& run) { run_plot(run, *options); };
    return command;
}

}  // namespace gclust::commands
