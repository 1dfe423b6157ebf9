#include "annotate/sample_components.hpp"

#include <algorithm>
#include <cmath>

#include "core/parallel.hpp"
#include "core/random.hpp"
#include "core/vectors.hpp"
#include "linalg/leading_eigenvector.hpp"

namespace gclust {
namespace {

constexpr std::size_t genes_per_chunk = 256;
/// A component that explains a smaller fraction of the variance is rounding error.
constexpr double min_variance_fraction = 1e-9;

/// Multiplies by the samples' cross products over the genes, without forming them.
void multiply_gram_matrix(const Profiles& profiles, std::span<const Index> genes, std::span<const double> vector,
                          std::span<double> product) {
    Matrix sums((genes.size() + genes_per_chunk - 1) / genes_per_chunk, vector.size());
    parallel_for_chunks(genes.size(), genes_per_chunk, [&](std::size_t begin, std::size_t end) {
        const Matrix block = profiles.read(genes.subspan(begin, end - begin));
        for (std::size_t row = 0; row < block.get_row_count(); ++row)
            add_scaled(sums.get_row(begin / genes_per_chunk), compute_dot(block.get_row(row), vector),
                       block.get_row(row));
    });
    std::ranges::fill(product, 0);
    for (std::size_t chunk = 0; chunk < sums.get_row_count(); ++chunk) add_scaled(product, 1, sums.get_row(chunk));
}

}  // namespace

SampleComponents find_sample_components(const Profiles& profiles, std::span<const Index> genes, std::size_t count) {
    const std::size_t samples = profiles.samples.size();
    SampleComponents result{Matrix(count, samples), std::vector<double>(count)};
    std::vector<Eigenpair> found;
    const auto multiply_deflated = [&](std::span<const double> vector, std::span<double> product) {
        multiply_gram_matrix(profiles, genes, vector, product);
        for (const Eigenpair& earlier : found)
            add_scaled(product, -earlier.value * compute_dot(earlier.vector, vector), earlier.vector);
    };
    Random random(1);
    for (std::size_t component = 0; component < count && !genes.empty(); ++component) {
        std::vector<double> start(samples);
        for (double& value : start) value = random.draw_normal();
        Eigenpair pair = compute_leading_eigenvector(multiply_deflated, std::move(start));
        const double share = pair.value / static_cast<double>(genes.size());
        if (!(share > min_variance_fraction)) break;
        const double farthest = std::ranges::max(pair.vector, {}, [](double value) { return std::abs(value); });
        add_scaled(result.scores.get_row(component),
                   std::copysign(std::sqrt(pair.value * (static_cast<double>(samples) - 1)), farthest), pair.vector);
        result.variance_explained[component] = share;
        found.push_back(std::move(pair));
    }
    return result;
}

}  // namespace gclust
