#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <iterator>
#include <ranges>
#include <utility>

#include "annotate/followed_traits.hpp"
#include "annotate/module_families.hpp"
#include "plot/shown_modules.hpp"
#include "report/page_data.hpp"

namespace gclust::page {
namespace {

/// A profile is about 200 pixels wide.
constexpr std::size_t max_profile_levels = 40;
/// A number with more distinct values is drawn in this many intervals of equal counts.
constexpr std::size_t profile_interval_count = 8;

struct Family {
    Index number;
    std::vector<Index> modules = {};  // largest first
    std::vector<Index> genes = {};
};

struct ProfileGroup {
    std::string label;
    std::vector<Index> observations = {};
};

/// Returns the families by descending gene count.
std::vector<Family> list_families(const ModuleView& view, bool is_signed) {
    const std::vector<Index> numbers = get_families(view, is_signed);
    std::vector<Index> modules = make_index_range(view.members.size());
    modules.erase(modules.begin());
    std::ranges::stable_sort(modules, std::greater(), [&](Index module) { return view.members[module].size(); });
    std::vector<Family> families;
    for (Index module : modules) {
        auto family = std::ranges::find(families, numbers[module], &Family::number);
        if (family == families.end()) family = families.insert(family, Family{numbers[module]});
        family->modules.push_back(module);
        family->genes.insert(family->genes.end(), view.members[module].begin(), view.members[module].end());
    }
    std::ranges::sort(families, {},
                      [](const Family& family) { return std::pair(-std::ssize(family.genes), family.number); });
    return families;
}

/// Writes to `profile` the mean of the family's eigengenes, weighted by module size, in standard deviations. An
/// eigengene that is anticorrelated with those of the larger modules is negated.
void average_eigengenes(const ModuleView& view, const Family& family, std::span<double> profile) {
    std::ranges::fill(profile, missing);
    for (Index module : family.modules) {
        const auto pairs = std::views::zip(profile, view.scores.eigengenes.values.get_row(module - 1));
        double agreement = 0;
        for (const auto [sum, value] : pairs) agreement += std::isnan(sum * value) ? 0 : sum * value;
        const double weight = std::copysign(static_cast<double>(view.members[module].size()), agreement);
        for (auto [sum, value] : pairs) {
            if (!std::isnan(value)) sum = (std::isnan(sum) ? 0 : sum) + weight * value;
        }
    }
    double sum_of_squares = 0, count = 0;
    for (double value : profile) {
        if (std::isnan(value)) continue;
        sum_of_squares += value * value;
        ++count;
    }
    for (double& value : profile) value *= std::sqrt((count - 1) / sum_of_squares);
}

/// Groups the observations that have a value of `column`: by level, by number, or in intervals.
std::vector<ProfileGroup> group_observations(const Trait& column) {
    const auto get_value = [&](Index observation) { return column.values[observation]; };
    std::vector<Index> order = make_index_range(column.values.size());
    std::erase_if(order, [&](Index observation) { return std::isnan(get_value(observation)); });
    std::ranges::stable_sort(order, {}, get_value);
    auto ties = order | std::views::chunk_by([&](Index a, Index b) { return get_value(a) == get_value(b); });
    const bool has_intervals = !column.is_text() && std::cmp_greater(std::ranges::distance(ties), category_count);
    const std::size_t min_size =
        has_intervals ? (order.size() + profile_interval_count - 1) / profile_interval_count : 1;
    std::vector<ProfileGroup> groups;
    for (const auto& tied : ties) {
        if (groups.empty() || groups.back().observations.size() >= min_size) groups.emplace_back();
        std::ranges::copy(tied, std::back_inserter(groups.back().observations));
    }
    for (auto& [label, observations] : groups) {
        const double low = get_value(observations.front()), high = get_value(observations.back());
        label = column.is_text() ? column.levels[static_cast<std::size_t>(low)]
                : low == high    ? fmt::format("{:g}", low)
                                 : fmt::format("{:.5g} to {:.5g}", low, high);
    }
    return groups;
}

Json describe_profile_groups(const Trait& column, std::span<const double> profile, bool lists_observations) {
    Json groups = Json::array();
    for (auto& [label, observations] : group_observations(column)) {
        std::erase_if(observations, [&](Index observation) { return std::isnan(profile[observation]); });
        if (observations.empty()) continue;
        double sum = 0;
        for (Index observation : observations) sum += profile[observation];
        groups.push_back({{"label", label},
                          {"mean", round_to_decimals(sum / static_cast<double>(observations.size()), 2)},
                          {"samples", lists_observations ? Json(observations) : Json::array()}});
    }
    return groups;
}

bool is_drawable(const Trait& column) {
    return column.is_single_column() && column.levels.size() <= max_profile_levels;
}

/// Returns the most significant test of a drawable trait with the family in `row`, or null.
const TraitTest* find_best_profile_test(const SampleSheet& sheet, const TraitTests& tests, Index row) {
    const TraitTest* best = nullptr;
    for (const TraitTest& test : tests.rows) {
        if (test.module != row + 1 || test.level || std::isnan(test.association.r)) continue;
        if (is_drawable(sheet.traits[test.trait]) &&
            (best == nullptr || get_association_rank(test.association) < get_association_rank(best->association)))
            best = &test;
    }
    return best;
}

}  // namespace

Json describe_families(const ModuleView& view, const ReportContents& contents, bool is_signed) {
    if (view.expression == nullptr || view.get_module_count() == 0) return Json::array();
    const std::vector<Family> families = list_families(view, is_signed);
    ModuleScores scores{.technical_traits = view.scores.technical_traits};
    Matrix& profiles = scores.eigengenes.values =
        Matrix(families.size(), view.scores.eigengenes.values.get_column_count());
    Partition partition{std::vector<Index>(view.modules.genes.size())};
    for (Index row = 0; row < families.size(); ++row) {
        average_eigengenes(view, families[row], profiles.get_row(row));
        for (Index gene : families[row].genes) partition.module[gene] = row + 1;
    }

    const SampleSheet no_sheet{};
    const SampleSheet& sheet = contents.sheet != nullptr ? *contents.sheet : no_sheet;
    const std::vector<FollowedTrait> followed = find_followed_traits(scores, &sheet);
    const TraitTests tests = test_traits(profiles, sheet, {.are_cells = !view.model.has_replicates});
    const Json sets = contents.sets != nullptr ? list_enriched_sets(*contents.sets, partition) : Json();
    std::vector<Trait> columns = list_sheet_columns(view, sheet);
    std::ranges::copy(scores.technical_traits, std::back_inserter(columns));

    Json list = Json::array();
    for (Index row = 0; row < families.size(); ++row) {
        Json entry{
            {"name", std::to_string(families[row].number)}, {"values", Json::array()}, {"groups", Json::array()}};
        for (Index module : families[row].modules) entry["modules"].push_back(module - 1);
        if (!sets.is_null() && !sets[row].empty()) entry["bestSet"] = sets[row][0];
        if (!view.model.is_reduced) {
            for (double value : profiles.get_row(row)) entry["values"].push_back(round_to_decimals(value, 2));
        }
        const auto add_profile = [&](const Trait& column, double log_q) {
            entry["profile"] = {{"column", column.name}, {"logQ", log_q}};
            entry["groups"] = describe_profile_groups(column, profiles.get_row(row), !view.model.is_reduced);
        };
        const std::string& follows = followed[row + 1].name;
        if (!follows.empty()) entry["follows"] = follows;
        if (const auto column = std::ranges::find(columns, follows, &Trait::name);
            column != columns.end() && is_drawable(*column)) {
            add_profile(*column, missing);
        } else if (const TraitTest* best = find_best_profile_test(sheet, tests, row)) {
            add_profile(sheet.traits[best->trait], best->log_q);
            if (!sheet.traits[best->trait].is_text()) entry["profile"]["r"] = round_to_decimals(best->association.r, 2);
        }
        list.push_back(std::move(entry));
    }
    return list;
}

}  // namespace gclust::page
