#pragma once

#include <cstdint>
#include <vector>

#include "correlation/neighbours.hpp"
#include "gclust/mmc/cluster_by_mmc.hpp"

namespace gclust {

/// The pairs above a threshold, and a random share of the others.
struct PairSample {
    SampledLinks links;
    float threshold;
    double share;
};

/// The genes that a search works on. Everything else in it counts positions in `genes`.
struct Problem {
    const TileSource& source;
    const TileSource& screen;  // makes the passes over all pairs; the source itself, or a rougher one
    Affinity affinity;
    std::vector<Index> genes;
    Neighbours neighbours;
    PairSample pairs;
    std::vector<float> gene_top;  // each gene's highest closeness
    float top = 0;                // the highest of all, which gets the weight 1
};

/// Finds the neighbours and the sample of pairs in one pass.
Problem make_problem(const TileSource& source, const TileSource& screen, const Affinity& affinity,
                     std::vector<Index> genes, std::uint64_t seed);

/// How many pairs to take for so many genes: a number for each gene, and at least a number that is cheap anyway.
inline double compute_pair_budget(std::size_t genes, double per_gene, double min_count) {
    return std::max(min_count, per_gene * static_cast<double>(genes));
}

/// For each gene, the first one that has the same profile (|r| = 1 within 1e-6), as far as the neighbours show.
std::vector<Index> find_representatives(const Problem& problem);

/// What a search returns.
struct Solution {
    double sigma = missing;
    std::vector<Index> labels = {};
    std::vector<CurvePoint> curve = {};
};

/// Sigma is searched in thousandths, first over the paper's range and at most to the limits.
namespace sigma_steps {
inline constexpr int lowest = 20;
inline constexpr int paper_first = 50;
inline constexpr int paper_last = 500;
inline constexpr int highest = 1000;
inline double to_sigma(int step) { return step / 1000.0; }
}  // namespace sigma_steps

}  // namespace gclust
