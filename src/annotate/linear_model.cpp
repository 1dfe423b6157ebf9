#include "gclust/annotate/linear_model.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>

#include "annotate/f_test.hpp"
#include "annotate/levels.hpp"
#include "annotate/term_fit.hpp"
#include "core/parallel.hpp"
#include "gclust/core/error.hpp"

namespace gclust {
namespace {

using Eigen::VectorXd;

/// Residuals with a norm below this fraction of the row's norm are rounding error, and are set to 0.
constexpr double residual_tolerance = 1e-12;

/// The test of a term, from the sums of squares that it explains and leaves.
Association test_term(const IncompleteFit& adjustment, Eigen::Index term_df, double explained, double residual,
                      double slope = missing) {
    return compute_f_test(static_cast<Index>(adjustment.get_samples().size()), {explained, term_df},
                          {residual, adjustment.get_degrees_of_freedom() - term_df}, slope);
}

/// The test of a numeric term in a row, from what the covariates leave of both.
Association test_slope(const IncompleteFit& adjustment, const VectorXd& term, const VectorXd& row) {
    const double squares = term.squaredNorm(), slope = term.dot(row) / squares;
    return test_term(adjustment, squares > 0 ? 1 : 0, slope * slope * squares, (row - slope * term).squaredNorm(),
                     slope);
}

/// The covariates' fit and, for a text trait, the fit with the trait as well.
struct TraitFits {
    std::vector<Index> samples;
    TermFit without_trait;
    std::optional<TermFit> with_trait;

    TraitFits(const Trait& trait, std::span<const Trait> covariates)
        : samples(find_complete_samples(trait.values.size(), covariates, &trait)),
          without_trait(collect_terms(covariates), samples) {
        if (trait.is_text()) with_trait.emplace(collect_terms(covariates, &trait), samples);
    }
};

/// What a trait adds to the covariates, in the rows that have one set of gaps.
class TraitModel {
public:
    TraitModel(const Trait& trait, const TraitFits& fits, std::span<const Index> gaps)
        : adjustment_(fits.without_trait, gaps) {
        if (fits.with_trait) {
            with_trait_.emplace(*fits.with_trait, gaps);
        } else {
            term_ = adjustment_.compute_residuals(trait.values, rank_tolerance);
        }
    }

    Eigen::Index get_trait_degrees_of_freedom() const {
        return with_trait_ ? adjustment_.get_degrees_of_freedom() - with_trait_->get_degrees_of_freedom()
                           : (term_.squaredNorm() > 0 ? 1 : 0);
    }
    Eigen::Index get_residual_degrees_of_freedom() const {
        return adjustment_.get_degrees_of_freedom() - get_trait_degrees_of_freedom();
    }

