#include "annotate/followed_traits.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "gclust/annotate/linear_model.hpp"

namespace gclust {
namespace {

constexpr double min_followed_r_squared = 0.5;
/// A column of combined conditions always explains a little more than the one factor that drives a module. A simpler
/// trait is preferred if it reaches this fraction of the highest R^2.
constexpr double min_relative_r_squared = 0.9;
/// Among few samples, one of many columns explains half of anything. This is the level before Bonferroni's correction.
constexpr double max_followed_p = 0.05;

struct TraitFit {
    const Trait* trait;
    double term_count;
    double r_squared;
};

std::vector<const Trait*> list_candidate_traits(const ModuleScores& scores, const SampleSheet* sheet) {
    std::vector<const Trait*> traits;
    const auto add_trait = [&](const Trait& trait) {
        if (trait.is_single_column() && find_skip_reason(trait, {}) == SkipReason::none) traits.push_back(&trait);
    };
    if (sheet != nullptr) {
        std::ranges::for_each(sheet->traits, add_trait);
        std::ranges::for_each(sheet->covariates, add_trait);
        if (sheet->unit) add_trait(*sheet->unit);
    }
    std::ranges::for_each(scores.technical_traits, add_trait);
    return traits;
}

FollowedTrait choose_simplest_fit(std::vector<TraitFit> fits) {
    if (fits.empty()) return {};
    const double highest = std::ranges::max(fits, {}, &TraitFit::r_squared).r_squared;
    std::erase_if(fits, [&](const TraitFit& fit) { return fit.r_squared < min_relative_r_squared * highest; });
    const TraitFit best =
        std::ranges::min(fits, {}, [](const TraitFit& fit) { return std::tuple(fit.term_count, -fit.r_squared); });
    return {best.trait->name, best.r_squared};
}

}  // namespace

std::vector<FollowedTrait> find_followed_traits(const ModuleScores& scores, const SampleSheet* sheet) {
    const Matrix& eigengenes = scores.eigengenes.values;
    std::vector<FollowedTrait> followed(1);
    if (eigengenes.get_row_count() == 0) return followed;
    const std::vector<const Trait*> traits = list_candidate_traits(scores, sheet);
    std::vector<std::vector<TraitFit>> fits(eigengenes.get_row_count());
    for (const Trait* trait : traits) {
        const double term_count = trait->is_text() ? static_cast<double>(trait->levels.size()) - 1 : 1;
        const std::vector<Association> associations = test_association(eigengenes, *trait, {});
        for (std::size_t row = 0; row < associations.size(); ++row) {
            const Association& fit = associations[row];
            const double n = fit.n, r_squared = 1 - (1 - fit.r * fit.r) * (n - 1) / std::max(1.0, n - 1 - term_count);
            if (r_squared >= min_followed_r_squared &&
                fit.log_p <= std::log(max_followed_p / static_cast<double>(traits.size())))
                fits[row].push_back({trait, term_count, r_squared});
        }
    }
    for (std::vector<TraitFit>& own : fits) followed.push_back(choose_simplest_fit(std::move(own)));
    return followed;
}

}  // namespace gclust
