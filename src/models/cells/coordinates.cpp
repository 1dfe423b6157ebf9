#include "models/cells/coordinates.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/random.hpp"
#include "models/covariance/decompose.hpp"

namespace gclust {
namespace {

/// The search needs noise components beside the signal components, to estimate each gene's noise fraction. Many more
/// would mask weak programs.
constexpr std::size_t min_directions = 64;
constexpr std::size_t noise_directions = 32;
constexpr std::size_t max_directions = 192;
/// From a random start, this many iterations converge for every component above the noise edge.
constexpr int subspace_iterations = 8;
/// Subtracting this fraction of the noise edge from all eigenvalues speeds up convergence without amplifying small
/// ones.
constexpr double shift = 0.3;

/// The largest variance that sampling alone gives (Marchenko and Pastur).
double compute_noise_edge(std::size_t variables, std::size_t observations) {
    return std::pow(1 + std::sqrt(static_cast<double>(variables) / static_cast<double>(observations)), 2);
}

/// The eigenvectors in columns, each times `scale_of(eigenvalue)`. Numerically null ones are zero.
template <class Scale>
PaddedFloatMatrix scale_eigenvectors(const Spectrum& spectrum, Scale scale_of) {
    PaddedFloatMatrix scaled(spectrum.vectors.size(), spectrum.vectors.get_width());
    for (std::size_t i = 0; i < scaled.size(); ++i) {
        if (spectrum.values[i] > 1e-6 * spectrum.values.back())
            add_scaled(scaled[i], static_cast<float>(scale_of(spectrum.values[i])), spectrum.vectors[i]);
    }
    return scaled.make_transpose();
}

double compute_inverse_sqrt(double value) { return 1 / std::sqrt(value); }

PaddedFloatMatrix orthonormalise_columns(const PaddedFloatMatrix& rows) {
    return multiply_matrices(
        rows, scale_eigenvectors(decompose_symmetric(compute_cross_product(rows, rows)), compute_inverse_sqrt));
}

/// The given columns, then random ones up to `width`. Each gene's level sum seeds its row, so the result is
/// deterministic.
PaddedFloatMatrix append_random_columns(const PaddedFloatMatrix& rows, std::size_t width, const Residuals& residuals) {
    const std::vector<Index>& genes = residuals.get_usable_genes();
    PaddedFloatMatrix wider(rows.size(), width);
    const double spread = std::sqrt(12 / static_cast<double>(genes.size()));
    for (Index gene : genes) {
        Random random(width, residuals.get_store().get_level_sums()[gene]);
        const auto row = wider[gene];
        std::ranges::copy(rows[gene].first(rows.get_width()), row.begin());
        for (std::size_t column = rows.get_width(); column < width; ++column)
            row[column] = static_cast<float>(spread * (random.draw_uniform() - 0.5));
    }
    return wider;
}

PaddedFloatMatrix select_last_columns(const PaddedFloatMatrix& rows, std::size_t count) {
    return rows.make_transpose().slice_rows(rows.get_width() - count, count).make_transpose();
}

/// The axes of the rows' covariance, in columns. Tyler's estimate counts each row by its direction alone.
PaddedFloatMatrix estimate_robust_axes(const PaddedFloatMatrix& rows) {
    Spectrum spectrum = decompose_symmetric(compute_cross_product(rows, rows));
    for (int step = 0; step < 6; ++step) {
        const PaddedFloatMatrix white = multiply_matrices(rows, scale_eigenvectors(spectrum, compute_inverse_sqrt));
        PaddedFloatMatrix weighted(rows.size(), rows.get_width());
        for (std::size_t i = 0; i < rows.size(); ++i)
            add_scaled(weighted[i], 1 / std::sqrt(dot(white[i], white[i]) + 1e-30F), rows[i]);
        spectrum = decompose_symmetric(compute_cross_product(weighted, weighted));
    }
    return spectrum.vectors.make_transpose();
}

/// How the variance of the genes along one axis grows with their mean.
struct VarianceTrend {
    double base;
    double slope = 0;

