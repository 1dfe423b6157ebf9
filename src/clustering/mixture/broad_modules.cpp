#include "clustering/mixture/broad_modules.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "core/parallel.hpp"
#include "models/covariance/likelihood.hpp"

namespace gclust {
namespace {

// Limits of cost. A broad module holds a few percent of the genes, so a sample of them shows it.
constexpr std::size_t max_seed_rows = 2048;
constexpr std::size_t max_ascent_rows = 32768;
constexpr int max_ascent_iterations = 24;
/// The ascent rescans all rows once in this many iterations, and between those only the rows within `ascent_margin`
/// of their threshold.
constexpr int iterations_per_scan = 8;
constexpr float ascent_margin = 0.15F;

/// The |r| that leaves `ratio` of the variance that `r` leaves unexplained.
float improve_correlation(float r, double ratio) {
    return static_cast<float>(std::sqrt(1 - ratio * std::max(0.0F, 1 - r * r)));
}

/// Maximises, one factor at a time, the sum over the rows of how far their fit exceeds that at their threshold.
class BroadSearch {
public:
    /// A row follows a new factor if its |r| exceeds its entry of `thresholds`.
    BroadSearch(const PaddedFloatMatrix& rows, std::vector<float> thresholds, bool is_signed,
                const Hyperparameters& hyperparameters)
        : rows_(rows),
          thresholds_(std::move(thresholds)),
          is_taken_(rows.size()),
          is_excluded_(rows.size()),
          is_signed_(is_signed),
          hyperparameters_(hyperparameters) {
        make_seeds();
    }

    /// Ascends from the unused seed of the highest gain, and returns the unit factor; nothing if no seed has a gain.
    std::optional<std::span<const float>> find_next_factor() {
        std::vector<float> floors(std::min(rows_.size(), max_seed_rows)), gains(seeds_.size());
        for (std::size_t row = 0; row < floors.size(); ++row)
            floors[row] = compute_fit(is_excluded_[row] ? 1 : std::min(1.0F, thresholds_[row]));
        for (std::size_t seed = 0; seed < gains.size(); ++seed) {
            for (const auto [row, fit] : seed_followers_[seed])
                gains[seed] += std::clamp(fit - floors[row], 0.0F, static_cast<float>(hyperparameters_.max_seed_gain));
        }
        const auto best = std::ranges::max_element(gains);
        if (best == gains.end() || *best <= 0) return {};
        const auto seed = static_cast<std::size_t>(best - gains.begin());
        seed_followers_[seed].clear();
        ascend(seeds_[seed]);
        return seeds_[seed];
    }

    std::vector<float> correlate_rows(std::span<const float> factor, std::size_t row_count) const {
        std::vector<float> r(row_count);
        parallel_for_chunks(row_count, 8 * rows_per_block, [&](std::size_t begin, std::size_t end) {
            for (std::size_t row = begin; row < end; ++row) r[row] = dot(rows_[row], factor);
        });
        return r;
    }

    bool is_follower(std::size_t row, float r) const { return get_strength(r, is_signed_) > thresholds_[row]; }

    void record_follower(Index row, float r) {
        is_taken_[row] = true;
        thresholds_[row] = improve_correlation(r, hyperparameters_.broad_residual_ratio);
    }

    /// Keeps later seeds from ascending to the factor of `rows` again. The rows can still follow another factor.
    void exclude_from_seeds(std::span<const Index> rows) {
        for (Index row : rows) is_excluded_[row] = true;
    }

private:
    struct Follower {
        Index row;
        float fit;
    };

    /// The log likelihood ratio per degree of freedom, with a floor under the residual variance.
    float compute_fit(float r) const { return -std::log(compute_residual(r)); }
    float compute_residual(float r) const { return static_cast<float>(1 + hyperparameters_.broad_smoothing) - r * r; }

