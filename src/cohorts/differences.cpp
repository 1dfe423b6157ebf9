#include "gclust/cohorts/differences.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <utility>

#include "cohorts/shared_rows.hpp"
#include "core/parallel.hpp"
#include "core/random.hpp"
#include "models/covariance/likelihood.hpp"

namespace gclust {
namespace {

/// With this many permutations as extreme as the data, p has a relative standard error of about a seventh.
constexpr std::size_t max_exceedances = 50;
/// A module is represented by a random sample of its genes, each paired with some others. The sampling error of its
/// correlations is mostly shared, so more pairs would add little power for their cost.
constexpr std::size_t max_sampled_genes = 64;
constexpr std::size_t max_sampled_pairs = 512;
/// A pair needs this many samples on each side to have an r there.
constexpr double min_pair_samples = 3;

/// The columns of all groups, end to end. The first group is one side of the test, and the others are the other.
struct PooledColumns {
    explicit PooledColumns(std::span<const Subjects* const> groups) {
        std::map<std::string, std::size_t> group_counts;
        for (const Subjects* group : groups) {
            for (const std::string& name : group->names) ++group_counts[name];
        }
        constexpr std::size_t alignment = PaddedFloatMatrix::floats_per_cache_line;
        sizes[0] = groups.front()->profiles.samples.size();
        second_start = (sizes[0] + alignment - 1) / alignment * alignment;
        // The columns of a paired subject form a stratum; those of all unpaired subjects form another.
        std::map<std::string, std::vector<Index>> strata_by_name;
        for (const Subjects* group : groups) {
            for (const Index sample : group->profiles.samples) {
                const bool is_paired = !group->names.empty() && group_counts[group->names[sample]] > 1;
                const auto column = static_cast<Index>(slots.size());
                strata_by_name[is_paired ? group->names[sample] : ""].push_back(column);
                slots.push_back(column < sizes[0] ? column : second_start + sizes[1]++);
            }
        }
        for (auto& [name, columns] : strata_by_name) strata.push_back(std::move(columns));
    }

    std::array<std::size_t, 2> sizes{};
    std::size_t second_start = 0;            // the first slot of the second side
    std::vector<Index> slots;                // each column's index in a row of ranks, before any permutation
    std::vector<std::vector<Index>> strata;  // the sets of exchangeable columns
};

struct PooledGene {
    std::vector<Index> order;  // the columns that have a value, by ascending quantile within their own group
    std::vector<Index> gaps;   // the other columns, ascending
};

/// Ties are ordered at random, so that zeros cannot make genes agree.
std::vector<PooledGene> pool_genes(std::span<const Subjects* const> groups, std::span<const Index> genes,
                                   Random& random) {
    std::vector<PooledGene> pooled(genes.size());
    std::vector<std::vector<double>> quantiles(genes.size());  // by gene and pooled column
    for (const Subjects* group : groups) {
        const Matrix values = group->profiles.read(genes);
        for (std::size_t i = 0; i < genes.size(); ++i) {
            const auto first = static_cast<Index>(quantiles[i].size());
            const auto gaps = group->profiles.gaps[genes[i]];
            std::vector<Index> columns = make_index_range(values.get_column_count());
            std::erase_if(columns, [&](Index column) { return std::ranges::binary_search(gaps, column); });
            random.shuffle(columns);
            std::ranges::stable_sort(columns, {}, [&](Index column) { return values(i, column); });
            quantiles[i].resize(first + values.get_column_count());
            for (std::size_t rank = 0; rank < columns.size(); ++rank) {
                quantiles[i][first + columns[rank]] =
                    (static_cast<double>(rank) + 0.5) / static_cast<double>(columns.size());
                pooled[i].order.push_back(first + columns[rank]);
            }
            for (const Index gap : gaps) pooled[i].gaps.push_back(first + gap);
        }
    }
    for (std::size_t i = 0; i < genes.size(); ++i) {
        random.shuffle(pooled[i].order);
        std::ranges::stable_sort(pooled[i].order, {}, [&](Index column) { return quantiles[i][column]; });
    }
    return pooled;
}

/// The mean squared difference between the two sides' rank correlations. The genes are ranked anew on each side of
/// every permutation, so a permuted side has the same small-sample bias and variance as a real one of its size.
class CorrelationDistance {
public:
    CorrelationDistance(const PooledColumns& columns, std::vector<PooledGene> genes)
        : columns_(columns), genes_(std::move(genes)), ranks_(genes_.size(), columns.second_start + columns.sizes[1]) {}

    /// NaN if no pair has an r on both sides.
    double compute_distance(std::span<const Index> slots) {
        const std::size_t count = genes_.size();
        for (std::size_t gene = 0; gene < count; ++gene) rank_gene(gene, slots);
        double sum = 0, pair_count = 0;
        // The genes are in random order, and each is paired with those that follow it on a ring.
        for (std::size_t pair = 0; pair < std::min(max_sampled_pairs, count * (count - 1) / 2); ++pair) {
            const std::size_t first = pair % count, second = (first + pair / count + 1) % count;
            const double square = compute_squared_difference(first, second, slots);
            if (std::isnan(square)) continue;
            sum += square;
            ++pair_count;
        }
        return sum / pair_count;
    }

private:
    /// The sums of one gene's ranks and of their squares, over the columns that the other gene of a pair has.
    struct RankSums {
        double values = 0;
        double squares = 1;
    };

    std::size_t get_side(Index slot) const { return slot >= columns_.second_start ? 1 : 0; }

