#include "gclust/annotate/keyword_score.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <tuple>

#include "core/memory.hpp"
#include "core/parallel.hpp"
#include "core/random.hpp"
#include "gclust/correlation/coherence.hpp"

namespace gclust {
namespace {

constexpr std::size_t max_exceedance_count = 20;
constexpr double tie_tolerance = 1e-6;
constexpr std::size_t block_size = 32;

/// One number for each gene of a block, which the compiler keeps in vector registers.
using Lanes = std::array<float, block_size>;

/// A keyword's columns of the profiles. As |r| is the same for both sides, `marked` is the smaller.
struct KeywordSides {
    std::vector<Index> known;
    std::vector<Index> marked;
    std::vector<Index> shuffled;  // as many as `marked` for each permutation
};

/// Up to `block_size` genes by sample, so that a sum over any samples is made for all of them at once.
struct Block {
    std::vector<Lanes> values;
    std::vector<Lanes> present;  // 1 or 0; empty if no gene has a gap
};

/// A block's genes over the samples where a trait is known.
struct Moments {
    Lanes count{};
    Lanes mean{};
    Lanes scale{};  // 1 over the length of the centred values; 0 for a gene without an r
};

KeywordSides make_split(const Profiles& profiles, const Keyword& keyword, const KeywordOptions& options) {
    KeywordSides split;
    std::vector<Index> others;
    for (Index column = 0; column < profiles.samples.size(); ++column) {
        const double value = keyword.trait->values[profiles.samples[column]];
        if (std::isnan(value)) continue;
        split.known.push_back(column);
        (value == keyword.value ? split.marked : others).push_back(column);
    }
    if (std::pair(others.size(), others) < std::pair(split.marked.size(), split.marked)) split.marked = others;
    // Each split has its own permutations, which do not depend on what its levels are called.
    Random random(options.seed);
    for (Index column : split.marked) random = Random(random.draw_bits(), column);
    std::vector<Index> order = split.known;
    split.shuffled.reserve(options.permutations * split.marked.size());
    for (std::size_t round = 0; round < options.permutations; ++round) {
        for (std::size_t i = 0; i < split.marked.size(); ++i) {
            std::swap(order[i], order[i + random.draw_below(order.size() - i)]);
            split.shuffled.push_back(order[i]);
        }
    }
    return split;
}

Block make_block(const Profiles& profiles, std::span<const Index> genes) {
    Block block{std::vector<Lanes>(profiles.samples.size()), {}};
    Lanes ones;
    ones.fill(1);
    const Matrix vectors = profiles.read(genes);
    for (std::size_t lane = 0; lane < genes.size(); ++lane) {
        const std::span<const double> row = vectors.get_row(lane);
        for (std::size_t column = 0; column < row.size(); ++column) block.values[column][lane] = row[column];
        for (Index column : profiles.gaps[genes[lane]]) {
            block.present.resize(row.size(), ones);
            block.present[column][lane] = 0;
        }
    }
    return block;
}

Lanes sum_columns(const std::vector<Lanes>& rows, std::span<const Index> columns) {
    Lanes sum{};
    for (Index column : columns) {
#pragma GCC unroll 32
        for (std::size_t lane = 0; lane < block_size; ++lane) sum[lane] += rows[column][lane];
    }
    return sum;
}

Lanes count_present(const Block& block, std::span<const Index> columns) {
    if (!block.present.empty()) return sum_columns(block.present, columns);
    Lanes count;
    count.fill(columns.size());
    return count;
}

Moments compute_moments(const Block& block, std::span<const Index> known) {
    Moments moments{.count = count_present(block, known)};
    std::array<double, block_size> sum{};
    std::array<double, block_size> squares{};
    for (Index column : known) {
        for (std::size_t lane = 0; lane < block_size; ++lane) {
            const double value = block.values[column][lane];
            sum[lane] += value;
            squares[lane] += value * value;
        }
    }
    for (std::size_t lane = 0; lane < block_size; ++lane) {
        if (moments.count[lane] < 3) continue;
        const double spread = squares[lane] - sum[lane] * sum[lane] / moments.count[lane];
        moments.mean[lane] = sum[lane] / moments.count[lane];
        if (spread > 1e-10 * squares[lane]) moments.scale[lane] = 1 / std::sqrt(spread);
    }
    return moments;
}

/// The mean |r| of the genes with the vector that marks `marked`, by the point-biserial formula.
double compute_mean_strength(const std::vector<Block>& blocks, const std::vector<Moments>& moments,
                             std::span<const Index> marked) {
    Lanes strength{};
    Lanes genes{};
    for (std::size_t b = 0; b < blocks.size(); ++b) {
        const Lanes sum = sum_columns(blocks[b].values, marked);
        const Lanes inside = count_present(blocks[b], marked);
        const Moments& all = moments[b];
        for (std::size_t lane = 0; lane < block_size; ++lane) {
            const float pairs = inside[lane] * (all.count[lane] - inside[lane]);
            const auto has_r = static_cast<float>(pairs * all.scale[lane] != 0);
            strength[lane] += has_r * std::abs(sum[lane] - inside[lane] * all.mean[lane]) * all.scale[lane] *
                              std::sqrt(all.count[lane] / (pairs + 1 - has_r));
            genes[lane] += has_r;
        }
    }
    return std::accumulate(strength.begin(), strength.end(), 0.0) / std::accumulate(genes.begin(), genes.end(), 0.0);
}

/// The score and its p.
std::pair<double, double> score_split(const std::vector<Block>& blocks, const KeywordSides& split,
                                      std::size_t permutations) {
    std::vector<Moments> moments;
    moments.reserve(blocks.size());
    for (const Block& block : blocks) moments.push_back(compute_moments(block, split.known));
    const double score = compute_mean_strength(blocks, moments, split.marked);
    if (std::isnan(score) || permutations == 0) return {score, missing};
    std::size_t exceedance_count = 0;
    for (std::size_t round = 0; round < permutations; ++round) {
        const auto marked = std::span(split.shuffled).subspan(round * split.marked.size(), split.marked.size());
        if (!(compute_mean_strength(blocks, moments, marked) < score - tie_tolerance)) ++exceedance_count;
        if (exceedance_count == max_exceedance_count) return {score, exceedance_count / (round + 1.0)};
    }
    return {score, (exceedance_count + 1.0) / (permutations + 1.0)};
}

}  // namespace

KeywordScores score_keywords(const Profiles& profiles, const Partition& partition, const std::vector<Keyword>& keywords,
                             const KeywordOptions& options) {
    require_memory(2.0 * options.permutations * keywords.size() * profiles.samples.size(), "permuting the samples",
                   "ask for fewer permutations or traits");
    std::vector<KeywordSides> splits(keywords.size());
    parallel_for(splits.size(), [&](std::size_t i) { splits[i] = make_split(profiles, keywords[i], options); });
    const Index count = partition.module_count();
    const std::vector<std::vector<Index>> usable = sort_members_by_name(partition, profiles.usable);

    KeywordScores result{Matrix(count, keywords.size()), Matrix(count, keywords.size())};
    parallel_for(keywords.empty() ? 0 : count, [&](std::size_t row) {
        const std::span<const Index> genes = usable[row + 1];
        std::vector<Block> blocks;
        for (std::size_t first = 0; first < genes.size(); first += block_size) {
            blocks.push_back(make_block(profiles, genes.subspan(first, std::min(block_size, genes.size() - first))));
        }
        parallel_for(splits.size(), [&](std::size_t i) {
            std::tie(result.score(row, i), result.p(row, i)) = score_split(blocks, splits[i], options.permutations);
        });
    });
    return result;
}

}  // namespace gclust
