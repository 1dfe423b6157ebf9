#include "gclust/compare/compare_partitions.hpp"

#include <map>

#include "core/pairs.hpp"

namespace gclust {
namespace {

double count_within_module_pairs(const std::vector<std::vector<Index>>& members) {
    double pairs = 0;
    for (const auto& genes : std::span(members).subspan(1)) pairs += count_pairs_among(genes.size());
    return pairs;
}

}  // namespace

Comparison compare_partitions(const Partition& reference, const Partition& other) {
    const auto own = reference.get_members(), others = other.get_members();
    Comparison comparison{.ari = 1, .pair_accuracy = 1, .pair_f1 = 1, .matches = std::vector<Match>(own.size())};
    double both = 0;
    for (Index module = 1; module < own.size(); ++module) {
        std::map<Index, std::size_t> overlaps;
        for (Index gene : own[module]) ++overlaps[other.module[gene]];
        overlaps.erase(0);
        for (const auto& [candidate, shared] : overlaps) {
            both += count_pairs_among(shared);
            const std::size_t size = others[candidate].size();
            const double jaccard =
                static_cast<double>(shared) / static_cast<double>(own[module].size() + size - shared);
            if (Match& best = comparison.matches[module]; jaccard > best.jaccard)
                best = {candidate, size, shared, jaccard};
        }
    }
    const double all = count_pairs_among(reference.module.size());
    const double first = count_within_module_pairs(own), second = count_within_module_pairs(others);
    if (const double discordant_pairs = first + second - 2 * both; discordant_pairs > 0) {
        const double expected_pairs = first * second / all;
        comparison.ari = (both - expected_pairs) / ((first + second) / 2 - expected_pairs);
        comparison.pair_accuracy = 1 - discordant_pairs / all;
        comparison.pair_f1 = 2 * both / (first + second);
    }
    return comparison;
}

}  // namespace gclust
