#include "models/covariance/sample_model.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "core/parallel.hpp"
#include "stats/ranks.hpp"

namespace gclust {
namespace {

// Limits of cost, beyond which an estimate gains little.
constexpr std::size_t max_basis_size = 256;
constexpr std::size_t max_fitted_rows = 16384;
constexpr std::size_t rows_for_degrees_of_freedom = 2048;

PaddedFloatMatrix make_identity_matrix(std::size_t size) {
    PaddedFloatMatrix rows(size, size);
    for (std::size_t i = 0; i < size; ++i) rows[i][i] = 1;
    return rows;
}

PaddedFloatMatrix subtract_identity(const PaddedFloatMatrix& square) {
    PaddedFloatMatrix rows = square.gather_rows(make_index_range(square.size()));
    for (std::size_t i = 0; i < rows.size(); ++i) rows[i][i] -= 1;
    return rows;
}

void add_matrix(PaddedFloatMatrix& sum, const PaddedFloatMatrix& rows) {
    for (std::size_t i = 0; i < sum.size(); ++i) add_scaled(sum[i], 1, rows[i]);
}

/// The sum of `term(begin, end)` over blocks of rows, in an order that does not depend on the threads.
template <class Term>
PaddedFloatMatrix sum_over_blocks(std::size_t count, Term term) {
    const std::size_t blocks = (count + rows_per_block - 1) / rows_per_block;
    std::vector<PaddedFloatMatrix> sums(std::min<std::size_t>(blocks, 8));
    parallel_for(sums.size(), [&](std::size_t share) {
        for (std::size_t block = share; block < blocks; block += sums.size()) {
            const PaddedFloatMatrix next = term(block * rows_per_block, std::min(count, (block + 1) * rows_per_block));
            if (block == share) {
                sums[share] = next;
            } else {
                add_matrix(sums[share], next);
            }
        }
    });
    for (const PaddedFloatMatrix& sum : std::span(sums).subspan(1)) add_matrix(sums.front(), sum);
    return sums.front();
}

/// The variance down to which directions are whitened. Those that differ only by sampling are left alone, since
/// evening them out would add noise: with few genes, that is most of them.
double find_variance_ceiling(const std::vector<double>& variances, double remainder, double dimensions, double genes,
                             const Hyperparameters& hyperparameters) {
    const auto varying = std::span(variances).last(std::min(variances.size(), static_cast<std::size_t>(dimensions)));
    const auto compute_capped_mean = [&](double ceiling) {
        double sum = remainder;
        for (double variance : varying) sum += std::min(variance, ceiling);
        return sum / dimensions;
    };
    const double floor =
        std::max(hyperparameters.min_whitened_variance * varying[varying.size() * 3 / 4], 1e-5 * variances.back());
    // At the Marchenko-Pastur edge of what lies under it, as far as sampling explains their spread.
    const auto iterate_ceiling = [&](double by_chance) {
        const double edge = std::pow(1 + by_chance * std::sqrt(dimensions / genes), 2);
        double ceiling = variances.back();
        for (int step = 0; step < 50; ++step) ceiling = std::max(floor, edge * compute_capped_mean(ceiling));
        return ceiling;
    };
    const double cautious = iterate_ceiling(1), mean = compute_capped_mean(cautious);
    double spread = 1e-9;
    for (double variance : varying) spread += std::pow(std::min(variance, cautious) / mean - 1, 2) / dimensions;
    return iterate_ceiling(std::min(1.0, 2 * dimensions / genes / spread));
}

}  // namespace

SampleModel::SampleModel(GeneRows rows, const Hyperparameters& hyperparameters, std::size_t max_dimensions)
    : rows_(std::move(rows)),
      hyperparameters_(hyperparameters),
      fitted_rows_(std::min(rows_.genes.size(), max_fitted_rows)),
      max_dimensions_(std::min(max_dimensions, rows_.values.get_width() - 1)),
      degrees_of_freedom_(static_cast<double>(max_dimensions_)) {
    scale_samples();
    if (rows_.values.get_width() > max_basis_size) find_basis();
    whitening_ = inverse_ = make_identity_matrix(basis_.size() > 0 ? basis_.size() : rows_.values.get_width());
}

std::size_t SampleModel::count_dimensions() const {
    // Few genes leave directions empty anyway.
    if (basis_.size() > 0 || fitted_rows_ < 2 * rows_.values.get_width()) return max_dimensions_;
    constexpr double only_rounding = 1e-4;
    const std::vector<double>& variances = spectrum_.values;
    const double mean =
        std::accumulate(variances.begin(), variances.end(), 0.0) / static_cast<double>(variances.size());
    const std::size_t varying =
        std::ranges::count_if(variances, [&](double variance) { return variance > only_rounding * mean; });
    return std::clamp<std::size_t>(varying, 2, max_dimensions_);
}

float SampleModel::get_observed_fraction(Index row) const {
    return 1 - static_cast<float>(rows_.gaps[row].size()) / static_cast<float>(rows_.values.get_width());
}

/// A sample that is far noisier than the others would be most of every gene, and leave too little to whiten by.
void SampleModel::scale_samples() {
    const std::size_t width = rows_.values.get_width();
    scales_.assign(width, 1);
    const auto prior_gene_count = static_cast<float>(hyperparameters_.prior_gene_count);
    std::vector<float> genes_seen(width, static_cast<float>(fitted_rows_) + prior_gene_count);
    for (Index row = 0; row < fitted_rows_; ++row) {
        for (Index gap : rows_.gaps[row]) --genes_seen[gap];
    }
    const auto scale = [&](std::span<const float> row, std::span<float> into) {
        for (std::size_t i = 0; i < width; ++i) into[i] = row[i] * scales_[i];
        normalise(into);
    };
    // Such a sample inflates the lengths that it is measured against, so one round falls short.
    for (int round = 0; round < 4; ++round) {
        const PaddedFloatMatrix squares = sum_over_blocks(fitted_rows_, [&](std::size_t begin, std::size_t end) {
            PaddedFloatMatrix sums(1, width), scratch(1, width);
            const auto sum = sums[0], unit = scratch[0];
            for (std::size_t row = begin; row < end; ++row) {
                scale(rows_.values[row], unit);
                const auto samples_seen = static_cast<float>(width - rows_.gaps[row].size());
                for (std::size_t i = 0; i < width; ++i) sum[i] += samples_seen * unit[i] * unit[i];
            }
            return sums;
        });
        for (std::size_t i = 0; i < width; ++i)
            scales_[i] /= std::sqrt((squares[0][i] + prior_gene_count) / genes_seen[i]);
    }
    std::vector<double> sorted(scales_.begin(), scales_.end());
    const double usual = compute_median(sorted);
    for (float& own : scales_)
        own /= static_cast<float>(std::clamp<double>(own, usual / hyperparameters_.scale_tolerance,
                                                     usual * hyperparameters_.scale_tolerance));
    scale_columns(rows_.values, scales_);
}

/// The leading principal components, by subspace iteration.
void SampleModel::find_basis() {
    // Few genes can show only the largest directions.
    const std::size_t width = rows_.values.get_width(), directions = std::min(max_basis_size, fitted_rows_ / 4 + 1);
    basis_ = rows_.values.slice_rows(0, directions);
    for (int round = 0; round < 2; ++round) {
        basis_columns_ = basis_.make_transpose();
        basis_ = orthonormalise_rows(sum_over_blocks(fitted_rows_, [&](std::size_t begin, std::size_t end) {
            const PaddedFloatMatrix block = rows_.values.slice_rows(begin, end - begin);
            return compute_cross_product(multiply_matrices(block, basis_columns_), block);
        }));
    }
    basis_columns_ = basis_.make_transpose();
    const Spectrum spectrum =
        decompose_symmetric(sum_over_blocks(fitted_rows_, [&](std::size_t begin, std::size_t end) {
            const PaddedFloatMatrix block = project_onto_basis(rows_.values.slice_rows(begin, end - begin));
            return compute_cross_product(block, block);
        }));
    const double remainder =
        static_cast<double>(fitted_rows_) - std::accumulate(spectrum.values.begin(), spectrum.values.end(), 0.0);
    if (remainder > 1e-3 * static_cast<double>(fitted_rows_))
        remainder_peak_ = spectrum.values.front() * static_cast<double>(width - directions) / remainder;
}

PaddedFloatMatrix SampleModel::project_onto_basis(const PaddedFloatMatrix& rows) const {
    return basis_.size() == 0 ? rows : multiply_matrices(rows, basis_columns_);
}

PaddedFloatMatrix SampleModel::transform_rows(const PaddedFloatMatrix& rows, const PaddedFloatMatrix& addition) const {
    PaddedFloatMatrix changed = multiply_matrices(project_onto_basis(rows), addition);
    if (basis_.size() > 0) changed = multiply_matrices(changed, basis_);
    add_matrix(changed, rows);
    return changed;
}

PaddedFloatMatrix SampleModel::unwhiten_rows(const PaddedFloatMatrix& rows) const {
    return transform_rows(rows, subtract_identity(inverse_));
}

PaddedFloatMatrix SampleModel::compute_residuals(const FactorModel& factor_model, std::size_t begin,
                                                 std::size_t end) const {
    PaddedFloatMatrix block = PaddedFloatMatrix::make_uninitialised(end - begin, rows_.values.get_width());
    for (std::size_t row = begin; row < end; ++row) {
        const auto values = block[row - begin];
        std::ranges::copy(rows_.values[row], values.begin());
        if (factor_model.module[row] == 0) continue;
        project_out_factor(factor_model.factors[factor_model.module[row] - 1], values);
    }
    return block;
}

/// Projecting out a factor also removes its members' noise along it. Restores that noise in `scatter` and returns the
/// added variance.
double SampleModel::restore_factor_noise(const FactorModel& factor_model, PaddedFloatMatrix& scatter) const {
    if (factor_model.factors.size() == 0) return 0;
    const PaddedFloatMatrix factors = project_onto_basis(factor_model.factors),
                            unwhitened = unwhiten_rows(factor_model.factors);
    std::vector<double> sizes(factors.size() + 1);
    for (Index module : std::span(factor_model.module).first(fitted_rows_)) ++sizes[module];
    PaddedFloatMatrix weighted(factors.size(), factors.get_width());
    double total = 0;
    for (std::size_t i = 0; i < factors.size(); ++i) {
        // That noise is taken to be like the other genes' along the factor. As those become too few to tell, it is
        // taken to be that of an ordinary direction.
        const double ordinary =
            factor_model.is_certain ? 1 : std::pow(sizes[i + 1] / static_cast<double>(fitted_rows_), 2);
        const double noise = sizes[i + 1] / degrees_of_freedom_ / std::pow(dot(unwhitened[i], unwhitened[i]), ordinary);
        add_scaled(weighted[i], static_cast<float>(noise), factors[i]);
        total += noise;
    }
    add_matrix(scatter, compute_cross_product(weighted, factors));
    return total;
}

void SampleModel::update_covariance(const FactorModel& factor_model) {
    PaddedFloatMatrix scatter = sum_over_blocks(fitted_rows_, [&](std::size_t begin, std::size_t end) {
        const PaddedFloatMatrix block = project_onto_basis(compute_residuals(factor_model, begin, end));
        return compute_cross_product(block, block);
    });
    const double total = static_cast<double>(fitted_rows_) + restore_factor_noise(factor_model, scatter);
    const std::size_t directions = scatter.size(), width = rows_.values.get_width();
    double remainder = total;
    for (std::size_t i = 0; i < directions; ++i) remainder -= scatter[i][i];
    remainder = directions == width ? 0 : std::max(0.0, remainder);

    spectrum_ = decompose_symmetric(multiply_matrices(inverse_, multiply_matrices(scatter, inverse_)));
    const auto genes = static_cast<double>(fitted_rows_);
    ceiling_ = find_variance_ceiling(spectrum_.values, remainder, static_cast<double>(count_dimensions()), genes,
                                     hyperparameters_);
    if (remainder > 0)
        ceiling_ = std::max(ceiling_, remainder_peak_ * remainder / static_cast<double>(width - directions));
    double leverage = 0;
    for (double variance : spectrum_.values) leverage += (1 - ceiling_ / std::max(ceiling_, variance)) / genes;
    apply_partial_whitening(1);
    // Genes are whitened by their own covariance, which leaves them less alike than genes from outside would be.
    degrees_of_freedom_ = std::clamp(estimate_degrees_of_freedom(factor_model) * std::pow(1 - leverage, 2), 2.0,
                                     static_cast<double>(count_dimensions()));
}

void SampleModel::apply_partial_whitening(double power) {
    std::vector<double> scales, inverse_scales;
    for (double variance : spectrum_.values) {
        scales.push_back(std::pow(ceiling_ / std::max(ceiling_, variance), power / 2));
        inverse_scales.push_back(1 / scales.back());
    }
    // Samples that are independent and alike are left as they are.
    const bool was_white = std::exchange(is_white_, spectrum_.values.back() <= ceiling_);
    if (was_white && is_white_) return;
    apply_whitening(spectrum_.reconstruct_with_eigenvalues(scales),
                    spectrum_.reconstruct_with_eigenvalues(inverse_scales));
}

void SampleModel::apply_whitening(PaddedFloatMatrix whitening, PaddedFloatMatrix inverse) {
    const PaddedFloatMatrix undo = subtract_identity(inverse_), apply = subtract_identity(whitening),
                            change = subtract_identity(multiply_matrices(inverse_, whitening));
    PaddedFloatMatrix precision = subtract_identity(multiply_matrices(whitening, whitening));
    if (basis_.size() > 0) precision = multiply_matrices(basis_columns_, precision);
    parallel_for_chunks(rows_.genes.size(), rows_per_block, [&](std::size_t begin, std::size_t end) {
        bool has_gaps = false;
        for (std::size_t row = begin; row < end; ++row) has_gaps |= !rows_.gaps[row].empty();
        PaddedFloatMatrix block = transform_rows(rows_.values.slice_rows(begin, end - begin), has_gaps ? undo : change);
        if (has_gaps) {
            impute_missing_values(block, begin, precision);
            block = transform_rows(block, apply);
        }
        for (std::size_t row = begin; row < end; ++row) {
            normalise(block[row - begin]);
            std::ranges::copy(block[row - begin], rows_.values[row].begin());
        }
    });
    whitening_ = std::move(whitening);
    inverse_ = std::move(inverse);
}

/// Sets each missing value to its conditional mean given the gene's other samples, by Gauss-Seidel iteration.
void SampleModel::impute_missing_values(PaddedFloatMatrix& block, std::size_t first,
                                        const PaddedFloatMatrix& precision) const {
    PaddedFloatMatrix in_basis = project_onto_basis(block);
    const bool has_basis = basis_.size() > 0;
    for (std::size_t i = 0; i < block.size(); ++i) {
        for (int sweep = 0; sweep < 2; ++sweep) {
            for (Index gap : rows_.gaps[first + i]) {
                const float own = 1 + (has_basis ? dot(precision[gap], basis_columns_[gap]) : precision[gap][gap]);
                const float step = -(block[i][gap] + dot(precision[gap], in_basis[i])) / own;
                block[i][gap] += step;
                if (has_basis) add_scaled(in_basis[i], step, basis_columns_[gap]);
            }
        }
    }
}

/// 1 / mean r^2 between the residuals of genes, over the pairs within some blocks.
double SampleModel::estimate_degrees_of_freedom(const FactorModel& factor_model) const {
    std::vector<double> sizes(factor_model.factors.size() + 1);
    for (Index module : factor_model.module) ++sizes[module];
    const PaddedFloatMatrix sums =
        sum_over_blocks(std::min(fitted_rows_, rows_for_degrees_of_freedom), [&](std::size_t begin, std::size_t end) {
            PaddedFloatMatrix sum(1, 2);
            if (end - begin < 2) return sum;
            const auto pairs = static_cast<double>((end - begin) * (end - begin - 1));
            double squares = pairs * compute_mean_squared_r(compute_residuals(factor_model, begin, end));
            // The residuals of a module's members sum to 0, which opposes them a little.
            std::vector<double> here(sizes.size());
            for (std::size_t row = begin; row < end; ++row) ++here[factor_model.module[row]];
            for (std::size_t module = 1; module < here.size(); ++module)
                squares -= here[module] * (here[module] - 1) / std::pow(std::max(1.0, sizes[module] - 1), 2);
            sum[0][0] = static_cast<float>(squares);
            sum[0][1] = static_cast<float>(pairs);
            return sum;
        });
    return sums[0][1] / std::max(1e-9F, sums[0][0]);
}

}  // namespace gclust
