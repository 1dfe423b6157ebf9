#include "plot/canvas.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "gclust/core/error.hpp"

namespace gclust {
namespace {

constexpr double points_per_mm = 72 / 25.4;
// The most that journals print, in mm.
constexpr double journal_width = 170;
constexpr double journal_height = 225;
constexpr double margin = 4;
/// Above a narrow figure of no given width, the title and key may still take this much.
constexpr double min_text_width = 230;
constexpr double gap = 8;
constexpr std::size_t max_note_lines = 20;
/// Label visibility depends on the area, so the fit may oscillate. After this many iterations the area only shrinks.
constexpr int growth_iterations = 5;
constexpr int max_fit_iterations = 40;
constexpr double fit_tolerance = 0.5;

struct ShapeTranslator {
    Point by;

    void operator()(Text& text) const { text.at = text.at + by; }
    void operator()(Dot& dot) const { dot.at = dot.at + by; }
    void operator()(Line& line) const {
        for (Point& point : line.points) point = point + by;
    }
    void operator()(auto& boxed) const {
        boxed.box.left += by.x;
        boxed.box.top += by.y;
    }
};

void append_translated(Figure& figure, Figure part, Point corner) {
    for (FigureShape& shape : part.shapes) {
        std::visit(ShapeTranslator{corner}, shape);
        figure.add_shape(std::move(shape));
    }
}

Figure draw_heading(const std::string& title, std::string notes, double width) {
    for (const std::string sign : {"≤", "="}) {  // no line ends within "q ≤ 0.05"
        for (std::size_t at = 0; (at = notes.find(' ' + sign + ' ')) != std::string::npos;)
            notes.replace(at, sign.size() + 2, "\u00a0" + sign + "\u00a0");
    }
    const std::vector<Text> lines = wrap_text({.at = {}, .content = title, .size = 9, .bold = true}, width, 2);
    Figure figure;
    add_texts(figure, lines);
    if (!notes.empty())
        add_texts(figure, wrap_text({.at = {0, lines.back().at.y + 11}, .content = notes, .colour = colours::muted},
                                    width, max_note_lines));
    return figure;
}

/// Adds the key and the heading, and gives the width that the drawing has without them.
double add_legend_and_heading(Canvas& canvas, const FigureStyle& style, const std::string& title) {
    Figure& figure = canvas.figure;
    const Box drawn = figure.get_bounds();
    const double width =
        style.width ? canvas.page.width : std::min(canvas.page.width, std::max(drawn.width, min_text_width));
    Figure legend = draw_legend(canvas.bars, canvas.legend, width);
    const bool fits_under_area =
        canvas.area.left > drawn.left && canvas.area.left + legend.get_bounds().get_right() <= drawn.get_right();
    const Point legend_corner{fits_under_area ? canvas.area.left : drawn.left, drawn.get_bottom() + gap};
    append_translated(figure, std::move(legend), legend_corner);

    const std::string notes = fmt::format("{}", fmt::join(canvas.notes, " "));
    figure.caption = notes.empty() ? title + "." : fmt::format("{}. {}", title, notes);
    if (!style.omits_title) {
        Figure heading = draw_heading(title, notes, width);
        const Point corner{drawn.left, drawn.top - gap - heading.get_bounds().get_bottom()};
        append_translated(figure, std::move(heading), corner);
    }
    return drawn.width;
}

/// Returns the plot area for an available size of `width` by `height`.
Box choose_area(const FigureStyle& style, const Area& preferred, double width, double height) {
    const double across = width / preferred.width, down = height / preferred.height;
    const double both = std::min({across, down, style.width || style.height ? across : 1});
    Box area{0, 0, both * preferred.width, both * preferred.height};
    if (preferred.proportions == Proportions::rows)
        area = {0, 0, std::min(width, preferred.width), std::min(height, preferred.height)};
    if (preferred.proportions != Proportions::fixed) {
        if (style.width) area.width = width;
        if (style.height) area.height = height;
    }
    return {0, 0, std::max(area.width, std::min(min_area_side, preferred.width)),
            std::max(area.height, std::min(min_area_side, preferred.height))};
}

/// The page of the size asked for, with `used` in its middle.
Box centre_page_on(const Box& used, const FigureStyle& style) {
    const double width = style.width ? *style.width * points_per_mm : used.width + 2 * margin;
    const double height = style.height ? *style.height * points_per_mm : used.height + 2 * margin;
    return {used.get_centre().x - width / 2, used.get_centre().y - height / 2, width, height};
}

}  // namespace

double Canvas::get_side_label_length() const { return std::min(110.0, 0.24 * page.width); }

double Canvas::get_end_label_length() const { return std::min(100.0, 0.22 * page.height); }

Box get_page_bounds(const FigureStyle& style) {
    figure_width.check_value(style.width);
    figure_height.check_value(style.height);
    // The page of a poster is larger both ways.
    const double width = style.width.value_or(journal_width * std::max(1.0, style.height.value_or(0) / journal_height));
    const double height =
        style.height.value_or(std::min(figure_height.maximum, journal_height * std::max(1.0, width / journal_width)));
    return Box{0, 0, width * points_per_mm, height * points_per_mm}.with_margin(-margin);
}

Figure compose_figure(const FigureStyle& style, const std::string& title, Area preferred,
                      const std::function<void(Canvas&)>& draw) {
    const Box room = get_page_bounds(style);
    Box area = choose_area(style, preferred, room.width, room.height);
    for (int round = 0; round < max_fit_iterations; ++round) {
        Canvas canvas{area, room};
        draw(canvas);
        const double drawn_width = add_legend_and_heading(canvas, style, title);
        const Box used = canvas.figure.get_bounds();
        const bool fits = used.width <= room.width + fit_tolerance && used.height <= room.height + fit_tolerance;
        Box next = choose_area(style, preferred, area.width + room.width - drawn_width,
                               area.height + room.height - used.height);
        if (round >= growth_iterations) {
            // The row count is an integer, so a small step may not reduce the size.
            const double step = round - growth_iterations;
            next = choose_area(
                style, preferred,
                std::min(area.width, next.width) - (drawn_width > room.width + fit_tolerance ? step : 0),
                std::min(area.height, next.height) - (used.height > room.height + fit_tolerance ? step : 0));
        }
        const bool has_converged =
            std::abs(next.width - area.width) + std::abs(next.height - area.height) < fit_tolerance;
        if (fits && (has_converged || round >= growth_iterations)) {
            canvas.figure.page = centre_page_on(used, style);
            return std::move(canvas.figure);
        }
        if (has_converged && round > growth_iterations) break;
        area = next;
    }
    throw UsageError(
        fmt::format("the figure's labels do not fit in {:.0f} by {:.0f} mm; give a larger ‹width› or ‹height›{}",
                    room.with_margin(margin).width / points_per_mm, room.with_margin(margin).height / points_per_mm,
                    style.omits_title ? "" : ", or ‹no-title›"));
}

Figure compose_notice(const FigureStyle& style, const std::string& title, const std::string& reason) {
    Figure figure = compose_figure(
        style, title, {min_text_width, min_area_side, Proportions::rows},
        [&](Canvas& canvas) { add_texts(canvas.figure, wrap_text({{}, reason}, canvas.area.width, max_note_lines)); });
    figure.caption += ' ' + reason;
    return figure;
}

void add_side_title(Canvas& canvas, const std::string& title) {
    const Text text{{canvas.figure.get_bounds().left - 7, canvas.area.get_centre().y}, title, Align::middle, upwards};
    if (measure_text_length(text) <= canvas.area.height + gap) canvas.figure.add_shape(text);
}

}  // namespace gclust
