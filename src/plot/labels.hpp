#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "gclust/plot/figure.hpp"

namespace gclust {

// Text layout: truncation, wrapping and overlap avoidance.

inline constexpr double small_font_size = 6;
/// The minimum font size that journals accept.
inline constexpr double min_font_size = 5;
/// The least distance between lines of small type.
inline constexpr double line_pitch = 6.6;
inline constexpr double label_gap = 3;

/// Returns a font size in [min_font_size, small_font_size] for lines `pitch` apart, or nullopt if none fits.
std::optional<double> choose_font_size(double pitch);

/// Returns the number of lines in the small font that fit in `height`; at least 1.
std::size_t count_fitting_rows(double height);

/// Cuts the middle out of a text that is longer than `length`, since ids tend to differ at their ends.
Text truncate_text(Text text, double length);

/// Breaks a text at spaces into lines of at most `length`, each under the last. The last line is shortened.
std::vector<Text> wrap_text(const Text& text, double length, std::size_t max_lines);

/// Returns `text` with as many of `names` appended as fit in `length`, and removes those from `names`.
Text append_names(Text text, std::vector<std::string>& names, double length);

void add_texts(Figure& figure, const std::vector<Text>& texts);

/// Adds each label that overlaps no earlier label.
void add_labels_that_fit(Figure& figure, const std::vector<Text>& labels);

/// Adds the labels of rows or columns, which all start or end on one line, `label_gap` from what they name. One that
/// would touch an earlier one is left out, or goes in a second lane at the end of a line that passes between the
/// others.
void add_staggered_labels(Figure& figure, const std::vector<Text>& labels, bool has_second_lane = true);

struct NamedPoint {
    Point at;
    std::string name;
};

/// Labels each point within `box`, at the position that covers the fewest of `others` and no earlier label. Returns the
/// indices of the labelled points.
std::vector<Index> label_points(Figure& figure, const Box& box, const std::vector<NamedPoint>& named,
                                std::span<const Point> others, double radius);

}  // namespace gclust
