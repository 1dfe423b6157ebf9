#include <algorithm>
#include <cmath>
#include <memory>

#include "annotate/cox_model.hpp"
#include "annotate/term_fit.hpp"
#include "annotate/trait_plan.hpp"
#include "annotate/unit_estimates.hpp"

namespace gclust {

TraitPlan plan_survival(const Trait& survival, const SampleSheet& sheet, const std::vector<Index>& samples) {
    std::vector<std::size_t> used_units;
    GroupSummary subjects = sheet.unit ? make_means_by_level(*sheet.unit, samples, used_units)
                                       : GroupSummary::make_means(samples, make_index_range(samples.size()));
    const auto read_subjects = [&](const Trait& column) -> Eigen::VectorXd {
        const std::vector<double> values = get_constant_values(column, subjects);
        return Eigen::VectorXd::Map(values.data(), std::ssize(values));
    };
    const Eigen::VectorXd times = read_subjects(survival), events = read_subjects(survival.parts.at(0));
    if (times.hasNaN() || events.hasNaN()) return {SkipReason::varies_within_units};
    const auto estimates = std::make_shared<const GroupEstimates>(std::move(subjects), collect_terms(sheet.covariates));
    const auto model = std::make_shared<const CoxModel>(times, events, estimates->get_covariates());
    if (const SkipReason reason = model->find_skip_reason(); reason != SkipReason::none) return {reason};
    return {SkipReason::none, [estimates, model](std::span<const double> scores) {
                const GroupedFit::Row row = estimates->get_fit().fit_values(scores);
                return ModuleTests{model->test_scores(estimates->estimate_scores(scores, row).first)};
            }};
}

}  // namespace gclust
