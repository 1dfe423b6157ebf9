#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <set>
#include <utility>

#include "report/get_names.hpp"
#include "report/page_data.hpp"

namespace gclust::page {
namespace {

/// This many decimals of its logarithm give as many digits of a q.
constexpr int log_q_decimals = 8;

constexpr std::array trait_kind_names{"column", "groups", "interaction", "survival"};

/// Whether the tests of both levels repeat that of the whole trait.
bool is_binary(const Trait& trait) { return trait.levels.size() == 2 && !trait.reference; }

Json make_empty_lists(std::size_t count) { return std::vector<Json>(count, Json::array()); }

bool has_too_many_levels(const ModuleView& view, const Trait& trait) {
    return view.model.is_reduced && trait.levels.size() > max_cell_trait_levels;
}

}  // namespace

std::vector<Trait> list_sheet_columns(const ModuleView& view, const SampleSheet& sheet) {
    std::vector<Trait> columns = sheet.traits;
    const auto add_column = [&](const Trait& column) {
        if (!std::ranges::contains(columns, column.name, &Trait::name)) columns.push_back(column);
    };
    std::ranges::for_each(sheet.covariates, add_column);
    if (sheet.unit && !view.model.has_replicates) add_column(*sheet.unit);
    return columns;
}

Json describe_sheet(const ModuleView& view, const SampleSheet& sheet, const TraitTests& tests) {
    Json skipped = Json::array();
    for (const auto& [name, reason] : tests.skipped)
        skipped.push_back(fmt::format("{} {}", name, describe_skip_reason(reason)));
    for (const Trait& covariate : sheet.covariates) skipped.push_back(covariate.name + " is a covariate");
    if (sheet.unit) skipped.push_back(sheet.unit->name + " is the unit");
    Json traits = Json::array();
    for (const Trait& trait : list_sheet_columns(view, sheet)) {
        Trait shown{trait.name, {}};
        if (!view.model.is_reduced) {
            shown = trait;
        } else if (!has_too_many_levels(view, trait)) {
            shown = {trait.name, gather_elements(trait.values, view.shown), trait.levels};
            std::ranges::transform(shown.values, shown.values.begin(), round_to_float_digits);
        }
        Json& entry = traits.emplace_back(Json{{"name", shown.name},
                                               {"kind", trait_kind_names.at(std::to_underlying(trait.kind))},
                                               {"isText", trait.is_text()},
                                               {"isBinary", is_binary(trait)},
                                               {"levels", shown.levels},
                                               {"values", shown.values}});
        if (trait.reference) entry["reference"] = *trait.reference;
    }
    return {{"traits", std::move(traits)},
            {"covariates", get_names(sheet.covariates)},
            {"skipped", std::move(skipped)},
            {"unit", sheet.unit ? sheet.unit->name : ""}};
}

Json list_enriched_sets(const MatchedSets& sets, const Partition& partition) {
    Json lists = make_empty_lists(partition.module_count());
    std::set<std::pair<Index, Index>> non_redundant;
    for (const Enrichment& found : enrich(sets, partition, {.max_q = significant_q, .non_redundant = true}).rows)
        non_redundant.emplace(found.module, found.set);
    for (const Enrichment& found : enrich(sets, partition, {.max_q = significant_q}).rows) {
        Json& hit =
            lists[found.module - 1].emplace_back(Json{{"set", found.set},
                                                      {"overlap", found.overlap},
                                                      {"fold", round_to_float_digits(found.fold)},
                                                      {"logQ", round_to_decimals(found.log_q, log_q_decimals)}});
        if (!non_redundant.contains({found.module, found.set})) hit["isRedundant"] = true;
    }
    return lists;
}

Json list_trait_tests(const ModuleView& view, const SampleSheet& sheet, const TraitTests& tests, Index modules) {
    std::vector<TraitTest> rows;
    for (const TraitTest& test : tests.rows) {
        if (test.level && has_too_many_levels(view, sheet.traits[test.trait])) continue;
        if (!test.level || !is_binary(sheet.traits[test.trait])) {
            rows.push_back(test);
        } else if (test.association.r > 0) {
            // Both levels repeat the test of the whole trait, which takes the name of the one where the module is high.
            rows.back().level = test.level;
            rows.back().level_n = test.level_n;
        }
    }
    // Without a unit, cells have effects and no p.
    const bool has_p = view.model.has_replicates || sheet.unit;
    const auto get_rank = [&](const TraitTest& test) {
        return has_p ? test.association.log_p : -std::abs(test.association.r);
    };
    std::erase_if(rows, [&](const TraitTest& test) { return std::isnan(get_rank(test)); });
    std::ranges::stable_sort(rows, {}, get_rank);
    Json lists = make_empty_lists(modules);
    for (const TraitTest& test : rows) {
        Json hit{{"trait", test.trait},
                 {"n", test.association.n},
                 {"r", round_to_float_digits(test.association.r)},
                 {"logQ", round_to_decimals(test.log_q, log_q_decimals)}};
        if (sheet.traits[test.trait].kind == TraitKind::survival)
            hit["hazardRatio"] = round_to_float_digits(std::exp(test.association.effect));
        if (test.level) hit.update({{"level", *test.level}, {"levelN", test.level_n}});
        lists[test.module - 1].push_back(std::move(hit));
    }
    return lists;
}

std::string pack_sets(const MatchedSets& sets, const Graph& graph) {
    // Delta-encoded member indices compress far better than the indices.
    std::vector<std::string> steps(sets.sets.size());
    std::vector<Index> last(sets.sets.size());
    Json copies = Json::object();
    for (Index gene = 0; gene < sets.sets_of_gene.size(); ++gene) {
        if (std::isnan(graph.layout.genes[gene].x) || !sets.in_background[gene]) continue;
        if (sets.first_copy[gene] != gene) copies[std::to_string(gene)] = sets.first_copy[gene];
        for (Index set : sets.sets_of_gene[gene]) {
            if (!steps[set].empty()) steps[set] += ' ';
            steps[set] += std::to_string(gene - std::exchange(last[set], gene));
        }
    }
    Json list = Json::array();
    for (std::size_t i = 0; i < steps.size(); ++i) {
        const MatchedSets::Set& set = sets.sets[i];
        list.push_back({{"name", set.name}, {"description", set.description}, {"size", set.size}, {"steps", steps[i]}});
    }
    return pack_json({{"sets", std::move(list)}, {"firstCopy", std::move(copies)}});
}

}  // namespace gclust::page
