#pragma once

#include <cstddef>
#include <vector>

namespace gclust {

struct SurvivalTime {
    double time;
    bool is_event;  // false if censored
};

struct SurvivalStep {
    double time;
    std::size_t at_risk;  // just before `time`
    double survival;      // from `time` on
    bool has_censoring;
};

/// The Kaplan-Meier estimate at each distinct time, ascending. A subject who is censored at the time of an event is
/// still at risk of it.
std::vector<SurvivalStep> estimate_survival_curve(std::vector<SurvivalTime> subjects);

/// The number of subjects whose time is at least `time`.
std::size_t count_at_risk(const std::vector<SurvivalStep>& curve, double time);

}  // namespace gclust
