#include "models/covariance/dominant.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/parallel.hpp"
#include "models/covariance/likelihood.hpp"

namespace gclust {
namespace {

/// The number of seed rows of the factor search.
constexpr std::size_t max_trial_count = 64;

struct LoadingMoments {
    double count = 0, sum = 0, squares = 0;

    void add_value(double value) { *this = *this + LoadingMoments{1, value, value * value}; }
    LoadingMoments operator+(const LoadingMoments& other) const {
        return {count + other.count, sum + other.sum, squares + other.squares};
    }
    LoadingMoments operator-(const LoadingMoments& other) const {
        return {count - other.count, sum - other.sum, squares - other.squares};
    }
};

double compute_binary_entropy(double part, double whole) {
    const auto compute_term = [&](double count) { return count > 0 ? -count * std::log(count / whole) : 0; };
    return compute_term(part) + compute_term(whole - part);
}

struct Cut {
    double gain = -std::numeric_limits<double>::infinity();
    float threshold = 0;
    float spread = 0;  // the root mean square of all loadings
};

/// The |loading| threshold that best separates members, and the log likelihood ratio of two normal components against
/// one. The covariance can explain any single zero-mean component.
Cut find_cut(std::span<const float> loadings, double min_fraction) {
    constexpr std::size_t bins = 48;
    float largest = 1e-20F;
    for (float loading : loadings) largest = std::max(largest, std::abs(loading));
    std::array<LoadingMoments, bins> up, down;
    for (float loading : loadings) {
        const auto bin = std::min(bins - 1, static_cast<std::size_t>(std::abs(loading) / largest * bins));
        (loading < 0 ? down : up)[bin].add_value(loading);
    }
    LoadingMoments all;
    for (std::size_t bin = 0; bin < bins; ++bin) all = all + up[bin] + down[bin];
    const auto compute_variance_gain = [&](const LoadingMoments& group) {
        if (group.count == 0) return 0.0;
        // A little of the common variance keeps a group from seeming narrow by chance, or by equal values.
        const double common = all.squares / all.count, spread = group.squares - group.sum * group.sum / group.count;
        return group.count / 2 * std::log(common * (group.count + 2) / (spread + common * (0.2 + group.count / 50)));
    };
    Cut best;
    LoadingMoments with, against;
    for (std::size_t bin = bins; bin-- > 0;) {
        with = with + up[bin];
        against = against + down[bin];
        const LoadingMoments followers{with.count + against.count, with.sum - against.sum,
                                       with.squares + against.squares};
        if (followers.count < std::max<double>(min_core_size, min_fraction * all.count)) continue;
        const double gain = compute_variance_gain(followers) + compute_variance_gain(all - with - against) -
                            compute_binary_entropy(followers.count, all.count) -
                            compute_binary_entropy(with.count, followers.count);
        if (gain > best.gain)
            best = {gain, largest * static_cast<float>(bin) / bins,
                    static_cast<float>(std::sqrt(all.squares / all.count))};
    }
    return best;
}

/// Rows as unit rows and their lengths, and the unit rows again in columns.
struct NormalisedRows {
    explicit NormalisedRows(const PaddedFloatMatrix& of) : rows(of.gather_rows(make_index_range(of.size()))) {
        for (std::size_t row = 0; row < rows.size(); ++row) lengths.push_back(normalise(rows[row]));
        columns = rows.make_transpose();
    }

    PaddedFloatMatrix rows;
    PaddedFloatMatrix columns;
    std::vector<float> lengths;
};

/// Signed sums of rows, each iterated from one seed row towards a factor.
class FactorTrials {
public:
    /// Each starts as its row's nearest. Those are sought before whitening, which hides the largest modules most.
    FactorTrials(const NormalisedRows& unwhitened, std::size_t first, std::size_t count, double min_fraction)
        : min_fraction_(min_fraction), signs_(count, unwhitened.rows.size()) {
        const std::size_t rows = signs_.get_width(),
                          nearest = std::min(rows, std::clamp<std::size_t>(rows / 16, 4, 24));
        std::vector<float> sizes(rows);
        for (int step = 0; step < 2; ++step) {
            const PaddedFloatMatrix r = multiply_matrices(
                step == 0 ? unwhitened.rows.slice_rows(first, count) : multiply_matrices(signs_, unwhitened.rows),
                unwhitened.columns);
            for (std::size_t trial = 0; trial < count; ++trial) {
                std::ranges::transform(r[trial].first(rows), sizes.begin(),
                                       [](float value) { return std::abs(value); });
                std::ranges::nth_element(sizes, sizes.end() - static_cast<std::ptrdiff_t>(nearest));
                select_members(trial, r[trial], sizes[rows - nearest]);
            }
        }
    }

    const PaddedFloatMatrix& get_factors() const { return factors_; }

