#include "annotate/keyword_rows.hpp"

#include <cmath>
#include <optional>
#include <set>

#include "annotate/levels.hpp"

namespace gclust {
namespace {

/// The indices among the keywords of a trait as a whole and of each of its levels.
struct TraitKeywords {
    std::optional<std::size_t> whole;
    std::vector<std::optional<std::size_t>> levels;
};

TraitKeywords add_keywords(const Trait& trait, std::vector<Keyword>& keywords) {
    if (!trait.is_single_column()) return {};
    std::vector<double> known = trait.values;
    std::erase_if(known, [](double value) { return std::isnan(value); });
    const auto add_keyword = [&](double value) -> std::optional<std::size_t> {
        if (!is_keyword(trait, value)) return {};
        keywords.push_back({&trait, value});
        return keywords.size() - 1;
    };
    // Both sides of a trait with two values score alike, and one of them is frequent enough.
    const std::set<double> distinct(known.begin(), known.end());
    TraitKeywords added;
    if (distinct.size() == 2) added.whole = add_keyword(*distinct.begin());
    if (distinct.size() == 2 && !added.whole) added.whole = add_keyword(*distinct.rbegin());
    for (Index level = 0; level < trait.levels.size(); ++level)
        added.levels.push_back(added.whole || trait.reference ? added.whole : add_keyword(level));
    return added;
}

}  // namespace

void add_keyword_scores(std::vector<TraitTest>& rows, const ModuleGenes& genes, const SampleSheet& sheet,
                        const TraitOptions& options) {
    std::vector<Keyword> keywords;
    std::vector<TraitKeywords> of_trait(sheet.traits.size());
    for (const TraitTest& row : rows) {
        if (row.module == 1 && !row.level) of_trait[row.trait] = add_keywords(sheet.traits[row.trait], keywords);
    }
    const KeywordScores scores = score_keywords(genes.profiles, genes.partition, keywords,
                                                {sheet.covariates.empty() ? options.permutations : 0, options.seed});
    for (TraitTest& row : rows) {
        const std::optional<std::size_t> keyword =
            row.level ? of_trait[row.trait].levels[*row.level] : of_trait[row.trait].whole;
        if (!keyword) continue;
        row.score = scores.score(row.module - 1, *keyword);
        if (!std::isnan(row.association.log_p)) row.score_p = scores.p(row.module - 1, *keyword);
    }
}

}  // namespace gclust
