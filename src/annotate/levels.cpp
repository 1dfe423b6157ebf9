#include "annotate/levels.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <ranges>
#include <string_view>

#include "core/fields.hpp"

namespace gclust {
namespace {

/// This many distinct values are few at any sample size. In a large table, up to the square root of its size are.
constexpr double few_value_count = 12;
constexpr std::size_t max_few_value_count = 100;
/// The fraction of the samples of a few-valued trait that may have a value of their own.
constexpr double max_singleton_fraction = 0.2;

struct NumberedLabel {
    std::string_view prefix;
    std::string_view suffix;
    std::optional<double> number;
};

NumberedLabel split_numbered_label(std::string_view label) {
    if (const std::optional<double> number = parse_number(label)) return {"", "", number};
    constexpr std::string_view digits = "0123456789";
    const std::size_t begin = label.find_first_of(digits);
    if (begin == std::string_view::npos) return {};
    const std::size_t end = label.find_last_of(digits) + 1;
    return {label.substr(0, begin), label.substr(end), parse_number(label.substr(begin, end - begin))};
}

bool is_evenly_spaced(const std::vector<double>& sorted) {
    constexpr double relative_tolerance = 1e-6;
    return std::ranges::all_of(sorted | std::views::pairwise_transform(std::minus()), [&](double step) {
        return std::abs(step / (sorted[0] - sorted[1]) - 1) < relative_tolerance;
    });
}

}  // namespace

std::optional<std::vector<double>> parse_level_numbers(std::span<const std::string> levels) {
    std::vector<double> numbers;
    const NumberedLabel first = levels.empty() ? NumberedLabel() : split_numbered_label(levels.front());
    for (const std::string& level : levels) {
        const NumberedLabel label = split_numbered_label(level);
        if (!label.number || label.prefix != first.prefix || label.suffix != first.suffix) return {};
        numbers.push_back(*label.number);
    }
    return numbers;
}

Trait convert_numbers_to_labels(const Trait& numbers) {
    std::map<double, double> level_indices;
    for (const double value : numbers.values) {
        if (!std::isnan(value)) level_indices.try_emplace(value);
    }
    Trait labels{numbers.name, numbers.values};
    for (auto& [value, index] : level_indices) {
        index = static_cast<double>(labels.levels.size());
        labels.levels.push_back(fmt::format("{}", value));
    }
    for (double& value : labels.values) value = std::isnan(value) ? value : level_indices[value];
    return labels;
}

bool is_few_valued(const Trait& trait) {
    if (trait.is_text() || !trait.is_single_column()) return false;
    std::map<double, std::size_t> counts;
    double sample_count = 0;
    for (const double value : trait.values) {
        if (std::isnan(value)) continue;
        ++counts[value];
        ++sample_count;
        if (counts.size() > max_few_value_count) return false;
    }
    // Between two values, the trend is the test of the groups.
    if (counts.size() < 3) return false;
    const auto singleton_count = static_cast<double>(std::ranges::count(counts | std::views::values, 1U));
    if (static_cast<double>(counts.size()) <= std::max(few_value_count, std::sqrt(sample_count)))
        return singleton_count <= max_singleton_fraction * sample_count;
    // A long time course with replicates.
    return singleton_count == 0 && is_evenly_spaced(std::ranges::to<std::vector>(counts | std::views::keys));
}

std::string format_trait_label(const Trait& trait, std::optional<Index> level) {
    return level ? trait.name + ": " + trait.levels[*level] : trait.name;
}

Trait make_indicator(const Trait& trait, Index level) {
    Trait marked{format_trait_label(trait, level), trait.values};
    for (double& value : marked.values) {
        if (!std::isnan(value)) value = value == level ? 1 : 0;
    }
    return marked;
}

std::map<double, std::size_t> count_values(const Trait& trait, std::span<const Index> samples) {
    std::map<double, std::size_t> counts;
    for (Index sample : samples) ++counts[trait.values[sample]];
    return counts;
}

bool is_identifier(const Trait& trait, std::span<const Index> samples) {
    std::vector<Index> sizes(trait.levels.size());
    for (Index sample : samples) ++sizes[static_cast<Index>(trait.values[sample])];
    return 2 * std::ranges::count(sizes, 1) > std::ssize(samples);
}

bool is_comparable(std::size_t level_size, std::size_t all) {
    return std::min(level_size, all - level_size) >= min_level_size;
}

std::size_t choose_min_level_size(std::span<const Index> level_sizes) {
    const std::size_t pair_count = std::ranges::count(level_sizes, 2U);
    const std::size_t sample_count = std::ranges::fold_left(level_sizes, std::size_t{0}, std::plus());
    return pair_count >= min_level_size && 2 * pair_count > sample_count / 2 ? 2 : min_level_size;
}

std::vector<Index> drop_rare_levels(const Trait& trait, std::vector<Index> samples) {
    const std::map<double, std::size_t> counts = count_values(trait, samples);
    if (!trait.is_text() && counts.size() > 2) return samples;
    const std::size_t min_size =
        choose_min_level_size(std::ranges::to<std::vector<Index>>(counts | std::views::values));
    std::erase_if(samples, [&](Index sample) { return counts.at(trait.values[sample]) < min_size; });
    return samples;
}

bool is_keyword(const Trait& trait, double value) {
    const auto known = std::ranges::count_if(trait.values, [](double other) { return !std::isnan(other); });
    const auto level_size = std::ranges::count(trait.values, value);
    return 10 * level_size >= known && is_comparable(level_size, known);
}

}  // namespace gclust
