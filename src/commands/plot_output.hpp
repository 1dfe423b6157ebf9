#pragma once

#include <string>

#include "commands/run.hpp"
#include "gclust/plot/figure_style.hpp"
#include "gclust/plot/render.hpp"

namespace gclust::commands {

/// Adds --width, --height and --no-title, each of which `needs` these options.
void add_style_options(Command& command, FigureStyle& style, const std::vector<std::string>& needs = {});

/// The image's bytes. If the title is omitted, the caption is logged as a note.
std::string render_plot(Run& run, const Figure& figure, const FigureStyle& style, ImageFormat format);

/// The diagnostic figure of a command.
struct PlotOutput {
    OutputTarget target;
    FigureStyle style;

    bool empty() const { return target.empty(); }
};

/// Adds --plot and its style, and refuses a name of unknown format before any work is done. `what` is what the figure
/// shows.
void add_plot_option(Command& command, PlotOutput& plot, std::string_view what);

void write_plot(Run& run, const PlotOutput& plot, const Figure& figure);

}  // namespace gclust::commands
