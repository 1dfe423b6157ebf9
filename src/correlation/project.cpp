#include "correlation/project.hpp"

#include <algorithm>

#include "core/parallel.hpp"
#include "correlation/packing.hpp"
#include "correlation/product_kernel.hpp"

namespace gclust {
namespace {

/// Recentres and rescales the vectors over a gene's observed samples. `by_sample` holds them in its columns.
void rescale_for_missing_values(const Matrix& by_sample, std::span<const Index> gaps, std::span<float> r) {
    std::vector<double> sums(r.size()), squares(r.size(), 1);
    for (Index gap : gaps) {
        for (std::size_t j = 0; j < r.size(); ++j) {
            sums[j] += by_sample(gap, j);
            squares[j] -= by_sample(gap, j) * by_sample(gap, j);
        }
    }
    const auto shared = static_cast<double>(by_sample.get_row_count() - gaps.size());
    for (std::size_t j = 0; j < r.size(); ++j) {
        r[j] = static_cast<float>(r[j] / std::sqrt(std::max(1e-6, squares[j] - sums[j] * sums[j] / shared)));
    }
}

}  // namespace

void project_profiles(const Profiles& profiles, const Matrix& unit_vectors,
                      const std::function<void(Index, std::span<const float>)>& visit) {
    const std::size_t count = unit_vectors.get_row_count(), depth = unit_vectors.get_column_count();
    const std::vector<Panel> vectors = pack_panels(
        make_index_range(count), [&](std::span<const Index> some) { return pack_rows(unit_vectors, some); });
    Matrix by_sample = Matrix::make_uninitialised(depth, count);
    for (std::size_t j = 0; j < count; ++j) {
        for (std::size_t sample = 0; sample < depth; ++sample) by_sample(sample, j) = unit_vectors(j, sample);
    }
    parallel_for_chunks(profiles.usable.size(), tile_size, [&](std::size_t begin, std::size_t end) {
        const Panel panel = pack_rows(profiles.get_vectors(), std::span(profiles.usable).subspan(begin, end - begin));
        const std::vector<Index>& genes = panel.genes;
        const std::shared_ptr<float> tile = allocate_floats(tile_size * tile_size);
        std::vector<float> band(genes.size() * count);
        for (const Panel& some : vectors) {
            multiply_panels(panel, some, depth, tile.get());
            for (std::size_t i = 0; i < genes.size(); ++i) {
                std::copy_n(tile.get() + i * tile_size, some.genes.size(), &band[i * count + some.genes.front()]);
            }
        }
        for (std::size_t i = 0; i < genes.size(); ++i) {
            const auto r = std::span(band).subspan(i * count, count);
            if (!profiles.gaps[genes[i]].empty()) rescale_for_missing_values(by_sample, profiles.gaps[genes[i]], r);
            visit(genes[i], r);
        }
    });
}

}  // namespace gclust
