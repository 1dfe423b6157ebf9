#include "models/covariance/two_levels.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/parallel.hpp"
#include "core/vectors.hpp"
#include "models/covariance/likelihood.hpp"

namespace gclust {

TwoLevelTest::Levels TwoLevelTest::find_levels(std::span<const double> unit) const {
    const auto samples = static_cast<double>(unit.size());
    double cut = 0, sharpness = 0;
    for (int round = 0; round < 2; ++round) {
        double on = 0, sum = 0;
        for (double value : unit) {
            on += static_cast<double>(value > cut);
            sum += value * static_cast<double>(value > cut);
        }
        if (on == 0 || on == samples) return {};
        // The values are centred, so the other level's sum is the opposite.
        cut = (sum / on - sum / (samples - on)) / 2;
        sharpness = sum * sum / on + sum * sum / (samples - on);
    }
    if (sharpness < hyperparameters_.min_sharpness) return {};
    Levels levels{.sharpness = sharpness};
    for (double value : unit) levels.is_on.push_back(value > cut);
    levels.on = std::count(levels.is_on.begin(), levels.is_on.end(), true);
    return std::min(levels.on, unit.size() - levels.on) <
                   static_cast<std::size_t>(hyperparameters_.min_samples_per_level)
               ? Levels()
               : levels;
}

TwoLevelTest::TwoLevelTest(const Profiles& profiles, std::span<const Index> sample,
                           const Hyperparameters& hyperparameters)
    : profiles_(profiles),
      hyperparameters_(hyperparameters),
      levels_(profiles.get_gene_count()),
      tail_(profiles.samples.size()) {
    parallel_for_chunks(levels_.size(), 256, [&](std::size_t begin, std::size_t end) {
        std::vector<double> unit(profiles.samples.size());
        for (std::size_t gene = begin; gene < end; ++gene) {
            profiles.read(gene, unit);
            levels_[gene] = find_levels(unit);
        }
    });
    for (Index gene : sample) {
        if (levels_[gene].on == 0) ordinary_.push_back(gene);
    }
    std::vector<double> sorted;
    for (const Levels& gene : levels_) {
        if (gene.on > 0) sorted.push_back(gene.sharpness);
    }
    std::sort(sorted.begin(), sorted.end());
    for (Levels& gene : levels_) {
        // Rounding depends on the order of the samples, and must not tell equal genes apart.
        gene.as_sharp =
            static_cast<double>(sorted.end() - std::lower_bound(sorted.begin(), sorted.end(), gene.sharpness - 1e-9));
    }
}

double TwoLevelTest::compute_log_p_value(const Levels& a, const Levels& b) const {
    std::size_t both = 0;
    for (std::size_t sample = 0; sample < a.is_on.size(); ++sample) both += a.is_on[sample] && b.is_on[sample] ? 1 : 0;
    const double together = tail_.compute_log_p(both, a.on, b.on),
                 opposed = tail_.compute_log_p(a.on - both, a.on, a.is_on.size() - b.on);
    return std::min(0.0, std::min(together, opposed) + std::numbers::ln2);
}

/// The variance that the other genes have along this one, against an ordinary direction's. It is 2 where the samples
/// come in duplicate, and far more along a batch.
double TwoLevelTest::compute_variance_inflation(Index gene) const {
    if (ordinary_.empty()) return 1;
    std::vector<double> own(profiles_.samples.size()), other(own.size());
    profiles_.read(gene, own);
    double sum = 0;
    for (Index ordinary : ordinary_) {
        profiles_.read(ordinary, other);
        sum += std::pow(compute_dot(own, other), 2);
    }
    return std::max(1.0, sum / static_cast<double>(ordinary_.size()) * static_cast<double>(own.size() - 1));
}

double TwoLevelTest::test_gene_set(std::span<const Index> members) const {
    std::vector<Index> genes(members.begin(), members.end());
    std::erase_if(genes, [&](Index gene) { return levels_[gene].on == 0; });
    if (genes.size() < min_core_size) return missing;

    // The others are compared with the sharpest gene, and taken in the order of their agreement.
    const Index anchor = *std::ranges::max_element(genes, {}, [&](Index gene) { return levels_[gene].sharpness; });
    const double repeats = compute_variance_inflation(anchor);
    if (repeats > hyperparameters_.max_variance_inflation) return missing;
    std::vector<std::pair<double, Index>> others;
    for (Index gene : genes) {
        if (gene != anchor) others.emplace_back(compute_log_p_value(levels_[anchor], levels_[gene]) / repeats, gene);
    }
    std::ranges::stable_sort(others, {}, &std::pair<double, Index>::first);

    double size = 1, pool = levels_[anchor].as_sharp, best = missing;
    for (const auto& [log_p, gene] : others) {
        pool = std::max(pool, levels_[gene].as_sharp);
        if (++size < min_core_size) continue;
        // Permutation preserves each gene's sharpness, so the selection is among the genes that are at least as sharp.
        // The other terms penalise the choice of the anchor, both counts, the agreement threshold and this test.
        const double selection_penalty = compute_log_binomial(pool, size) +
                                         std::log(size * size * (size - 1) * pool * (pool - 1)) +
                                         2 * std::log(2 - log_p) + std::numbers::ln10;
        best = std::fmax(best, -(size - 1) * log_p - selection_penalty);
    }
    return best;
}

}  // namespace gclust
