#include "annotate/kaplan_meier.hpp"

#include <algorithm>
#include <ranges>

namespace gclust {

std::vector<SurvivalStep> estimate_survival_curve(std::vector<SurvivalTime> subjects) {
    std::ranges::sort(subjects, {}, &SurvivalTime::time);
    const auto is_tied = [](const SurvivalTime& a, const SurvivalTime& b) { return a.time == b.time; };
    std::vector<SurvivalStep> curve;
    std::size_t at_risk = subjects.size();
    double survival = 1;
    for (const auto tied : subjects | std::views::chunk_by(is_tied)) {
        const std::size_t event_count = std::ranges::count_if(tied, &SurvivalTime::is_event);
        survival *= 1 - static_cast<double>(event_count) / static_cast<double>(at_risk);
        curve.push_back({tied.front().time, at_risk, survival, event_count < tied.size()});
        at_risk -= tied.size();
    }
    return curve;
}

std::size_t count_at_risk(const std::vector<SurvivalStep>& curve, double time) {
    const auto step = std::ranges::lower_bound(curve, time, {}, &SurvivalStep::time);
    return step == curve.end() ? 0 : step->at_risk;
}

}  // namespace gclust
