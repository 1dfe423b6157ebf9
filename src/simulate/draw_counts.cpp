#include "simulate/draw_counts.hpp"

#include <bit>
#include <boost/random/poisson_distribution.hpp>
#include <numeric>
#include <utility>

#include "core/random_bits.hpp"

namespace gclust {

WeightedChoice::WeightedChoice(std::span<const double> weights) {
    const double mean = std::accumulate(weights.begin(), weights.end(), 0.0) / static_cast<double>(weights.size());
    std::vector<double> left;
    std::vector<Index> light, heavy;
    for (Index item = 0; item < weights.size(); ++item) {
        slots_.push_back({0, item});
        (left.emplace_back(weights[item] / mean) < 1 ? light : heavy).push_back(item);
    }
    // Fill each underfull slot from an overfull item, which may then become underfull.
    while (!light.empty() && !heavy.empty()) {
        const Index item = light.back(), other = heavy.back();
        light.pop_back();
        slots_[item] = {static_cast<std::uint32_t>(left[item] * 0x1p32), other};
        left[other] -= 1 - left[item];
        if (left[other] >= 1) continue;
        heavy.pop_back();
        light.push_back(other);
    }
}

std::size_t draw_poisson(Random& random, double mean) {
    RandomBits bits{random};
    return boost::random::poisson_distribution<std::int64_t>(mean)(bits);
}

void CellCounts::flush_to_block(SparseBlock& block) {
    for (Index word = 0; word < is_seen_.size(); ++word) {
        for (std::uint64_t& bits = is_seen_[word]; bits != 0; bits &= bits - 1) {
            const Index gene = 64 * word + std::countr_zero(bits);
            block.rows.push_back(gene);
            block.values.push_back(static_cast<float>(std::exchange(counts_[gene], 0)));
        }
    }
    block.starts.push_back(block.rows.size());
}

}  // namespace gclust