    Association test_row(std::span<const double> row) const {
        const VectorXd adjusted = adjustment_.compute_residuals(row, residual_tolerance);
        if (!with_trait_) return test_slope(adjustment_, term_, adjusted);
        const VectorXd left = with_trait_->compute_residuals(row, residual_tolerance);
        return test_term(adjustment_, get_trait_degrees_of_freedom(), (adjusted - left).squaredNorm(),
                         left.squaredNorm());
    }

private:
    IncompleteFit adjustment_;
    std::optional<IncompleteFit> with_trait_;
    VectorXd term_;  // what the covariates leave of a numeric trait
};

/// Rows that have the same gaps, and so share a fit.
struct Batch {
    std::vector<Index> gaps;
    std::vector<Index> rows;
};

/// Calls `work` on all threads with the rows that have a value among `known`, in batches of up to `size`.
void for_each_batch(const MatrixView& values, const std::vector<Index>& known, std::size_t size,
                    const std::function<void(const Batch&)>& work) {
    if (!known.empty() && known.back() >= values.get_column_count())
        throw DataError(
            fmt::format("a trait has more samples than the {} columns of the values", values.get_column_count()));
    std::vector<std::vector<Index>> gaps(values.get_row_count());
    for_each_block(values, [&](Index first, const Matrix& block) {
        for (Index i = 0; i < block.get_row_count(); ++i) {
            std::ranges::copy_if(known, std::back_inserter(gaps[first + i]),
                                 [&](Index sample) { return std::isnan(block(i, sample)); });
        }
    });
    std::vector<Index> rows = make_index_range(values.get_row_count());
    std::erase_if(rows, [&](Index row) { return gaps[row].size() == known.size(); });
    std::ranges::stable_sort(rows, [&](Index a, Index b) { return gaps[a] < gaps[b]; });
    std::vector<Batch> batches;
    for (Index row : rows) {
        if (batches.empty() || batches.back().gaps != gaps[row] || batches.back().rows.size() == size) {
            batches.push_back({std::move(gaps[row]), {}});
        }
        batches.back().rows.push_back(row);
    }
    parallel_for(batches.size(), [&](std::size_t i) { work(batches[i]); });
}

/// Enough rows to pay for a fit around their gaps, and few enough to share among threads.
constexpr std::size_t batch_size = 256;

}  // namespace

std::vector<Index> find_complete_samples(std::size_t count, std::span<const Trait> covariates, const Trait* trait) {
    std::vector<Index> samples = make_index_range(count);
    for (const Trait* term : collect_terms(covariates, trait)) {
        std::erase_if(samples, [&](Index sample) { return std::isnan(term->values[sample]); });
    }
    return samples;
}

std::vector<Association> test_association(const MatrixView& rows, const Trait& trait,
                                          std::span<const Trait> covariates) {
    const TraitFits fits(trait, covariates);
    std::vector<Association> results(rows.get_row_count(), {.skip_reason = SkipReason::too_few_samples});
    for_each_batch(rows, fits.samples, batch_size, [&](const Batch& batch) {
        const TraitModel model(trait, fits, batch.gaps);
        std::vector<double> values(rows.get_column_count());
        for (Index row : batch.rows) {
            rows.read(row, values);
            results[row] = model.test_row(values);
        }
    });
    return results;
}

std::vector<Association> test_level_associations(const Matrix& rows, const Trait& trait,
                                                 std::span<const Trait> covariates) {
    const std::vector<Index> known = find_complete_samples(rows.get_column_count(), covariates, &trait);
    const TermFit whole(collect_terms(covariates), known);
    const std::size_t levels = trait.levels.size();
    std::vector<Association> results(rows.get_row_count() * levels);
    for_each_batch(rows, known, rows.get_row_count(), [&](const Batch& batch) {
        const IncompleteFit adjustment(whole, batch.gaps);
        const std::vector<Index>& samples = adjustment.get_samples();
        const auto adjust_level = [&](Index level) {
            return adjustment.compute_residuals(make_indicator(trait, level).values, rank_tolerance);
        };
        std::vector<double> level_squares(levels);
        parallel_for(levels, [&](std::size_t level) { level_squares[level] = adjust_level(level).squaredNorm(); });
        parallel_for(batch.rows.size(), [&](std::size_t i) {
            const VectorXd row = adjustment.compute_residuals(rows.get_row(batch.rows[i]), residual_tolerance);
            // Residuals have the same product with a level's indicator as with its residuals, so one pass gives all.
            std::vector<double> products(levels);
            for (std::size_t j = 0; j < samples.size(); ++j)
                products[static_cast<Index>(trait.values[samples[j]])] += row[j];
            const double total = row.squaredNorm();
            for (Index level = 0; level < levels; ++level) {
                const bool varies = level_squares[level] > 0;
                const double slope = varies ? products[level] / level_squares[level] : 0,
                             explained = slope * products[level];
                // Where a level explains most of a row, the difference would lose digits.
                results[batch.rows[i] * levels + level] =
                    2 * explained > total ? test_slope(adjustment, adjust_level(level), row)
                                          : test_term(adjustment, varies ? 1 : 0, explained, total - explained, slope);
            }
        });
    });
    return results;
}

SkipReason find_skip_reason(const Trait& trait, std::span<const Trait> covariates) {
    const std::vector<Index> samples = find_complete_samples(trait.values.size(), covariates, &trait);
    if (samples.size() < 3) return SkipReason::too_few_samples;
    if (count_values(trait, samples).size() == 1) return SkipReason::constant;
    if (trait.is_text() && is_identifier(trait, samples)) return SkipReason::identifier;
    const TraitFits fits(trait, covariates);
    const TraitModel model(trait, fits, {});
    if (model.get_trait_degrees_of_freedom() < 1) return SkipReason::confounded;
    return model.get_residual_degrees_of_freedom() < 1 ? SkipReason::too_few_samples : SkipReason::none;
}

std::string_view describe_skip_reason(SkipReason reason) {
    switch (reason) {
        case SkipReason::constant:
            return "is constant";
        case SkipReason::identifier:
            return "looks like an id, as most samples have a value of their own";
        case SkipReason::confounded:
            return "is confounded with the covariates, which leave nothing of it to test";
        case SkipReason::too_few_samples:
            return "is known for too few samples";
        case SkipReason::rare_levels:
            return "has no two levels with three samples each";
        case SkipReason::many_levels:
            return "has too many levels to say something of each";
        case SkipReason::own_level:
            return "only tells the units apart, as most have a value of their own";
        case SkipReason::too_few_units:
            return "can be compared in too few units";
        case SkipReason::rare_units:
            return "has no two levels with two units each";
        case SkipReason::rare_level:
            return "has too few replicates in this level, or in those that it is compared with";
        case SkipReason::constant_scores:
            return "cannot be tested, as the eigengene is constant after the covariates";
        case SkipReason::empty_combination:
            return "has a combination of levels without a sample; merge or drop levels until the design is complete";
        case SkipReason::too_few_events:
            return "has fewer than three events";
        case SkipReason::separation:
            return "has no finite hazard ratio (separation), as when the eigengene orders all events perfectly";
        case SkipReason::varies_within_units:
            return "has several times or events in one unit; give each unit one";
        case SkipReason::needs_unit:
            return "needs the column of patients as the unit, since cells have no survival times of their own";
        case SkipReason::none:
            break;
    }
    return "";
}

Matrix regress_out_covariates(const MatrixView& rows, std::span<const Trait> covariates) {
    const std::vector<Index> known = find_complete_samples(rows.get_column_count(), covariates);
    const TermFit whole(collect_terms(covariates), known);
    // With one degree of freedom left, every r would be 1 or -1.
    if (whole.get_degrees_of_freedom() < 2) {
        throw DataError(fmt::format(
            "the covariates would leave next to nothing of {} samples; use fewer, and none that names each sample",
            known.size()));
    }
    Matrix left(rows.get_row_count(), rows.get_column_count(), missing);
    for_each_batch(rows, known, batch_size, [&](const Batch& batch) {
        const IncompleteFit adjustment(whole, batch.gaps);
        std::vector<double> values(rows.get_column_count());
        for (Index row : batch.rows) {
            rows.read(row, values);
            const VectorXd residuals = adjustment.compute_residuals(values, residual_tolerance);
            for (Eigen::Index i = 0; i < residuals.size(); ++i) left(row, adjustment.get_samples()[i]) = residuals[i];
        }
    });
    return left;
}

}  // namespace gclust
