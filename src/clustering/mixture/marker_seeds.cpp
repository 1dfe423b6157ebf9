#include "clustering/mixture/marker_seeds.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "core/vectors.hpp"
#include "models/cells/cell_significance.hpp"
#include "models/covariance/decompose.hpp"

namespace gclust {
namespace {

/// The genes with the most unexplained shared variance, whose pairs are correlated in one pass over the cells.
constexpr std::size_t max_seed_candidates = 256;
constexpr std::size_t max_seed_size = 10;
/// Chance gives a pair this z about once among the pairs of 10,000 genes.
constexpr double min_seed_z = 5.5;
/// A gene joins a seed if its mean r with the members is at least this fraction of the mean r among them.
constexpr double min_relative_seed_correlation = 0.5;
/// A seed that correlates more with a module's factor is a part of that module, such as its most abundant genes.
constexpr double max_seed_factor_correlation = 0.8;
/// Factors are collinear along an eigenvector of their correlations with a smaller eigenvalue.
constexpr double min_factor_eigenvalue = 1e-4;

/// Each gene's coordinates in an orthonormal basis of the module factors.
PaddedFloatMatrix project_on_factors(std::span<const Index> genes, const Partition& partition,
                                     std::span<const double> weights, const GeneFits& fits) {
    const std::size_t module_count = partition.module_count();
    PaddedFloatMatrix r(partition.module.size(), module_count), factor_r(module_count, module_count);
    for (Index gene : genes) {
        std::ranges::copy(fits.r.get_row(gene), r[gene].begin());
        if (partition.module[gene] != 0)
            add_scaled(factor_r[partition.module[gene] - 1], static_cast<float>(weights[gene]), r[gene]);
    }
    for (std::size_t module = 0; module < module_count; ++module) {
        const float length = factor_r[module][module];
        for (float& value : factor_r[module]) value /= length;
    }
    const Spectrum spectrum = decompose_symmetric(factor_r);
    std::vector<double> inverse_roots(module_count);
    std::ranges::transform(spectrum.values, inverse_roots.begin(),
                           [](double value) { return value > min_factor_eigenvalue ? 1 / std::sqrt(value) : 0; });
    return multiply_matrices(r, spectrum.reconstruct_with_eigenvalues(inverse_roots));
}

/// Grows `seed` from the indices that are not `is_taken`, and marks those that it adds.
void grow_seed(const Matrix& r, std::vector<Index>& seed, std::vector<bool>& is_taken) {
    double pair_sum = r(seed[0], seed[1]);
    while (seed.size() < max_seed_size) {
        Index best = 0;
        double best_sum = 0;
        for (Index other = 0; other < is_taken.size(); ++other) {
            double sum = 0;
            for (Index member : seed) sum += r(other, member);
            if (!is_taken[other] && sum > best_sum) std::tie(best, best_sum) = std::pair(other, sum);
        }
        if (best_sum < min_relative_seed_correlation * 2 * pair_sum / static_cast<double>(seed.size() - 1)) return;
        seed.push_back(best);
        is_taken[best] = true;
        pair_sum += best_sum;
    }
}

}  // namespace

std::vector<std::vector<Index>> find_marker_seeds(const CellModel& cells, const Profiles& profiles,
                                                  const Partition& partition, std::span<const double> weights,
                                                  const GeneFits& fits) {
    const PaddedFloatMatrix projections = partition.module_count() == 0
                                              ? PaddedFloatMatrix(partition.module.size(), 1)
                                              : project_on_factors(profiles.usable, partition, weights, fits);
    std::vector<double> unexplained(partition.module.size()), shared(partition.module.size());
    for (Index gene : profiles.usable) {
        const double explained = dot(projections[gene], projections[gene]);
        const double communality =
            std::pow(profiles.deviation[gene], 2) * static_cast<double>(profiles.samples.size() - 1);
        unexplained[gene] = std::max(1 - explained, min_factor_eigenvalue);
        shared[gene] = (communality - explained) / unexplained[gene];
    }
    std::vector<Index> candidates = profiles.usable;
    std::ranges::stable_sort(candidates, std::greater(), [&](Index gene) { return shared[gene]; });
    candidates.resize(std::min(candidates.size(), max_seed_candidates));

    Matrix r = cells.correlate_genes(candidates);
    const double min_r =
        std::max(min_marker_correlation, min_seed_z / std::sqrt(static_cast<double>(cells.get_nonempty_count())));
    std::vector<std::tuple<double, Index, Index>> pairs;
    for (Index i = 0; i < candidates.size(); ++i) {
        for (Index j = 0; j < i; ++j) {
            const Index a = candidates[i], b = candidates[j];
            r(i, j) = r(j, i) =
                (r(i, j) - dot(projections[a], projections[b])) / std::sqrt(unexplained[a] * unexplained[b]);
            if (r(i, j) >= min_r) pairs.emplace_back(r(i, j), i, j);
        }
    }
    std::ranges::sort(pairs, std::greater());

    std::vector<std::vector<Index>> seeds;
    std::vector<bool> is_taken(candidates.size());
    for (const auto& [pair_r, i, j] : pairs) {
        if (is_taken[i] || is_taken[j]) continue;
        std::vector<Index> seed{i, j};
        is_taken[i] = is_taken[j] = true;
        grow_seed(r, seed, is_taken);
        seeds.push_back(gather_elements(candidates, seed));
    }
    const GeneFits seed_fits = cells.fit_members(make_partition_from_groups(seeds, partition.module.size()),
                                                 std::vector<double>(partition.module.size(), 1));
    std::vector<Index> supported = make_index_range(seeds.size());
    std::erase_if(supported, [&](Index i) { return !has_support(seed_fits, i + 1, seeds[i]); });
    std::erase_if(supported, [&](Index i) {
        double length = 0;
        std::vector<double> products(partition.module_count());
        for (Index gene : seeds[i]) {
            length += seed_fits.r(gene, i);
            add_scaled(products, 1, fits.r.get_row(gene));
        }
        return std::ranges::any_of(products,
                                   [&](double product) { return product > max_seed_factor_correlation * length; });
    });
    return gather_elements(seeds, supported);
}

}  // namespace gclust
