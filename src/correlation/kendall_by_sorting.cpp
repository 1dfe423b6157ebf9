#include "correlation/kendall_by_sorting.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <numeric>

#include "core/parallel.hpp"
#include "stats/ranks.hpp"

namespace gclust {
namespace {

/// Counts how many of the ranks added so far lie above a given one. Each hexadecimal digit of a rank has a level of
/// counters, sixteen of which are one short vector sum.
class RankCounter {
public:
    explicit RankCounter(std::size_t ranks) : equal_(ranks) {
        for (int level = 0; level < levels; ++level) above_[level].resize((ranks >> (digit_bits * (level + 1))) + 1);
    }

    int count_above(Index rank) const {
        int count = 0;
#pragma GCC unroll 4
        for (int level = 0; level < levels; ++level, rank /= radix) count += above_[level][rank / radix][rank % radix];
        return count;
    }
    int count_equal(Index rank) const { return equal_[rank]; }

    void add(Index rank) {
        ++equal_[rank];
#pragma GCC unroll 4
        for (int level = 0; level < levels; ++level, rank /= radix)
            above_[level][rank / radix] += lower_digits[rank % radix];
    }

private:
    static constexpr int digit_bits = 4, radix = 1 << digit_bits, levels = 4;

    struct Counters {
        std::array<std::uint16_t, radix> counts;
        std::uint16_t operator[](Index digit) const { return counts[digit]; }
        void operator+=(const Counters& other) {
            const Counters added = other;
            for (int digit = 0; digit < radix; ++digit) counts[digit] += added.counts[digit];
        }
    };

    /// Entry d has a 1 for each digit under d.
    static inline const std::array<Counters, radix> lower_digits = [] {
        std::array<Counters, radix> table{};
        for (int digit = 0; digit < radix; ++digit) std::fill_n(table[digit].counts.begin(), digit, 1);
        return table;
    }();

    std::array<std::vector<Counters>, levels> above_;
    std::vector<std::uint16_t> equal_;
};

constexpr std::int32_t gap = -1;

struct SortedGene {
    std::vector<std::int32_t> ranks;   // by sample, from 0; equal for ties
    std::vector<std::uint16_t> order;  // the samples that it has, by rising rank
};

SortedGene sort_gene(const Profiles& profiles, Index gene) {
    std::vector<double> values(profiles.samples.size());
    profiles.read(gene, values);
    replace_by_ranks(values);
    SortedGene sorted;
    for (double rank : values) sorted.ranks.push_back(static_cast<std::int32_t>(rank) - 1);
    for (Index sample : profiles.gaps[gene]) sorted.ranks[sample] = gap;
    std::vector<Index> starts(values.size() + 1);
    for (std::int32_t rank : sorted.ranks) starts[rank + 1] += rank == gap ? 0 : 1;
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    sorted.order.resize(starts.back());
    for (std::size_t sample = 0; sample < values.size(); ++sample) {
        if (sorted.ranks[sample] != gap)
            sorted.order[starts[sorted.ranks[sample]]++] = static_cast<std::uint16_t>(sample);
    }
    return sorted;
}

/// Goes up x's ranks, and sets each sample against all that lie lower in x.
double compute_tau(const SortedGene& x, const SortedGene& y, std::size_t min_shared) {
    RankCounter counter(y.ranks.size());
    std::int64_t shared = 0, agreement = 0, x_untied = 0, y_tied = 0;
    for (std::size_t begin = 0, end = 0; begin < x.order.size(); begin = end) {
        const std::int32_t x_rank = x.ranks[x.order[begin]];
        for (; end < x.order.size() && x.ranks[x.order[end]] == x_rank; ++end) {
            const std::int32_t rank = y.ranks[x.order[end]];
            if (rank == gap) continue;
            agreement += shared - counter.count_equal(rank) - std::int64_t{2} * counter.count_above(rank);
            x_untied += shared;
        }
        for (std::size_t i = begin; i < end; ++i) {
            const std::int32_t rank = y.ranks[x.order[i]];
            if (rank == gap) continue;
            y_tied += counter.count_equal(rank);
            counter.add(rank);
            ++shared;
        }
    }
    if (static_cast<std::size_t>(shared) < min_shared) return missing;
    const std::int64_t y_untied = shared * (shared - 1) / 2 - y_tied;
    // A gene that is flat on the shared samples gives 0 / 0, which is NaN as it should be.
    return static_cast<double>(agreement) / std::sqrt(static_cast<double>(x_untied) * static_cast<double>(y_untied));
}

class SortingSource : public TileSource {
public:
    explicit SortingSource(Profiles profiles)
        : profiles_(std::move(profiles)),
          genes_(profiles_.get_gene_count()),
          tau_cache_(genes_.size() <= profiles_.samples.size() ? genes_.size() * (genes_.size() + 1) / 2 : 0) {
        parallel_for(get_usable_genes().size(), [&](std::size_t i) {
            genes_[get_usable_genes()[i]] = sort_gene(profiles_, get_usable_genes()[i]);
        });
        for (std::atomic<double>& tau : tau_cache_) tau.store(unknown, std::memory_order_relaxed);
    }

    const std::vector<Exclusion>& get_exclusions() const override { return profiles_.exclusion; }
    const std::vector<Index>& get_usable_genes() const final { return profiles_.usable; }
    const Profiles* get_profiles() const override { return &profiles_; }
    Panel pack_panel(std::span<const Index> genes) const override { return {{genes.begin(), genes.end()}, nullptr}; }

    void fill_tile(const Panel& rows, const Panel& columns, float* tile) const override {
        // One tile can take a second, and may be the only one.
        parallel_for(rows.genes.size(), [&](std::size_t i) {
            if (progress) progress("correlating", missing);
            for (std::size_t j = 0; j < columns.genes.size(); ++j)
                tile[i * tile_size + j] = static_cast<float>(compute_exact(rows.genes[i], columns.genes[j]));
        });
    }

    double compute_exact(Index a, Index b) const override {
        if (get_exclusions()[a] != Exclusion::none || get_exclusions()[b] != Exclusion::none) return missing;
        const auto compute_pair = [&] { return compute_tau(genes_[a], genes_[b], profiles_.get_min_shared_samples()); };
        if (tau_cache_.empty()) return compute_pair();
        const std::size_t later = std::max(a, b);
        std::atomic<double>& tau = tau_cache_[later * (later + 1) / 2 + std::min(a, b)];
        if (tau == unknown) tau = compute_pair();
        return tau;
    }

private:
    static constexpr double unknown = 2;

    Profiles profiles_;
    std::vector<SortedGene> genes_;
    mutable std::vector<std::atomic<double>> tau_cache_;  // the lower triangle
};

}  // namespace

std::unique_ptr<TileSource> make_kendall_sorting_source(Profiles profiles) {
    return std::make_unique<SortingSource>(std::move(profiles));
}

}  // namespace gclust
