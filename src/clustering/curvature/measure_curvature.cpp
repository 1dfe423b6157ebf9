// A link's triangles are the neighbours that its two genes share. Each gene's neighbours are kept as the non-zero words
// of a bit set, so in a dense core one AND and one bit count stand for up to 64 comparisons.
#include "gclust/clustering/curvature/measure_curvature.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <mutex>
#include <numeric>

#include "core/parallel.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "clustering/curvature/measure_curvature.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "clustering/curvature/neighbour_sets.hpp"

HWY_BEFORE_NAMESPACE();
namespace gclust::HWY_NAMESPACE {

/// Adds to `shared` the common neighbours over each link from the genes [begin, end) to a later gene. It is compiled
/// for each target to get the processor's own bit count.
void count_shared_neighbours(const std::vector<NeighbourSet>& sets, std::size_t begin, std::size_t end,
                             std::uint64_t* shared) {
    std::vector<std::uint64_t> own(sets.size() / 64 + 1);
    for (std::size_t gene = begin; gene < end; ++gene) {
        for (const auto [bits, word] : sets[gene]) own[word] = bits;
        for (auto [bits, word] : sets[gene]) {
            if (word < gene / 64) continue;
            for (; bits != 0; bits &= bits - 1) {
                const std::size_t other = word * 64 + std::countr_zero(bits);
                if (other < gene) continue;
                std::uint64_t count = 0;
#pragma GCC unroll 4
                for (const NeighbourWord& theirs : sets[other])
                    count += __builtin_popcountll(own[theirs.word] & theirs.bits);
                shared[gene] += count;
                shared[other] += count;
            }
        }
        for (const NeighbourWord& entry : sets[gene]) own[entry.word] = 0;
    }
}

}  // namespace gclust::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gclust {

HWY_EXPORT(count_shared_neighbours);

Curvature measure_curvature(std::size_t genes, std::span<const Link> links) {
    Curvature result{std::vector<Index>(genes), std::vector<double>(genes), std::vector<double>(genes, missing)};
    for (const Link& link : links) {
        ++result.degree[link.a];
        ++result.degree[link.b];
    }
    const NeighbourSets neighbours = make_neighbour_sets(links, result.degree);
    const std::size_t linked = neighbours.genes.size();

    std::mutex totals;  // whole numbers, so their order does not matter
    parallel_for_chunks(linked, std::max<std::size_t>(64, linked / 256), [&](std::size_t begin, std::size_t end) {
        std::vector<std::uint64_t> shared(linked);
        HWY_DYNAMIC_DISPATCH(count_shared_neighbours)(neighbours.sets, begin, end, shared.data());
        const std::scoped_lock lock(totals);
        for (std::size_t i = begin; i < linked; ++i) {
            if (shared[i] != 0) result.triangles[neighbours.genes[i]] += static_cast<double>(shared[i]) / 2;
        }
    });
    for (Index gene : neighbours.genes) {
        const double degree = result.degree[gene];
        result.curvature[gene] = result.triangles[gene] / (degree * (degree - 1) / 2);
    }
    return result;
}

}  // namespace gclust
#endif
