#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "core/fields.hpp"
#include "plot/canvas.hpp"
#include "plot/chart.hpp"
#include "plot/shown_modules.hpp"

namespace gclust {
namespace {

constexpr std::size_t max_sets_per_module = 12;  // of one module
/// Unless a height is given.
constexpr std::size_t max_set_rows = 40;
/// Enough for a name on two lines.
constexpr double preferred_pitch = 16;
constexpr double min_pitch_for_two_lines = 14.5;
constexpr double min_pitch = 8;
/// On a narrower page, few names are whole on one line.
constexpr double min_width_for_one_line = 330;

using Groups = std::vector<std::vector<Enrichment>>;  // a module's sets, the best first

/// An id such as GO:0006955 says less than its description; MSigDB's descriptions are only addresses.
const std::string& get_set_label(const MatchedSets::Set& set) {
    return set.description.empty() || set.description.starts_with("http") || is_missing(set.description)
               ? set.name
               : set.description;
}

double to_negative_log10(double log_q) { return -log_q / std::numbers::ln10; }

/// As many sets of each module as make at most `rows`; or the one best of the modules with the lowest q.
Groups keep_best_sets(Groups groups, std::size_t rows) {
    const auto get_rank = [](const std::vector<Enrichment>& group) {
        return std::pair(group.front().log_p, group.front().module);
    };
    if (groups.size() > rows) {
        Groups ranked = groups;
        std::ranges::sort(ranked, {}, get_rank);
        std::erase_if(groups, [&](const auto& group) { return get_rank(group) >= get_rank(ranked[rows]); });
    }
    for (std::size_t each = max_sets_per_module; each > 0; --each) {
        std::size_t total = 0;
        for (auto& group : groups) {
            group.resize(std::min(group.size(), each));
            total += group.size();
        }
        if (total <= rows) break;
    }
    return groups;
}

void add_name(Canvas& canvas, std::string name, double y, double pitch) {
    std::ranges::replace(name, '_', ' ');
    const double length = std::min(230.0, 0.48 * canvas.page.width);
    std::vector<Text> lines = wrap_text({{-4, y}, name, Align::end, horizontal, small_font_size}, length,
                                        pitch >= min_pitch_for_two_lines ? 2 : 1);
    if (lines.size() == 2) {
        lines.front().at.y = y - small_font_size / 2;
        lines.back().at.y = y + small_font_size / 2;
    }
    add_texts(canvas.figure, lines);
}

void draw_sets(Canvas& canvas, const ModuleView& view, const MatchedSets& sets, const Groups& groups,
               bool names_modules) {
    const Box& box = canvas.area;
    double rows = 0, most = to_negative_log10(std::log(significant_q));
    for (const auto& group : groups) {
        rows += static_cast<double>(group.size());
        most = std::max(most, to_negative_log10(group.front().log_q));
    }
    const Axis axis{"−log10 q", 0, 1.03 * most};
    const auto get_x = [&](double log_q) { return box.width * to_negative_log10(log_q) / axis.high; };
    const auto add_column = [&](Point at, std::string words, bool is_heading) {
        canvas.figure.add_shape(truncate_text({at, std::move(words), Align::start, horizontal, small_font_size,
                                               is_heading ? colours::muted : colours::foreground},
                                              0.85 * canvas.get_side_label_length()));
    };
    const double pitch = box.height / rows, thickness = std::min(0.7 * pitch, 9.0), counts_x = box.get_right() + 4;
    const auto for_each_row = [&](const auto& visit) {
        double y = pitch / 2;
        for (const auto& group : groups) {
            for (const Enrichment& found : group) visit(found, &found == group.data(), std::exchange(y, y + pitch));
        }
    };
    add_column({counts_x, -6}, "Genes", true);
    for_each_row([&](const Enrichment& found, bool, double y) {
        add_name(canvas, get_set_label(sets.sets[found.set]), y, pitch);
        add_swatch(canvas.figure, {0, y - thickness / 2, get_x(found.log_q), thickness},
                   get_module_colour(view, is_significant_q(found.log_q) ? found.module : 0));
        canvas.figure.add_shape(Text{.at = {counts_x, y},
                                     .content = fmt::format("{}/{}", found.overlap, sets.sets[found.set].size),
                                     .size = small_font_size});
    });
    if (names_modules) {
        const Box drawn = canvas.figure.get_bounds();
        add_column({drawn.get_right() + 6, -6}, "Module", true);
        for_each_row([&](const Enrichment& found, bool is_first, double y) {
            if (is_first) add_column({drawn.get_right() + 6, y}, view.names[found.module], false);
        });
        const double right = canvas.figure.get_bounds().get_right();
        for_each_row([&](const Enrichment&, bool is_first, double y) {
            if (is_first)
                canvas.figure.add_shape(
                    Line{{{drawn.left, y - pitch / 2}, {right, y - pitch / 2}}, colours::rule, 0.3});
        });
    }
    const double cut = get_x(std::log(significant_q));
    canvas.figure.add_shape(Line{{{cut, 0}, {cut, box.get_bottom()}}, colours::foreground, 0.5, true});
    canvas.figure.add_shape(Line{{{0, 0}, {0, box.get_bottom()}}});
    add_horizontal_axis(canvas.figure, box, axis);
    canvas.legend = {{fmt::format("q = {}", significant_q), colours::foreground, LegendEntry::Mark::dashes, 0.5}};
}

}  // namespace

Figure plot_gene_sets(const ModuleView& view, const MatchedSets& sets, const ModuleFigureOptions& options) {
    const std::vector<Index> modules = get_ordered_modules(view, options);
    const bool is_one = modules.size() == 1;
    Groups by_module(view.members.size()), groups;
    for (const Enrichment& found :
         enrich(sets, view.modules.partition,
                {.top = max_sets_per_module, .max_q = is_one ? 1 : significant_q, .non_redundant = true})
             .rows)
        by_module[found.module].push_back(found);
    std::size_t rows = 0;
    for (Index module : modules) {
        rows += by_module[module].size();
        if (!by_module[module].empty()) groups.push_back(std::move(by_module[module]));
    }
    const std::string title =
        is_one ? "The best gene sets of module " + view.names[modules.front()] : "The best gene sets of each module";
    if (groups.empty()) {
        return compose_notice(options.style, title,
                              modules.empty() ? "There are no modules to test."
                              : is_one        ? "No set holds two of its genes."
                                              : fmt::format("No set reaches q ≤ {}.", significant_q));
    }
    const Groups natural = keep_best_sets(groups, options.style.height ? rows : max_set_rows);
    rows = 0;
    for (const auto& group : natural) rows += group.size();
    return compose_figure(
        options.style, title, {160, preferred_pitch * static_cast<double>(rows), Proportions::rows},
        [&](Canvas& canvas) {
            const double pitch = canvas.page.width < min_width_for_one_line ? min_pitch_for_two_lines : min_pitch;
            const Groups shown = keep_best_sets(natural, static_cast<std::size_t>(canvas.area.height / pitch));
            draw_sets(canvas, view, sets, shown, !is_one);
            canvas.notes = {"Genes: how many of a set's genes the module has."};
            if (!is_one)
                canvas.notes.push_back(fmt::format("{} of {} modules have a set with q ≤ {}.", groups.size(),
                                                   modules.size(), significant_q));
            if (shown.size() < groups.size())
                canvas.notes.push_back(fmt::format("The {} with the lowest q are shown.", shown.size()));
        });
}

}  // namespace gclust