    /// On each side, the gene's row becomes its centred ranks with a norm of 1, and 0 where it has no value.
    void rank_gene(std::size_t gene, std::span<const Index> slots) {
        float* const row = ranks_[gene].data();
        std::array<std::size_t, 2> counts = columns_.sizes;
        for (const Index gap : genes_[gene].gaps) {
            row[slots[gap]] = 0;
            --counts[get_side(slots[gap])];
        }
        if (counts != score_counts_) fill_scores(counts);
        std::size_t first_rank = 0, second_rank = counts[0];
        for (const Index column : genes_[gene].order) {
            // The side is random, so this is written without a branch.
            const std::size_t side = get_side(slots[column]);
            row[slots[column]] = scores_[first_rank + side * (second_rank - first_rank)];
            first_rank += 1 - side;
            second_rank += side;
        }
    }

    void fill_scores(const std::array<std::size_t, 2>& counts) {
        score_counts_ = counts;
        scores_.clear();
        for (const std::size_t count : counts) {
            const auto size = static_cast<float>(count);
            const float scale = count > 1 ? std::sqrt(12 / (size * (size * size - 1))) : 0;
            for (std::size_t rank = 0; rank < count; ++rank)
                scores_.push_back((static_cast<float>(rank) - (size - 1) / 2) * scale);
        }
    }

    /// The squared difference in r, over its approximate variance for the number of complete samples on each side.
    double compute_squared_difference(std::size_t first, std::size_t second, std::span<const Index> slots) const {
        const std::span<const float> x = ranks_[first], y = ranks_[second];
        const std::size_t start = columns_.second_start;
        std::array<double, 2> r{dot(x.first(start), y.first(start)), dot(x.subspan(start), y.subspan(start))};
        std::array counts{static_cast<double>(columns_.sizes[0]), static_cast<double>(columns_.sizes[1])};
        const std::vector<Index>&x_gaps = genes_[first].gaps, &y_gaps = genes_[second].gaps;
        if (!x_gaps.empty() || !y_gaps.empty()) {
            const auto x_sums = sum_ranks_without(x, y_gaps, slots), y_sums = sum_ranks_without(y, x_gaps, slots);
            for (const Index gap : x_gaps) --counts[get_side(slots[gap])];
            for (const Index gap : y_gaps)
                counts[get_side(slots[gap])] -= std::ranges::binary_search(x_gaps, gap) ? 0 : 1;
            for (const std::size_t side : {0, 1}) {
                if (counts[side] < min_pair_samples) return missing;
                const RankSums &a = x_sums[side], &b = y_sums[side];
                r[side] = (r[side] - a.values * b.values / counts[side]) /
                          std::sqrt((a.squares - a.values * a.values / counts[side]) *
                                    (b.squares - b.values * b.values / counts[side]));
            }
        }
        return (r[0] - r[1]) * (r[0] - r[1]) * (counts[0] - 1) * (counts[1] - 1) / (counts[0] + counts[1] - 2);
    }

    std::array<RankSums, 2> sum_ranks_without(std::span<const float> row, const std::vector<Index>& gaps,
                                              std::span<const Index> slots) const {
        std::array<RankSums, 2> sums{};
        for (const Index gap : gaps) {
            const double value = row[slots[gap]];
            sums[get_side(slots[gap])].values -= value;
            sums[get_side(slots[gap])].squares -= value * value;
        }
        return sums;
    }

    const PooledColumns& columns_;
    std::vector<PooledGene> genes_;
    PaddedFloatMatrix ranks_;
    std::vector<float> scores_;  // the standardised ranks of `score_counts_` values on each side, end to end
    std::array<std::size_t, 2> score_counts_{};
};

/// The log of the sequential Monte Carlo p-value of Besag and Clifford (1991).
double run_permutation_test(const PooledColumns& columns, CorrelationDistance statistic, std::size_t permutations,
                            Random& random) {
    std::vector<Index> slots = columns.slots;
    // A permutation that gives the same sides must count, however it is rounded.
    const double threshold = statistic.compute_distance(slots) * (1 - 1e-5);
    if (std::isnan(threshold)) return missing;
    std::size_t exceedances = 0;
    for (std::size_t done = 1; done <= permutations; ++done) {
        for (const std::vector<Index>& stratum : columns.strata) {
            for (std::size_t left = stratum.size(); left > 1; --left)
                std::swap(slots[stratum[left - 1]], slots[stratum[random.draw_below(left)]]);
        }
        if (!(statistic.compute_distance(slots) < threshold) && ++exceedances == max_exceedances)
            return std::log(static_cast<double>(exceedances) / static_cast<double>(done));
    }
    return std::log(static_cast<double>(exceedances + 1) / static_cast<double>(permutations + 1));
}

}  // namespace

std::vector<double> test_differences(std::span<const Subjects* const> groups, const Partition& partition,
                                     const DifferenceOptions& options) {
    std::vector<double> log_p(partition.module_count() + 1, missing);
    if (options.permutations == 0) return log_p;
    std::vector<const Profiles*> profiles;
    for (const Subjects* group : groups) profiles.push_back(&group->profiles);
    const std::vector<Index> genes = find_genes_usable_in_all(profiles);
    const auto members = find_member_indices(partition, genes);
    const PooledColumns columns(groups);
    parallel_for(members.size() - 1, [&](std::size_t index) {
        if (members[index + 1].size() < min_core_size) return;
        // The stream depends on the module's genes, and not on its number.
        Random random(options.seed, members[index + 1].front());
        std::vector<Index> sampled = gather_elements(genes, members[index + 1]);
        random.shuffle(sampled);
        sampled.resize(std::min(sampled.size(), max_sampled_genes));
        log_p[index + 1] =
            run_permutation_test(columns, {columns, pool_genes(groups, sampled, random)}, options.permutations, random);
    });
    return log_p;
}

}  // namespace gclust
