#pragma once

#include <cmath>
#include <cstddef>

#include "gclust/annotate/linear_model.hpp"
#include "gclust/stats/p_values.hpp"

namespace gclust {

struct SumOfSquares {
    double value;
    std::ptrdiff_t degrees_of_freedom;
};

/// The F test of a term among `count` observations. `effect` is its coefficient, or NaN for a term of several columns.
inline Association compute_f_test(Index count, SumOfSquares explained, SumOfSquares residual, double effect) {
    const double total = explained.value + residual.value;
    if (explained.degrees_of_freedom < 1) return {.n = count, .skip_reason = SkipReason::confounded};
    if (residual.degrees_of_freedom < 1) return {.n = count, .skip_reason = SkipReason::too_few_samples};
    if (total == 0) return {.n = count, .skip_reason = SkipReason::constant_scores};
    return {
        count, std::sqrt(explained.value / total) * (effect < 0 ? -1 : 1), effect,
        compute_log_f_tail(explained.value, residual.value, explained.degrees_of_freedom, residual.degrees_of_freedom)};
}

}  // namespace gclust
