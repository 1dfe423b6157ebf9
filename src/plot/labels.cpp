#include "plot/labels.hpp"

#include <algorithm>
#include <cmath>

namespace gclust {
namespace {

constexpr double leading = 1.2;  // of a text's size

bool contains_point(const Box& box, Point point) {
    return point.x >= box.left && point.x <= box.get_right() && point.y >= box.top && point.y <= box.get_bottom();
}

bool overlaps_any(const Box& box, const std::vector<Box>& taken) {
    return std::ranges::any_of(taken, [&](const Box& other) { return box.overlaps(other); });
}

/// Returns small boxes along the segment from `from` to `to`, as obstacles for other labels.
std::vector<Box> sample_segment(Point from, Point to) {
    const int steps = static_cast<int>(std::hypot(to.x - from.x, to.y - from.y) / 2) + 1;
    std::vector<Box> samples;
    for (int step = 1; step <= steps; ++step) {
        const Point at = from + 1.0 * step / steps * (to - from);
        samples.push_back(Box{at.x, at.y}.with_margin(0.1));
    }
    return samples;
}

/// The obstacles that a point's label must not overlap.
struct LabelObstacles {
    Box box;
    std::span<const Point> points;
    double radius;
    std::vector<Box> labels = {};
    std::vector<Box> marks = {};  // the named points, and the lines to their names
};

struct LabelPosition {
    Box room;
    Point unit_vector;  // from the point
    Point edge;         // where a line from the point ends
    bool has_leader;
};

std::optional<LabelPosition> find_label_position(const LabelObstacles& obstacles, Point at, double length) {
    constexpr double step = 5;
    constexpr int steps = 9;
    constexpr double cost_of_step = 0.3;  // in hidden points
    /// A name without a line could be taken for that of any point this near.
    constexpr double ambiguity_radius = 3;
    std::optional<LabelPosition> best;
    double min_cost = missing;
    for (int out = 0; out < steps && !(out * cost_of_step >= min_cost); ++out) {
        for (double angle : {0, 180, 90, 270, 25, 155, 205, 335, 55, 125, 235, 305}) {
            const Point unit_vector = make_unit_vector(angle),
                        edge = at + (obstacles.radius + 1.5 + out * step) * unit_vector;
            const Point centre =
                edge + Point{std::round(unit_vector.x) * length / 2, unit_vector.y * small_font_size / 2};
            const Box room =
                Box{centre.x - length / 2, centre.y - small_font_size / 2, length, small_font_size}.with_margin(0.7);
            const Box reach = room.with_margin(obstacles.radius + (out == 0 ? ambiguity_radius : 0));
            const auto hidden =
                std::ranges::count_if(obstacles.points, [&](Point point) { return contains_point(reach, point); }) -
                contains_point(reach, at);
            const double cost = out * cost_of_step + static_cast<double>(hidden);
            if (cost >= min_cost || !contains_point(obstacles.box, {room.left, room.top}) ||
                !contains_point(obstacles.box, {room.get_right(), room.get_bottom()}))
                continue;
            const auto crosses_label = [&](const Box& sample) { return overlaps_any(sample, obstacles.labels); };
            if (overlaps_any(room, obstacles.labels) || overlaps_any(room, obstacles.marks) ||
                std::ranges::any_of(sample_segment(at, edge), crosses_label))
                continue;
            min_cost = cost;
            best = {room, unit_vector, edge, out > 0};
        }
    }
    return best;
}

}  // namespace

std::optional<double> choose_font_size(double pitch) {
    const double size = std::min(small_font_size, pitch * small_font_size / line_pitch);
    return size >= min_font_size - 1e-6 ? std::optional(size) : std::nullopt;
}

std::size_t count_fitting_rows(double height) {
    return static_cast<std::size_t>(std::max(1.0, height / line_pitch + 1e-6));
}

Text truncate_text(Text text, double length) {
    if (measure_text_length(text) <= length) return text;
    const std::string whole = text.content;
    std::vector<std::size_t> letters;  // where each starts, in UTF-8
    for (std::size_t at = 0; at < whole.size(); ++at) {
        if ((whole[at] & 0xc0) != 0x80) letters.push_back(at);
    }
    const auto try_truncation = [&](std::size_t count) {
        const std::size_t tail = count / 3;
        text.content = whole.substr(0, letters[count - tail]) + "…" + whole.substr(letters[letters.size() - tail]);
        return measure_text_length(text) <= length;
    };
    std::size_t fitting = 3, too_many = letters.size();
    if (too_many <= fitting + 1) return text;
    while (too_many - fitting > 1) {
        const std::size_t count = (fitting + too_many) / 2;
        (try_truncation(count) ? fitting : too_many) = count;
    }
    try_truncation(fitting);
    return text;
}

std::vector<Text> wrap_text(const Text& text, double length, std::size_t max_lines) {
    std::vector<Text> lines;
    Text rest = text;
    while (lines.size() + 1 < max_lines && measure_text_length(rest) > length) {
        Text line = rest;
        std::size_t end = rest.content.find(' ');
        if (end == std::string::npos) break;
        for (std::size_t next = rest.content.find(' ', end + 1); next != std::string::npos;
             next = rest.content.find(' ', next + 1)) {
            line.content = rest.content.substr(0, next);
            if (measure_text_length(line) > length) break;
            end = next;
        }
        line.content = rest.content.substr(0, end);
        lines.push_back(truncate_text(line, length));
        rest.content.erase(0, end + 1);
        rest.at = rest.at + leading * text.size * make_unit_vector(text.angle - upwards);
    }
    lines.push_back(truncate_text(rest, length));
    return lines;
}

Text append_names(Text text, std::vector<std::string>& names, double length) {
    for (const char* separator = ""; !names.empty(); separator = ", ") {
        Text longer = text;
        longer.content += separator + names.front();
        if (measure_text_length(longer) > length) break;
        text = std::move(longer);
        names.erase(names.begin());
    }
    return text;
}

void add_texts(Figure& figure, const std::vector<Text>& texts) {
    figure.shapes.insert(figure.shapes.end(), texts.begin(), texts.end());
}

void add_labels_that_fit(Figure& figure, const std::vector<Text>& labels) {
    std::vector<Box> taken;
    for (const Text& label : labels) {
        const Box box = get_text_bounds(label).with_margin(0.9);
        if (overlaps_any(box, taken)) continue;
        taken.push_back(box);
        figure.add_shape(label);
    }
}

void add_staggered_labels(Figure& figure, const std::vector<Text>& labels, bool has_second_lane) {
    const auto is_clear = [](const Text& label, const std::vector<Text>& others, double distance) {
        return std::ranges::all_of(others, [&](const Text& other) {
            return std::hypot(label.at.x - other.at.x, label.at.y - other.at.y) > distance - 1e-6;
        });
    };
    std::vector<Text> inner, outer;
    double depth = 0;
    for (const Text& label : labels) {
        // A line must pass between the inner labels, whichever came first.
        if (is_clear(label, inner, line_pitch) && is_clear(label, outer, line_pitch / 2)) {
            inner.push_back(label);
            depth = std::max(depth, measure_text_length(label) + 4);
        } else if (has_second_lane && is_clear(label, inner, line_pitch / 2) && is_clear(label, outer, line_pitch)) {
            outer.push_back(label);
        }
    }
    const auto add_label = [&](Text label, double distance) {
        const Point outwards = (label.align == Align::end ? -1 : 1) * make_unit_vector(label.angle);
        if (inner.size() < labels.size())
            figure.add_shape(
                Line{{label.at - label_gap * outwards, label.at + (distance - 1) * outwards}, colours::muted, 0.2});
        label.at = label.at + distance * outwards;
        figure.add_shape(label);
    };
    for (const Text& label : inner) add_label(label, 0);
    for (const Text& label : outer) add_label(label, depth);
}

std::vector<Index> label_points(Figure& figure, const Box& box, const std::vector<NamedPoint>& named,
                                std::span<const Point> others, double radius) {
    constexpr double longest = 80;
    LabelObstacles obstacles{box, others, radius};
    for (const NamedPoint& point : named) obstacles.marks.push_back(Box{point.at.x, point.at.y}.with_margin(radius));
    std::vector<Index> placed;
    std::vector<Text> labels;
    for (Index i = 0; i < named.size(); ++i) {
        const auto& [at, name] = named[i];
        Text label = truncate_text(
            {.at = {}, .content = name, .align = Align::middle, .size = small_font_size, .has_halo = true},
            std::min(longest, box.width / 2));
        const std::optional<LabelPosition> spot = find_label_position(obstacles, at, measure_text_length(label));
        if (!spot) continue;
        obstacles.labels.push_back(spot->room);
        if (spot->has_leader) {
            figure.add_shape(Line{{at + radius * spot->unit_vector, spot->edge}, colours::foreground, 0.3});
            std::ranges::copy(sample_segment(at, spot->edge), std::back_inserter(obstacles.marks));
        }
        label.at = spot->room.get_centre();
        labels.push_back(label);
        placed.push_back(i);
    }
    add_texts(figure, labels);
    return placed;
}

}  // namespace gclust