    /// Each seed is a row after one step of the ascent within a sample of the rows.
    void make_seeds() {
        const PaddedFloatMatrix sample = rows_.slice_rows(0, std::min(rows_.size(), max_seed_rows));
        const PaddedFloatMatrix columns = sample.make_transpose();
        std::vector<Index> starts = make_index_range(sample.size());
        std::erase_if(starts, [&](Index row) { return thresholds_[row] >= 1; });
        starts.resize(std::min(starts.size(), static_cast<std::size_t>(hyperparameters_.broad_seed_count)));
        if (starts.empty()) return;
        PaddedFloatMatrix weights = multiply_matrices(sample.gather_rows(starts), columns);
        const auto min_weight = static_cast<float>(hyperparameters_.broad_seed_correlation);
        for (std::size_t seed = 0; seed < weights.size(); ++seed) {
            for (float& r : weights[seed]) r = get_strength(r, is_signed_) >= min_weight ? r : 0;
        }
        seeds_ = multiply_matrices(weights, sample);
        for (std::size_t seed = 0; seed < seeds_.size(); ++seed) normalise(seeds_[seed]);
        const PaddedFloatMatrix r = multiply_matrices(seeds_, columns);
        seed_followers_.resize(seeds_.size());
        for (std::size_t seed = 0; seed < seeds_.size(); ++seed) {
            for (Index row = 0; row < sample.size(); ++row) {
                if (is_follower(row, r[seed][row])) seed_followers_[seed].push_back({row, compute_fit(r[seed][row])});
            }
        }
    }

    /// Mean shift: each step sets `factor` to the gradient of the gain. The first steps lower the thresholds of the
    /// rows that no factor has yet.
    void ascend(std::span<float> factor) const {
        constexpr float min_converged_cosine = 1 - 1e-6F;
        PaddedFloatMatrix next(1, rows_.get_width());
        std::vector<Index> nearby;
        for (int iteration = 0; iteration < max_ascent_iterations; ++iteration) {
            const auto slack = static_cast<float>(hyperparameters_.broad_annealing *
                                                  std::max(0, iterations_per_scan - iteration) / iterations_per_scan);
            const auto is_within = [&](Index row, float r, float margin) {
                return get_strength(r, is_signed_) + margin + (is_taken_[row] ? 0 : slack) > thresholds_[row];
            };
            if (iteration % iterations_per_scan == 0) {
                const std::vector<float> r = correlate_rows(factor, std::min(rows_.size(), max_ascent_rows));
                nearby = make_index_range(r.size());
                std::erase_if(nearby, [&](Index row) { return !is_within(row, r[row], ascent_margin); });
            }
            std::ranges::fill(next[0], 0);
            for (Index row : nearby) {
                const float r = dot(rows_[row], factor);
                if (is_within(row, r, 0)) add_scaled(next[0], r / compute_residual(r), rows_[row]);
            }
            if (normalise(next[0]) == 0) return;
            const bool has_converged = slack == 0 && dot(next[0], factor) > min_converged_cosine;
            std::ranges::copy(next[0], factor.begin());
            if (has_converged) return;
        }
    }

    const PaddedFloatMatrix& rows_;
    std::vector<float> thresholds_;
    std::vector<bool> is_taken_;
    std::vector<bool> is_excluded_;
    bool is_signed_;
    const Hyperparameters& hyperparameters_;
    PaddedFloatMatrix seeds_;
    std::vector<std::vector<Follower>> seed_followers_;  // within the sample; empty once the seed has been used
};

/// The factors that modules have so far, and the test of whether another one differs from them by more than noise.
class KnownFactors {
public:
    KnownFactors(const ScaledRows& rows, const std::vector<bool>& is_movable,
                 const std::vector<GeneAssignment>& assignments)
        : rows_(rows),
          specific_factors_(rows.compute_factors(assignments)),
          movable_(make_index_range(std::min(is_movable.size(), max_ascent_rows))) {
        std::erase_if(movable_, [&](Index row) { return !is_movable[row]; });
        movable_.resize(std::min(movable_.size(), max_seed_rows));
        const auto members = make_assignment_partition(assignments).get_members();
        for (std::size_t index = 0; index < specific_factors_.size(); ++index)
            factors_.push_back({specific_factors_[index], members[index + 1].size()});
    }

    /// `factor` must outlive this object.
    void add_factor(std::span<const float> factor, std::size_t size) { factors_.push_back({factor, size}); }

