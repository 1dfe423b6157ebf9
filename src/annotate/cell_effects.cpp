#include <algorithm>
#include <cmath>
#include <memory>

#include "annotate/grouped_fit.hpp"
#include "annotate/term_fit.hpp"
#include "annotate/trait_plan.hpp"

namespace gclust {
namespace {

using Eigen::VectorXd;

/// A numeric trait is the first term. The levels of a text one are the fit's groups.
std::vector<const Trait*> collect_terms_with_trait(const Trait& trait, const SampleSheet& sheet) {
    std::vector<const Trait*> terms = collect_terms(sheet.covariates);
    if (!trait.is_text()) terms.insert(terms.begin(), &trait);
    return terms;
}

class CellEffects {
public:
    CellEffects(const Trait& trait, const SampleSheet& sheet, const std::vector<Index>& samples)
        : trait_(trait),
          without_(GroupSummary::make_means(samples, std::vector<Index>(samples.size())),
                   collect_terms(sheet.covariates)),
          with_(trait.is_text() ? make_means_by_level(trait, samples, levels_) : without_.summary,
                collect_terms_with_trait(trait, sheet)) {}

    SkipReason get_skip_reason() const {
        if (with_.get_degrees_of_freedom() == without_.get_degrees_of_freedom()) return SkipReason::confounded;
        return with_.get_degrees_of_freedom() < 1 ? SkipReason::too_few_samples : SkipReason::none;
    }

    ModuleTests test_scores(std::span<const double> scores) const {
        const GroupedFit::Row before = without_.fit_values(scores), after = with_.fit_values(scores);
        const auto count = static_cast<Index>(with_.summary.samples.size());
        const auto make_association = [&](double explained, double effect) {
            if (before.residual == 0) return Association{count};
            return Association{
                count, std::sqrt(std::clamp(explained / before.residual, 0.0, 1.0)) * (effect < 0 ? -1 : 1), effect};
        };
        const double slope = trait_.is_text() ? missing : after.coefficients[0] / with_.design.get_first_deviation();
        ModuleTests found{make_association(before.residual - after.residual, slope),
                          std::vector(trait_.levels.size(), Association{count}),
                          std::vector<Index>(trait_.levels.size())};
        for (Eigen::Index group = 0; group < std::ssize(levels_); ++group) {
            // The products of the level's indicator with what the covariates leave of the scores, and of itself.
            const double size = with_.sizes[group];
            VectorXd shared;  // without covariates, Eigen would find a row by adding to a null pointer
            if (with_.means.cols() > 0) shared = size * (with_.means.row(group) - without_.means.row(0)).transpose();
            const double product = size * (after.means[group] - before.means[0]) - shared.dot(before.coefficients);
            const double squares = size * (1 - size / count) - shared.dot(without_.gram.inverse * shared);
            found.level_n[levels_[group]] = static_cast<Index>(size);
            if (squares > rank_tolerance * size)
                found.levels[levels_[group]] = make_association(product * product / squares, product / squares);
        }
        return found;
    }

private:
    const Trait& trait_;
    std::vector<std::size_t> levels_;  // those in use, which are the groups of `with_`
    GroupedFit without_;
    GroupedFit with_;
};

}  // namespace

TraitPlan plan_effects(const Trait& trait, const SampleSheet& sheet, const std::vector<Index>& samples) {
    const auto effects = std::make_shared<const CellEffects>(trait, sheet, samples);
    if (effects->get_skip_reason() != SkipReason::none) return {effects->get_skip_reason()};
    return {SkipReason::none, [effects](std::span<const double> scores) { return effects->test_scores(scores); }};
}

}  // namespace gclust