    double predict_variance(double mean) const { return base + slope * mean; }
};

/// By medians, since the genes of a module are few and must not count as broad structure.
VarianceTrend fit_trend(std::span<const float> values, std::span<const double> means, std::span<const Index> lowest,
                        std::span<const Index> highest, std::size_t cells) {
    constexpr double median_of_normal_squares = 0.4549;
    const auto compute_median_over = [&](std::span<const Index> genes, auto of_variance) {
        std::vector<double> terms;
        for (Index gene : genes)
            terms.push_back(of_variance(values[gene] * values[gene] / median_of_normal_squares, means[gene]));
        const auto middle = terms.begin() + std::ssize(terms) / 2;
        std::ranges::nth_element(terms, middle);
        return *middle;
    };
    // No r varies less than sampling makes it.
    const double min_variance = 1 / static_cast<double>(cells);
    VarianceTrend trend{min_variance};
    for (int step = 0; step < 3; ++step) {
        trend.base = std::max(min_variance, compute_median_over(lowest, [&](double variance, double mean) {
                                  return variance - trend.slope * mean;
                              }));
        trend.slope = std::max(0.0, compute_median_over(highest, [&](double variance, double mean) {
                                   return (variance - trend.base) / mean;
                               }));
    }
    return trend;
}

}  // namespace

PaddedFloatMatrix find_coordinates(const Residuals& residuals) {
    const std::vector<Index>& genes = residuals.get_usable_genes();
    const std::size_t cells = residuals.get_store().get_nonempty_count();
    // A small plate keeps all of its dimensions, since each is a degree of freedom of the significance test.
    const std::size_t rank = cells - std::min(cells, residuals.get_basis().size() + 2);
    const std::size_t limit =
        std::min({max_directions, genes.size(), std::max(cells / 2, std::min(min_directions, rank))});
    const double edge = compute_noise_edge(genes.size(), cells);
    PaddedFloatMatrix directions = append_random_columns(PaddedFloatMatrix(residuals.get_store().get_gene_count(), 0),
                                                         std::min(min_directions, limit), residuals);
    for (int pass = 1, last = subspace_iterations;; ++pass) {
        directions = orthonormalise_columns(directions);
        const std::string stage = fmt::format("finding components, pass {} of {}", pass, last);
        PaddedFloatMatrix next = residuals.multiply_weights(directions, {stage, genes, genes}).products;
        const Spectrum spectrum = decompose_symmetric(compute_cross_product(directions, next));
        const std::size_t needed =
            noise_directions + std::ranges::count_if(spectrum.values, [&](double variance) { return variance > edge; });
        const bool widens = needed > directions.get_width() && directions.get_width() < limit;
        if (pass == last && !widens) {
            return select_last_columns(multiply_matrices(next, scale_eigenvectors(spectrum, compute_inverse_sqrt)),
                                       std::min(next.get_width(), std::max(needed, min_directions)));
        }
        for (Index gene : genes) add_scaled(next[gene], static_cast<float>(-shift * edge), directions[gene]);
        // Along the eigenvectors the columns are nearly orthogonal, and at like lengths they stay well apart in floats.
        directions = multiply_matrices(
            next, scale_eigenvectors(spectrum, [&](double variance) { return 1 / std::max(variance, edge); }));
        if (!widens) continue;
        directions = append_random_columns(directions, std::min(2 * directions.get_width(), limit), residuals);
        last = std::max(last, pass + subspace_iterations / 2);
    }
}

PaddedFloatMatrix equalize_variances(const PaddedFloatMatrix& coordinates, const Residuals& residuals) {
    const std::vector<double>& means = residuals.get_means();
    std::vector<Index> by_mean = residuals.get_usable_genes();
    std::ranges::stable_sort(by_mean, {}, [&](Index gene) { return means[gene]; });
    const double usual_mean = means[by_mean[by_mean.size() / 2]];
    // A quarter of the genes at each end, or as many as it takes to find the axes.
    const std::size_t part = std::max(by_mean.size() / 4, std::min(by_mean.size(), 8 * coordinates.get_width()));
    const auto lowest = std::span(by_mean).first(part), highest = std::span(by_mean).last(part);

    PaddedFloatMatrix evened = multiply_matrices(coordinates, estimate_robust_axes(coordinates.gather_rows(highest)));
    const PaddedFloatMatrix columns = evened.make_transpose();
    for (std::size_t column = 0; column < columns.size(); ++column) {
        const VarianceTrend trend =
            fit_trend(columns[column], means, lowest, highest, residuals.get_store().get_nonempty_count());
        for (Index gene : by_mean)
            evened[gene][column] *=
                static_cast<float>(std::sqrt(trend.predict_variance(usual_mean) / trend.predict_variance(means[gene])));
    }
    return evened;
}

PaddedFloatMatrix convert_to_pseudo_samples(const PaddedFloatMatrix& coordinates, const Residuals& residuals) {
    const std::size_t width = coordinates.get_width();
    // Rounding can turn eigenvectors of like values at will, so the axes are set by fixed random sums of the genes.
    const PaddedFloatMatrix sums = compute_cross_product(
        append_random_columns(PaddedFloatMatrix(coordinates.size(), 0), width, residuals), coordinates);
    PaddedFloatMatrix axes = orthonormalise_rows(sums);
    for (std::size_t i = 0; i < width; ++i) {
        if (dot(axes[i], sums[i]) < 0) add_scaled(axes[i], -2, axes[i]);
    }
    PaddedFloatMatrix mixing(width + 1, width + 1);
    Random random(0);
    for (std::size_t row = 0; row <= width; ++row) {
        for (float& value : mixing[row].first(width + 1))
            value = row == 0 ? 1 : static_cast<float>(random.draw_normal());
    }
    return multiply_matrices(coordinates,
                             compute_cross_product(axes, orthonormalise_rows(mixing).slice_rows(1, width)));
}

}  // namespace gclust