    /// Sums each trial's rows, and cuts the loadings on that. The rows above the cut become the trial's own.
    std::vector<Cut> refine_factors(const NormalisedRows& space) {
        factors_ = multiply_matrices(signs_, space.rows);
        std::vector<float> lengths(factors_.size());
        for (std::size_t trial = 0; trial < lengths.size(); ++trial) lengths[trial] = normalise(factors_[trial]);
        PaddedFloatMatrix loadings = multiply_matrices(factors_, space.columns);
        std::vector<Cut> cuts;
        for (std::size_t trial = 0; trial < lengths.size(); ++trial) {
            const auto own = loadings[trial].first(signs_.get_width()), signs = signs_[trial];
            for (std::size_t row = 0; row < own.size(); ++row)
                own[row] = space.lengths[row] * compute_leave_one_out_r(own[row], signs[row], lengths[trial]);
            cuts.push_back(find_cut(own, min_fraction_));
            select_members(trial, own, std::min(cuts.back().threshold, 2 * cuts.back().spread));
        }
        return cuts;
    }

private:
    void select_members(std::size_t trial, std::span<const float> loadings, float threshold) {
        const auto signs = signs_[trial];
        for (std::size_t row = 0; row < signs_.get_width(); ++row)
            signs[row] = std::abs(loadings[row]) >= threshold ? std::copysign(1.0F, loadings[row]) : 0;
    }

    double min_fraction_;
    PaddedFloatMatrix signs_;  // of each row in each sum, or 0
    PaddedFloatMatrix factors_;
};

/// The outcome of one trial.
struct TrialResult {
    Cut cut;
    DominantFactor factor = {};
};

/// Refines the trials among the whitened rows, where a module stands out from equally strong broad structure.
std::vector<TrialResult> refine_trials(FactorTrials trials, const NormalisedRows& unwhitened,
                                       const NormalisedRows& whitened, const SampleModel& model) {
    trials.refine_factors(unwhitened);
    trials.refine_factors(whitened);
    const std::vector<Cut> cuts = trials.refine_factors(whitened);
    // The map back from whitened rows is symmetric, so it can be applied to a factor in place of the rows.
    PaddedFloatMatrix directions = model.unwhiten_rows(trials.get_factors());
    std::vector<TrialResult> trial_results;
    for (std::size_t trial = 0; trial < cuts.size(); ++trial) {
        const Cut& cut = cuts[trial];
        const double noise = 1 / std::sqrt(model.get_degrees_of_freedom()) / normalise(directions[trial]);
        const auto max_threshold = static_cast<float>(model.get_hyperparameters().max_dominant_member_z * noise);
        trial_results.push_back({cut,
                                 {.measure = trials.get_factors().slice_rows(trial, 1),
                                  .direction = directions.slice_rows(trial, 1),
                                  .threshold = std::min(cut.threshold, std::max(cut.spread, max_threshold))}});
    }
    return trial_results;
}

}  // namespace

std::vector<DominantFactor> find_dominant_factors(const PaddedFloatMatrix& rows, const SampleModel& model) {
    const Hyperparameters& hyperparameters = model.get_hyperparameters();
    const double min_bimodality =
        std::min(hyperparameters.max_bimodality, hyperparameters.min_bimodality * model.get_degrees_of_freedom());
    const NormalisedRows whitened(rows), unwhitened(model.unwhiten_rows(rows));
    // Unless there are several genes for each sample, every module is a leading direction, and none survives.
    const bool is_wide = model.get_rows().genes.size() < 2 * rows.get_width();
    std::vector<TrialResult> trial_results(std::min(rows.size(), is_wide ? 4 * max_trial_count : max_trial_count));
    parallel_for_chunks(trial_results.size(), max_trial_count / 4, [&](std::size_t begin, std::size_t end) {
        std::ranges::move(refine_trials(FactorTrials(unwhitened, begin, end - begin,
                                                     is_wide ? 0 : hyperparameters.min_dominant_fraction),
                                        unwhitened, whitened, model),
                          &trial_results[begin]);
    });
    std::ranges::stable_sort(trial_results, std::greater(),
                             [](const TrialResult& trial_result) { return trial_result.cut.gain; });
    std::vector<DominantFactor> kept;
    for (const TrialResult& trial_result : trial_results) {
        if (trial_result.cut.gain < hyperparameters.min_cut_gain + min_bimodality * static_cast<double>(rows.size()))
            break;
        const auto is_same = [&](const DominantFactor& other) {
            return std::abs(dot(trial_result.factor.measure[0], other.measure[0])) >
                       hyperparameters.duplicate_measure_correlation ||
                   std::abs(dot(trial_result.factor.direction[0], other.direction[0])) >
                       hyperparameters.duplicate_direction_correlation;
        };
        if (std::ranges::none_of(kept, is_same)) kept.push_back(trial_result.factor);
    }
    return kept;
}

}  // namespace gclust
