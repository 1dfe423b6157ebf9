#include "annotate/derived_traits.hpp"

#include <fmt/format.h>

#include <cmath>
#include <ranges>
#include <set>

#include "annotate/levels.hpp"
#include "gclust/core/error.hpp"

namespace gclust {
namespace {

/// A level for each pair of levels that occurs, such as "wt:15".
Trait combine_levels(const Trait& first, const Trait& second) {
    const std::size_t width = second.levels.size();
    Trait codes{"", first.values};
    for (auto&& [code, other] : std::views::zip(codes.values, second.values))
        code = code * static_cast<double>(width) + other;
    Trait combined = convert_numbers_to_labels(codes);
    for (const auto& [level, row, column] : std::views::zip(combined.values, first.values, second.values)) {
        if (std::isnan(level)) continue;
        combined.levels[static_cast<Index>(level)] =
            first.levels[static_cast<Index>(row)] + ':' + second.levels[static_cast<Index>(column)];
    }
    return combined;
}

void propagate_missing_values(const Trait& source, Trait& target) {
    for (auto&& [given, value] : std::views::zip(source.values, target.values)) {
        if (std::isnan(given)) value = missing;
    }
}

}  // namespace

bool is_binary_number(const Trait& trait) {
    std::set<double> distinct;
    for (const double value : trait.values) {
        if (!std::isnan(value) && distinct.size() <= 2) distinct.insert(value);
    }
    return !trait.is_text() && distinct.size() == 2;
}

Trait make_interaction(Trait first, Trait second) {
    Trait interaction = first.is_text() && second.is_text() ? combine_levels(first, second)
                                                            : Trait{"", (first.is_text() ? second : first).values};
    interaction.name = first.name + ':' + second.name;
    interaction.kind = TraitKind::interaction;
    interaction.parts = {std::move(first), std::move(second)};
    for (const Trait& part : interaction.parts) propagate_missing_values(part, interaction);
    return interaction;
}

Trait make_survival(Trait times, Trait events) {
    for (const double time : times.values) {
        if (time < 0) {
            throw DataError(fmt::format(
                "survival times must not be negative, got {} in {}; correct it, or declare it with ‹missing›", time,
                times.name));
        }
    }
    propagate_missing_values(events, times);
    times.name += ',' + events.name;
    times.kind = TraitKind::survival;
    times.parts = {std::move(events)};
    return times;
}

}  // namespace gclust
