#include "gclust/filter/split_scores.hpp"

#include <algorithm>
#include <cmath>

#include "gclust/core/table.hpp"

namespace gclust {

double split_scores(std::span<const double> scores, Split split) {
    std::vector<double> sorted(scores.begin(), scores.end());
    std::erase_if(sorted, [](double score) { return std::isnan(score); });
    if (sorted.empty()) return missing;
    std::sort(sorted.begin(), sorted.end());
    const std::size_t count = sorted.size();

    // Scaled to [0, 1], so that neither an offset nor a square loses digits.
    std::vector<double> sums(count + 1);
    for (std::size_t i = 0; i < count; ++i)
        sums[i + 1] = sums[i] + (sorted[i] - sorted[0]) / (sorted.back() - sorted[0]);
    const auto compute_cost = [&](std::size_t begin, std::size_t end) {
        // The squares of the scores are the same for every split, and are left out.
        if (split == Split::kmeans) return -std::pow(sums[end] - sums[begin], 2) / static_cast<double>(end - begin);
        // The distances to the median are the upper half less the lower half.
        const std::size_t half = (end - begin) / 2;
        return (sums[end] - sums[end - half]) - (sums[begin + half] - sums[begin]);
    };

    std::size_t best = 0;
    double best_cost = std::numeric_limits<double>::infinity();
    for (std::size_t first_high = 1; first_high < count; ++first_high) {
        if (sorted[first_high] == sorted[first_high - 1]) continue;
        if (const double total = compute_cost(0, first_high) + compute_cost(first_high, count); total < best_cost) {
            best_cost = total;
            best = first_high;
        }
    }
    return sorted[best];
}

std::vector<bool> select_top_scores(std::span<const double> scores, const std::vector<std::string>& names,
                                    std::size_t count) {
    std::vector<Index> order = order_by_name(names);
    std::erase_if(order, [&](Index gene) { return std::isnan(scores[gene]); });
    std::stable_sort(order.begin(), order.end(), [&](Index a, Index b) { return scores[a] > scores[b]; });
    std::vector<bool> marked(scores.size());
    for (std::size_t i = 0; i < std::min(count, order.size()); ++i) marked[order[i]] = true;
    return marked;
}

}  // namespace gclust
