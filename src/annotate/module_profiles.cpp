#include "annotate/module_profiles.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <ranges>
#include <tuple>
#include <utility>

#include "annotate/derived_traits.hpp"
#include "annotate/levels.hpp"
#include "annotate/trait_plan.hpp"
#include "core/vectors.hpp"
#include "gclust/core/error.hpp"

namespace gclust {
namespace {

/// More lines than this in one panel cannot be followed, so such a series must be asked for.
constexpr std::size_t max_chosen_series = 4;
/// A grouping of more levels is one of subjects, not of conditions.
constexpr std::size_t max_chosen_levels = 30;

Trait convert_to_grouping(const Trait& trait) {
    return is_binary_number(trait) ? convert_numbers_to_labels(trait) : trait;
}

/// The axis is the continuous column, else the one of numbers, else the one with more levels.
ProfileDesign order_design_columns(Trait first, Trait second, Index tested_trait) {
    const auto get_axis_priority = [](const Trait& trait) {
        return std::tuple(!trait.is_text(), trait.kind == TraitKind::groups, trait.levels.size());
    };
    if (get_axis_priority(second) > get_axis_priority(first)) std::swap(first, second);
    if (!second.is_text()) {
        throw DataError(fmt::format("profiles need one of {} and {} to have levels; name it with ‹categorical›",
                                    first.name, second.name));
    }
    return {std::move(first), std::move(second), tested_trait};
}

/// By trait, the sum over the modules of -log p, or without any p that of r^2; NaN for a trait that was not tested.
std::vector<double> sum_trait_evidence(const SampleSheet& sheet, const TraitTests& tests) {
    const bool has_p = std::ranges::any_of(tests.rows, [](const TraitTest& test) { return !std::isnan(test.log_q); });
    std::vector<double> sums(sheet.traits.size(), missing);
    for (const TraitTest& test : tests.rows) {
        const double evidence = has_p ? -test.association.log_p : test.association.r * test.association.r;
        if (!test.level && !std::isnan(evidence)) sums[test.trait] = std::fmax(sums[test.trait], 0) + evidence;
    }
    return sums;
}

bool are_crossed(const Trait& first, const Trait& second) {
    const Trait combined = make_interaction(first, second);
    return !has_empty_combination(combined, find_complete_samples(combined.values.size(), {}, &combined));
}

}  // namespace

ProfileDesign make_named_design(const SampleSheet& sheet) {
    std::vector<Index> columns;
    for (Index index = 0; index < sheet.traits.size(); ++index) {
        const Trait& trait = sheet.traits[index];
        if (trait.kind == TraitKind::interaction)
            return order_design_columns(trait.parts.at(0), trait.parts.at(1), index);
        if (trait.kind == TraitKind::survival)
            throw DataError(fmt::format("{} are censored times; draw them with ‹figure› survival", trait.name));
        if (trait.kind == TraitKind::groups && !columns.empty()) columns.pop_back();
        columns.push_back(index);
    }
    const Trait first = convert_to_grouping(sheet.traits[columns.at(0)]);
    if (columns.size() == 1) return {first, {}, columns[0]};
    ProfileDesign design = order_design_columns(first, convert_to_grouping(sheet.traits[columns[1]]), columns[0]);
    if (design.axis.name != first.name) design.tested_trait = columns[1];
    return design;
}

std::optional<ProfileDesign> choose_profile_design(const SampleSheet& sheet, const TraitTests& tests) {
    const std::vector<double> evidence = sum_trait_evidence(sheet, tests);
    std::vector<Index> candidates = make_index_range(sheet.traits.size());
    std::erase_if(candidates, [&](Index index) {
        const Trait& trait = sheet.traits[index];
        return std::isnan(evidence[index]) || !trait.is_single_column() || trait.levels.size() > max_chosen_levels ||
               !(trait.is_text() || is_binary_number(trait));
    });
    for (Index index = 0; index < sheet.traits.size(); ++index) {
        const Trait& trait = sheet.traits[index];
        if (trait.kind != TraitKind::interaction || !trait.is_text()) continue;
        ProfileDesign design = order_design_columns(trait.parts.at(0), trait.parts.at(1), index);
        if (design.axis.levels.size() <= max_chosen_levels && design.series &&
            design.series->levels.size() <= max_chosen_series)
            return design;
    }
    if (candidates.empty()) return {};
    std::ranges::stable_sort(candidates, std::greater(), [&](Index index) { return evidence[index]; });
    ProfileDesign design{convert_to_grouping(sheet.traits[candidates.front()]), {}, candidates.front()};
    if (design.axis.kind != TraitKind::groups) return design;
    for (const Index index : candidates | std::views::drop(1)) {
        Trait series = convert_to_grouping(sheet.traits[index]);
        const std::size_t max_size = design.series ? design.series->levels.size() - 1 : max_chosen_series;
        if (series.levels.size() <= max_size && are_crossed(design.axis, series)) design.series = std::move(series);
    }
    return design;
}

std::vector<Replicate> collect_replicates(std::span<const double> scores, const Trait& first, const Trait* second,
                                          const std::optional<Trait>& unit) {
    std::vector<Index> samples = make_index_range(scores.size());
    std::erase_if(samples, [&](Index sample) { return std::isnan(scores[sample]); });
    std::vector<double> standard;
    standard.reserve(samples.size());
    for (const Index sample : samples) standard.push_back(scores[sample]);
    if (samples.empty() || !(standardise_vector(standard) > 0)) return {};
    const double scale = std::sqrt(static_cast<double>(samples.size()) - 1);
    std::vector<Replicate> replicates;
    std::map<std::array<double, 3>, std::pair<double, double>> unit_sums;  // the sum and the count
    for (const auto& [sample, score] : std::views::zip(samples, standard)) {
        const Replicate replicate{first.values[sample], second != nullptr ? second->values[sample] : 0, scale * score};
        if (std::isnan(replicate.first + replicate.second + (unit ? unit->values[sample] : 0))) continue;
        if (!unit) {
            replicates.push_back(replicate);
            continue;
        }
        auto& [sum, count] = unit_sums[{replicate.first, replicate.second, unit->values[sample]}];
        sum += replicate.score;
        ++count;
    }
    for (const auto& [key, sums] : unit_sums) replicates.push_back({key[0], key[1], sums.first / sums.second});
    return replicates;
}

}  // namespace gclust
