#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "annotate/levels.hpp"
#include "gclust/stats/p_values.hpp"
#include "plot/canvas.hpp"
#include "plot/module_colours.hpp"
#include "plot/shown_modules.hpp"

namespace gclust {
namespace {

/// Unless a size is given.
constexpr std::size_t max_trait_rows = 50;
constexpr double preferred_entry_width = 28;
constexpr double preferred_entry_height = 11;
constexpr double min_entry_width = 7.5;
/// The size of an entry that has its q under its r.
constexpr double q_entry_width = 23;
constexpr double q_entry_height = 15;
constexpr double slant = 50;
constexpr std::array<Colour, 2> white_to_purple{0xfbfbfb, 0x54278f};
/// A text trait as a whole has a multiple R, which has no sign.
constexpr ColourScale overall_scale{white_to_purple, 0, 1};

/// A trait, and one of its levels or none.
using Heading = std::pair<Index, std::optional<Index>>;

struct TraitEntry {
    double r;
    double log_q;

    /// Lower is better. Without a q, as for single cells, r decides.
    std::pair<double, double> get_rank() const { return {std::fmin(log_q, 0), -std::abs(r)}; }
};

struct TraitEntries {
    std::map<std::pair<Index, Heading>, TraitEntry> at;
    std::vector<Index> modules;     // the best first
    std::vector<Heading> headings;  // likewise, but a text trait before its levels
    bool has_q = false;
};

template <class Key>
std::vector<Key> sort_keys_by_rank(const std::map<Key, std::pair<double, double>>& ranks) {
    std::vector<Key> keys;
    keys.reserve(ranks.size());
    for (const auto& entry : ranks) keys.push_back(entry.first);
    std::ranges::stable_sort(keys, {}, [&](const Key& key) { return ranks.at(key); });
    return keys;
}

TraitEntries collect_trait_entries(const SampleSheet& sheet, const TraitTests& tests, std::vector<Index> chosen) {
    std::ranges::sort(chosen);
    TraitEntries entries;
    double overall_q = missing;
    for (const TraitTest& test : tests.rows) {
        if (!test.level) overall_q = test.log_q;
        // Of two levels only the second is shown. The first is its mirror image, and its test is the trait's own.
        const Trait& trait = sheet.traits[test.trait];
        const bool is_pair = trait.levels.size() == 2 && trait.is_single_column();
        if (std::isnan(test.association.r) || (is_pair && test.level != (trait.reference == 1U ? 0U : 1U)) ||
            !std::ranges::binary_search(chosen, test.module))
            continue;
        entries.at[{test.module, {test.trait, test.level}}] = {test.association.r, is_pair ? overall_q : test.log_q};
    }
    // Beside tests, the r of a level too rare to test would only mislead.
    const auto is_untested = [](const auto& entry) { return std::isnan(entry.second.log_q); };
    entries.has_q = !std::ranges::all_of(entries.at, is_untested);
    if (entries.has_q) std::erase_if(entries.at, is_untested);
    std::map<Index, std::pair<double, double>> modules;
    std::map<Heading, std::pair<double, double>> headings;
    for (const auto& [place, trait_entry] : entries.at) {
        const auto& [module, heading] = place;
        modules[module] = std::min(modules[module], trait_entry.get_rank());
        headings[heading] = std::min(headings[heading], trait_entry.get_rank());
        if (const auto whole = headings.find({heading.first, {}}); whole != headings.end())
            whole->second = std::min(whole->second, trait_entry.get_rank());
    }
    entries.modules = sort_keys_by_rank(modules);
    entries.headings = sort_keys_by_rank(headings);
    return entries;
}

/// The level of detail that fits in an entry.
enum class Detail { starred_r, short_r, dot, r_and_q };

Detail choose_detail(const Box& trait_entry) {
    if (measure_text_length({.at = {}, .content = "−0.00*", .size = small_font_size}) + 1.5 <= trait_entry.width)
        return Detail::starred_r;
    return measure_text_length({.at = {}, .content = "−.00", .size = min_font_size}) + 0.5 <= trait_entry.width
               ? Detail::short_r
               : Detail::dot;
}

void add_trait_entry(Figure& figure, const Box& box, const TraitEntry& trait_entry, Colour colour, Detail detail,
                     bool has_q) {
    const bool significant = is_significant_q(trait_entry.log_q);
    figure.add_shape(Patch{box.with_margin(-0.25), colour});
    Text number{box.get_centre(), format_r(trait_entry.r), Align::middle,
                horizontal,       small_font_size,         get_contrasting_colour(colour)};
    if (detail == Detail::r_and_q) {
        const Point offset{0, line_pitch / 2};
        figure.add_shape(Text{number.at + offset, format_q(trait_entry.log_q), Align::middle, horizontal, min_font_size,
                              number.colour});
        number.at = number.at - offset;
    }
    if (detail == Detail::starred_r || detail == Detail::r_and_q) {
        if (significant) number.content += '*';
        figure.add_shape(number);
    } else if (detail == Detail::short_r && (significant || !has_q)) {
        // ".45", and "1" for 1.00.
        const std::size_t units = number.content.find('.') - 1;
        number.content =
            number.content[units] == '0' ? number.content.erase(units, 1) : number.content.substr(0, units + 1);
        number.size = min_font_size;
        figure.add_shape(number);
    } else if (significant) {
        figure.add_shape(Dot{box.get_centre(), 1.2, number.colour});
    }
}

bool is_overall(const SampleSheet& sheet, const Heading& heading) {
    const Trait& trait = sheet.traits[heading.first];
    if (trait.kind == TraitKind::interaction)
        return std::ranges::any_of(trait.parts, [](const Trait& part) { return part.levels.size() > 2; });
    return trait.is_text() && !heading.second;
}

std::string format_heading(const SampleSheet& sheet, const Heading& heading) {
    const Trait& trait = sheet.traits[heading.first];
    const std::string label = format_trait_label(trait, heading.second);
    if (heading.second) return trait.reference ? label + " vs " + trait.levels[*trait.reference] : label;
    if (trait.kind == TraitKind::survival) return label + " (hazard)";
    if (is_overall(sheet, heading)) return label + " (overall)";
    const bool has_groups =
        heading.first + 1 < sheet.traits.size() && sheet.traits[heading.first + 1].kind == TraitKind::groups;
    return has_groups ? label + " (trend)" : label;
}

void add_headings(Canvas& canvas, const SampleSheet& sheet, const std::vector<Heading>& columns) {
    const double width = canvas.area.width / static_cast<double>(columns.size());
    const bool is_slanted = width * -make_unit_vector(slant).y >= line_pitch;
    for (Index i = 0; i < columns.size(); ++i) {
        const bool overall = is_overall(sheet, columns[i]);
        const std::string name = format_heading(sheet, columns[i]);
        const Point at{(i + 0.5) * width, canvas.area.get_bottom() + 4};
        // A slanted heading may not reach far to the left of the rows' names.
        const double room = is_slanted ? (at.x + canvas.get_side_label_length()) / make_unit_vector(slant).x : missing;
        canvas.figure.add_shape(truncate_text(
            {at, name, Align::end, is_slanted ? slant : upwards, small_font_size, colours::foreground, overall},
            std::fmin(room, canvas.get_end_label_length())));
    }
}

void draw_traits(Canvas& canvas, const ModuleView& view, const SampleSheet& sheet, const TraitEntries& entries,
                 std::vector<Index> rows, std::size_t most, bool shows_q) {
    const Box& box = canvas.area;
    const std::size_t fitting_rows =
        count_fitting_rows(shows_q ? box.height * line_pitch / (q_entry_height - 1) : box.height);
    const auto best = std::span(entries.modules).first(std::min({entries.modules.size(), most, fitting_rows}));
    std::erase_if(rows, [&](Index module) { return std::ranges::find(best, module) == best.end(); });
    std::vector<Heading> columns = entries.headings;
    columns.resize(
        std::min(columns.size(), static_cast<std::size_t>(box.width / (shows_q ? q_entry_width : min_entry_width))));
    std::ranges::sort(columns);

    const double width = box.width / static_cast<double>(columns.size()),
                 height = box.height / static_cast<double>(rows.size());
    const Detail detail = shows_q ? Detail::r_and_q : choose_detail({0, 0, width, height});
    const ColourScale scale = make_diverging_scale(1);
    bool has_gaps = false;
    for (Index row = 0; row < rows.size(); ++row) {
        for (Index column = 0; column < columns.size(); ++column) {
            const auto found = entries.at.find({rows[row], columns[column]});
            has_gaps = has_gaps || found == entries.at.end();
            const Box place{column * width, row * height, width, height};
            if (found == entries.at.end()) {
                canvas.figure.add_shape(Patch{place.with_margin(-0.25), colours::absent});
                continue;
            }
            const TraitEntry& trait_entry = found->second;
            add_trait_entry(canvas.figure, place, trait_entry,
                            (is_overall(sheet, columns[column]) ? overall_scale : scale)(trait_entry.r), detail,
                            entries.has_q);
        }
    }
    canvas.figure.add_shape(make_outline(box, colours::rule));
    const std::vector<Colour> fills = get_adjacent_colours(view, rows);
    for (Index row = 0; row < rows.size(); ++row) {
        const Box strip{-strip_width - 2, row * height, strip_width, height};
        add_swatch(canvas.figure, strip.with_margin(-0.25), fills[row]);
        canvas.figure.add_shape(truncate_text(
            {{strip.left - 3, strip.get_centre().y}, view.names[rows[row]], Align::end, horizontal, small_font_size},
            canvas.get_side_label_length()));
    }
    add_side_title(canvas, "Module");
    add_headings(canvas, sheet, columns);

    canvas.bars = {{sheet.covariates.empty() ? "r" : "Partial r", scale}};
    const std::array marks{"A star marks", "It is printed where", "A dot marks", "Under it is its q, and a star marks"};
    canvas.notes = {"Each eigengene's correlation with each trait.",
                    entries.has_q ? fmt::format("{} q ≤ {}.", marks.at(static_cast<std::size_t>(detail)), significant_q)
                                  : "These are effects only, without tests."};
    if (std::ranges::any_of(columns, [&](const Heading& heading) { return is_overall(sheet, heading); })) {
        canvas.bars.push_back({"Overall R", overall_scale});
        canvas.notes.emplace_back("An overall column compares all of a trait's levels at once.");
    }
    if (has_gaps) canvas.legend = {{"not tested", colours::absent}};
    const char* const chosen_by = entries.has_q ? "lowest q" : "largest r";
    if (rows.size() < entries.modules.size())
        canvas.notes.push_back(
            fmt::format("The {} of {} modules with the {}.", rows.size(), entries.modules.size(), chosen_by));
    if (columns.size() < entries.headings.size())
        canvas.notes.push_back(fmt::format("The {} of {} traits and levels with the {}.", columns.size(),
                                           entries.headings.size(), chosen_by));
}

}  // namespace

Figure plot_traits(const ModuleView& view, const SampleSheet& sheet, const TraitTests& tests,
                   const ModuleFigureOptions& options) {
    const std::string title = "Modules against traits";
    const std::vector<Index> order = get_ordered_modules(view, options);
    const TraitEntries entries = collect_trait_entries(sheet, tests, order);
    if (entries.at.empty())
        return compose_notice(options.style, title,
                              order.empty() ? "There are no modules to test." : "No trait could be tested.");
    const std::size_t rows =
        options.style.height ? entries.modules.size() : std::min(max_trait_rows, entries.modules.size());
    const bool shows_q = options.shows_q && entries.has_q;
    const Area natural{preferred_entry_width * static_cast<double>(entries.headings.size()),
                       (shows_q ? q_entry_height : preferred_entry_height) * static_cast<double>(rows),
                       Proportions::rows};
    return compose_figure(options.style, title, natural,
                          [&](Canvas& canvas) { draw_traits(canvas, view, sheet, entries, order, rows, shows_q); });
}

}  // namespace gclust
