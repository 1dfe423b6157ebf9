#pragma once

#include <span>
#include <vector>

#include "core/random.hpp"
#include "gclust/core/matrix_view.hpp"

namespace gclust {

/// Draws one of many items by their weights in constant time (Walker's alias method).
class WeightedChoice {
public:
    explicit WeightedChoice(std::span<const double> weights);

    Index draw_index(Random& random) const {
        const std::uint64_t bits = random.draw_bits();
        const auto item = static_cast<Index>(((bits >> 32U) * slots_.size()) >> 32U);
        return static_cast<std::uint32_t>(bits) < slots_[item].own ? item : slots_[item].other;
    }

private:
    struct Slot {
        std::uint32_t own;  // the chance of the slot's own item, out of 2^32
        Index other;
    };
    std::vector<Slot> slots_;
};

std::size_t draw_poisson(Random& random, double mean);

/// One cell's negative binomial counts, in a time that follows their sum and not the number of genes.
/// Such a count is a sum of bursts. Their candidates come as a Poisson process at the rate of the gene's mean, so they
/// can be drawn for all genes at once, and then shared out.
class CellCounts {
public:
    explicit CellCounts(std::size_t genes) : counts_(genes), is_seen_((genes + 63) / 64) {}

    /// `excess` is the gene's mean times its dispersion. The burst is geometric from 0, with a ratio of x / (1 + x) for
    /// an x that is uniform up to `excess`, and counts one more unless it is then thinned out by the same ratio.
    void add_candidate(Index gene, double excess, Random& random) {
        const double x = excess * random.draw_uniform(), ratio = x / (1 + x);
        if (random.draw_uniform() < ratio) return;
        ++counts_[gene];
        while (random.draw_uniform() < ratio) ++counts_[gene];
        is_seen_[gene / 64] |= std::uint64_t{1} << (gene % 64);
    }

    /// Adds the cell to `block`, with its genes rising, and starts the next.
    void flush_to_block(SparseBlock& block);

private:
    std::vector<Index> counts_;
    std::vector<std::uint64_t> is_seen_;
};

}  // namespace gclust