    /// Among the many weak followers of a factor, some always share a direction of noise, and together they follow a
    /// tilted copy of the factor closely. So the part of `factor` beyond the closest factor of a larger module must
    /// hold more variance than any direction of noise: the Marchenko-Pastur edge.
    bool is_new_direction(std::span<const float> factor, std::size_t size, bool is_signed) const {
        const auto closest = std::ranges::max_element(factors_, {}, [&](const Factor& known) {
            return known.size < size ? -2 : get_strength(dot(known.values, factor), is_signed);
        });
        if (closest == factors_.end() || closest->size < size ||
            get_strength(dot(closest->values, factor), is_signed) <= 0)
            return true;
        PaddedFloatMatrix difference(1, rows_.values.get_width());
        std::ranges::copy(factor, difference[0].begin());
        project_out_factor(closest->values, difference[0]);
        double along = 0, residual = 0;
        for (Index row : movable_) {
            along += std::pow(dot(rows_.values[row], difference[0]), 2);
            residual += 1 - std::pow(dot(rows_.values[row], closest->values), 2);
        }
        const double dimensions = rows_.degrees_of_freedom - 1;
        const double edge = std::pow(1 + std::sqrt(dimensions / static_cast<double>(movable_.size())), 2);
        return along > edge * residual / dimensions;
    }

private:
    struct Factor {
        std::span<const float> values;
        std::size_t size;
    };

    const ScaledRows& rows_;
    PaddedFloatMatrix specific_factors_;
    std::vector<Index> movable_;  // a random sample of the rows that specific modules do not explain
    std::vector<Factor> factors_;
};

std::vector<float> compute_initial_thresholds(const ScaledRows& rows, const std::vector<bool>& is_movable,
                                              const Hyperparameters& hyperparameters) {
    constexpr float unreachable = 2;
    std::vector<float> thresholds(is_movable.size(), unreachable);
    for (Index row = 0; row < thresholds.size(); ++row) {
        if (is_movable[row])
            thresholds[row] =
                rows.compute_threshold(row, hyperparameters.broad_min_correlation, hyperparameters.broad_min_z);
    }
    return thresholds;
}

}  // namespace

void add_broad_modules(const ScaledRows& rows, const std::vector<bool>& is_movable,
                       const std::function<bool(std::span<const Index>)>& is_broad, Index first_module,
                       const ModuleOptions& options, const Hyperparameters& hyperparameters,
                       std::vector<GeneAssignment>& assignments) {
    BroadSearch search(rows.values, compute_initial_thresholds(rows, is_movable, hyperparameters), options.is_signed,
                       hyperparameters);
    const auto gene_count = static_cast<double>(assignments.size());
    const double min_size =
        std::max({static_cast<double>(options.min_size), hyperparameters.min_broad_fraction * gene_count,
                  std::min(hyperparameters.min_broad_size, hyperparameters.max_null_follower_fraction * gene_count)});
    const auto degrees_of_freedom = static_cast<float>(rows.degrees_of_freedom);
    KnownFactors known(rows, is_movable, assignments);
    Index module = first_module;
    for (int failure_count = 0; failure_count < hyperparameters.max_broad_failures &&
                                module - first_module < hyperparameters.max_broad_modules;) {
        const std::optional<std::span<const float>> factor = search.find_next_factor();
        if (!factor) return;
        const std::vector<float> r = search.correlate_rows(*factor, assignments.size());
        std::vector<Index> members = make_index_range(r.size());
        std::erase_if(members, [&](Index row) { return !search.is_follower(row, r[row]); });
        if (static_cast<double>(members.size()) < min_size ||
            !known.is_new_direction(*factor, members.size(), options.is_signed) ||
            !is_broad(gather_elements(rows.genes, members))) {
            ++failure_count;
            search.exclude_from_seeds(members);
            continue;
        }
        for (Index row : members) {
            assignments[row] = {.module = module, .r = r[row], .fit = compute_information(r[row], degrees_of_freedom)};
            search.record_follower(row, r[row]);
        }
        known.add_factor(*factor, members.size());
        ++module;
    }
}

}  // namespace gclust
