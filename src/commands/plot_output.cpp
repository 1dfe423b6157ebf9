#include "commands/plot_output.hpp"

namespace gclust::commands {

void add_style_options(Command& command, FigureStyle& style, const std::vector<std::string>& needs) {
    command.add({.names = "--width",
                 .target = &style.width,
                 .help = "The figure's width in mm, such as 85 or 170; its text keeps its size",
                 .value_name = "MM",
                 .range = figure_width,
                 .needs = needs});
    command.add({.names = "--height",
                 .target = &style.height,
                 .help = "The figure's height in mm",
                 .value_name = "MM",
                 .range = figure_height,
                 .needs = needs});
    command.add({.names = "--no-title",
                 .target = &style.omits_title,
                 .help = "Leave off the figure's title and notes, and print them for its legend",
                 .needs = needs});
}

std::string render_plot(Run& run, const Figure& figure, const FigureStyle& style, ImageFormat format) {
    if (style.omits_title) run.log_note("for the legend: " + figure.caption);
    return render_figure(figure, format);
}

void add_plot_option(Command& command, PlotOutput& plot, std::string_view what) {
    command.add(DataKind::document, {.names = "--plot",
                                     .target = &plot.target,
                                     .help = fmt::format("Draw {}, as .png, .svg or .pdf", what),
                                     .on_parse =
                                         [&plot] {
                                             if (!plot.empty()) get_image_format(plot.target.path);
                                         },
                                     .formats = {"png", "svg", "pdf"}});
    add_style_options(command, plot.style, {"--plot"});
}

void write_plot(Run& run, const PlotOutput& plot, const Figure& figure) {
    run.begin_stage("drawing");
    run.open_output(plot.target).write(render_plot(run, figure, plot.style, get_image_format(plot.target.path)));
}

}  // namespace gclust::commands
