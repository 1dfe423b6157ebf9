#include "stats/ranks.hpp"

#include <hwy/contrib/sort/vqsort.h>

#include <algorithm>
#include <bit>
#include <cstdint>
#include <numeric>
#include <vector>

namespace gclust {
namespace {

const hwy::Sorter& get_sorter() {
    thread_local const hwy::Sorter own;
    return own;
}

/// Bits that sort as the number does. Adding 0 makes -0 equal to it.
std::uint64_t to_sortable_bits(double value) {
    const auto bits = std::bit_cast<std::uint64_t>(value + 0.0);
    return value < 0 ? ~bits : bits | (1ULL << 63);
}

/// Calls `visit(first rank from 0, positions)` for each set of equal values, from the least up. It may change those.
/// The keys are single words, a value's leading bits and then its position, since Highway's sort of wider keys aborts
/// on processors without SSE4.
template <class Visit>
void for_each_tie(std::span<const double> values, Visit visit) {
    const std::uint64_t position_mask = std::bit_ceil(values.size()) - 1;
    std::vector<std::uint64_t> order(values.size());
    for (std::size_t i = 0; i < values.size(); ++i) order[i] = (to_sortable_bits(values[i]) & ~position_mask) | i;
    get_sorter()(order.data(), order.size(), hwy::SortAscending());

    const auto get_value_at = [&](std::uint64_t position) { return values[position]; };
    for (std::size_t begin = 0, end = 0; begin < order.size();) {
        const std::uint64_t last_alike = order[begin] | position_mask;
        while (end < order.size() && order[end] <= last_alike) order[end++] &= position_mask;
        // Values that share their leading bits are nearly always equal.
        const auto alike = std::span(order).subspan(begin, end - begin);
        if (alike.size() > 1 && !std::ranges::is_sorted(alike, {}, get_value_at))
            std::ranges::stable_sort(alike, {}, get_value_at);
        while (begin < end) {
            std::size_t count = 1;
            while (begin + count < end && values[order[begin + count]] == values[order[begin]]) ++count;
            visit(begin, std::span(order).subspan(begin, count));
            begin += count;
        }
    }
}

}  // namespace

double compute_median(std::span<double> values) {
    get_sorter()(values.data(), values.size(), hwy::SortAscending());
    return values[(values.size() - 1) / 2] / 2 + values[values.size() / 2] / 2;
}

double compute_sorted_sum(std::span<double> values) {
    std::sort(values.begin(), values.end());
    return std::accumulate(values.begin(), values.end(), 0.0);
}

void replace_by_ranks(std::span<double> values) {
    for_each_tie(values, [&](std::size_t first, std::span<const std::uint64_t> tied) {
        for (const std::uint64_t position : tied)
            values[position] = static_cast<double>(2 * first + tied.size() + 1) / 2;
    });
}

void replace_by_scores(std::span<double> values, std::span<const double> scores, Random& random) {
    for_each_tie(values, [&](std::size_t first, std::span<std::uint64_t> tied) {
        random.shuffle(tied);
        for (std::size_t i = 0; i < tied.size(); ++i) values[tied[i]] = scores[first + i];
    });
}

}  // namespace gclust
