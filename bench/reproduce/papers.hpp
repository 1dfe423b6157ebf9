#pragma once

#include <filesystem>
#include <type_traits>
#include <vector>

#include "core/parallel.hpp"

namespace gclust::bench {

// Each prints Markdown tables of our figures beside the published ones.
void reproduce_mmc();
void reproduce_filtering();
void reproduce_trixy(const std::filesystem::path& real_tables);

/// The results of `draw(seed)` for the seeds 1 to `draws`.
template <class Draw>
auto for_each_seed(std::size_t draws, const Draw& draw) {
    std::vector<std::invoke_result_t<Draw, std::size_t>> results(draws);
    parallel_for(draws, [&](std::size_t i) { results[i] = draw(i + 1); });
    return results;
}

template <class Items, class Measure>
double mean(const Items& items, const Measure& measure) {
    double sum = 0;
    for (const auto& item : items) sum += static_cast<double>(std::invoke(measure, item));
    return sum / static_cast<double>(items.size());
}

}  // namespace gclust::bench
