#include "clustering/mixture/row_neighbours.hpp"

#include <algorithm>

#include "core/parallel.hpp"
#include "correlation/rounded_kernel.hpp"

namespace gclust {
namespace {

/// Up to here, all pairs cost no more than the rest of the search.
constexpr std::size_t max_rows_for_all_pairs = 32768;
constexpr std::size_t rows_per_pivot = 2048;
constexpr std::size_t pivots_per_row = 3;

class RowSource : public TileSource {
public:
    explicit RowSource(const PaddedFloatMatrix& rows)
        : rows_(rows),
          view_(rows.size(), rows.get_width(),
                [&rows](std::span<const Index> some, std::span<double> block) {
                    for (std::size_t i = 0; i < some.size(); ++i)
                        std::ranges::copy(rows[some[i]].first(rows.get_width()), &block[i * rows.get_width()]);
                }),
          exclusion_(rows.size()),
          usable_(make_index_range(rows.size())) {}

    const std::vector<Exclusion>& get_exclusions() const override { return exclusion_; }
    const std::vector<Index>& get_usable_genes() const override { return usable_; }

    Panel pack_panel(std::span<const Index> genes) const override { return pack_rounded(view_, genes); }
    void fill_tile(const Panel& rows, const Panel& columns, float* tile) const override {
        multiply_rounded(rows, columns, rows_.get_width(), tile);
    }
    double compute_exact(Index a, Index b) const override { return dot(rows_[a], rows_[b]); }

private:
    const PaddedFloatMatrix& rows_;
    MatrixView view_;
    std::vector<Exclusion> exclusion_;
    std::vector<Index> usable_;
};

/// For each pivot, the rows that have it among their nearest.
std::vector<std::vector<Index>> gather_pivot_buckets(const PaddedFloatMatrix& rows, bool is_signed) {
    const PaddedFloatMatrix pivots = rows.slice_rows(0, rows.size() / rows_per_pivot).make_transpose();
    std::vector<Index> nearest(rows.size() * pivots_per_row);
    parallel_for_chunks(rows.size(), rows_per_block, [&](std::size_t begin, std::size_t end) {
        const PaddedFloatMatrix r = multiply_matrices(rows.slice_rows(begin, end - begin), pivots);
        const std::vector<Index> all = make_index_range(pivots.get_width());
        for (std::size_t row = begin; row < end; ++row) {
            const auto compute_similarity = [own = r[row - begin], is_signed](Index pivot) {
                return get_strength(own[pivot], is_signed);
            };
            std::ranges::partial_sort_copy(all, std::span(nearest).subspan(row * pivots_per_row, pivots_per_row),
                                           std::greater(), compute_similarity, compute_similarity);
        }
    });
    std::vector<std::vector<Index>> buckets(pivots.get_width());
    for (std::size_t i = 0; i < nearest.size(); ++i)
        buckets[nearest[i]].push_back(static_cast<Index>(i / pivots_per_row));
    return buckets;
}

void merge_best_neighbours(std::vector<Neighbour>& best, std::span<const Neighbour> found,
                           std::span<const Index> bucket, const NeighbourOptions& options) {
    std::vector<Neighbour> all = best;
    for (const auto [position, r] : found) {
        if (std::ranges::count(best, bucket[position], &Neighbour::gene) == 0) all.push_back({bucket[position], r});
    }
    std::ranges::sort(all, std::greater(),
                      [&](Neighbour other) { return std::pair(get_strength(other.r, options.is_signed), other.gene); });
    best.assign(all.begin(), all.begin() + static_cast<std::ptrdiff_t>(std::min(all.size(), options.count)));
}

}  // namespace

Neighbours find_row_neighbours(const PaddedFloatMatrix& rows, const NeighbourOptions& options,
                               const Progress& progress) {
    RowSource source(rows);
    if (rows.size() <= max_rows_for_all_pairs) {
        source.progress = progress;
        return find_neighbours(source, source.get_usable_genes(), options);
    }
    Neighbours best(rows.size());
    double done = 0;
    for (const std::vector<Index>& whole : gather_pivot_buckets(rows, options.is_signed)) {
        // A module of most genes draws them all to a few pivots.
        const std::size_t parts = whole.size() / (max_rows_for_all_pairs / 2) + 1;
        for (std::size_t part = 0; part < parts; ++part) {
            const std::span bucket(whole.data() + whole.size() * part / parts,
                                   whole.data() + whole.size() * (part + 1) / parts);
            const Neighbours found = find_neighbours(source, bucket, options);
            parallel_for_chunks(bucket.size(), rows_per_block, [&](std::size_t begin, std::size_t end) {
                for (std::size_t i = begin; i < end; ++i)
                    merge_best_neighbours(best[bucket[i]], found[i], bucket, options);
            });
            done += static_cast<double>(bucket.size()) / static_cast<double>(rows.size() * pivots_per_row);
            if (progress) progress("finding neighbours", done);
        }
    }
    return best;
}

}  // namespace gclust
