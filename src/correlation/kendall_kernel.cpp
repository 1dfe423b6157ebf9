// Each pair of samples becomes one bit for each gene, so that tau is a count of bits. The bits are made for a run of
// pairs at a time, since all of them would take memory that grows with the square of the samples.
#include "correlation/kendall_kernel.hpp"

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <vector>

#include "correlation/packing.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "correlation/kendall_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace gclust::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using Floats = hn::CappedTag<float, group_size>;
using Words = hn::Rebind<std::uint32_t, Floats>;
using Vector = hn::Vec<Words>;
constexpr std::size_t lanes = hn::MaxLanes(Floats());
constexpr std::size_t run_words = 64;
constexpr std::size_t block_rows = 4;

/// Where the two samples of a pair stand in a packed gene.
struct SamplePair {
    std::uint32_t first;
    std::uint32_t second;
};

/// A run of pairs for a panel's genes, indexed [group][word][gene].
struct Bits {
    using Plane = std::uint32_t[tile_size / group_size][run_words][group_size];

    alignas(64) Plane rises;
    alignas(64) Plane differs;
    alignas(64) Plane present;
};

/// Sums over the pairs of samples, for each cell of a tile.
struct Counts {
    using Entries = std::uint32_t[tile_size][tile_size];

    alignas(64) Entries agreement;  // concordant less discordant, in two's complement
    alignas(64) Entries row_untied;
    alignas(64) Entries column_untied;
    alignas(64) std::uint32_t untied[2][tile_size];  // each row's and each column's own, which serve without gaps
};

HWY_INLINE const std::uint32_t* get_word(const Bits::Plane& plane, std::size_t gene, std::size_t word) {
    return &plane[gene / group_size][word][gene % group_size];
}

void make_bits(const Panel& panel, std::size_t depth, const std::vector<SamplePair>& pairs, Bits& bits,
               std::uint32_t* untied) {
    const Floats d;
    const Words w;
    const std::size_t padded = (panel.genes.size() + group_size - 1) / group_size * group_size;
    for (std::size_t gene = 0; gene < padded; gene += lanes) {
        const float* values = get_packed_gene(panel, depth, gene);
        for (std::size_t word = 0; word * 32 < pairs.size(); ++word) {
            Vector rises = hn::Zero(w), falls = rises, equal = rises, bit = hn::Set(w, 1);
            for (std::size_t at = word * 32; at < std::min(pairs.size(), word * 32 + 32); ++at) {
                const auto first = hn::Load(d, values + pairs[at].first),
                           second = hn::Load(d, values + pairs[at].second);
                rises = hn::IfThenElse(hn::RebindMask(w, hn::Lt(first, second)), hn::Or(rises, bit), rises);
                falls = hn::IfThenElse(hn::RebindMask(w, hn::Gt(first, second)), hn::Or(falls, bit), falls);
                equal = hn::IfThenElse(hn::RebindMask(w, hn::Eq(first, second)), hn::Or(equal, bit), equal);
                bit = hn::Add(bit, bit);
            }
            const Vector differs = hn::Or(rises, falls);
            const std::size_t group = gene / group_size, lane = gene % group_size;
            hn::Store(rises, w, &bits.rises[group][word][lane]);
            hn::Store(differs, w, &bits.differs[group][word][lane]);
            hn::Store(hn::Or(differs, equal), w, &bits.present[group][word][lane]);
            hn::Store(hn::Add(hn::Load(w, untied + gene), hn::PopulationCount(differs)), w, untied + gene);
        }
    }
}

/// Adds `term(row gene, vector of column genes, word)` over the words to each cell.
template <class Term>
HWY_INLINE void add_terms(const Panel& rows, const Panel& columns, std::size_t words, Counts::Entries& entries,
                          Term term) {
    const Words w;
    for (std::size_t j = 0; j < columns.genes.size(); j += lanes) {
        for (std::size_t first = 0; first < rows.genes.size(); first += block_rows) {
            Vector sums[block_rows];
#pragma GCC unroll 4
            for (std::size_t i = 0; i < block_rows; ++i) sums[i] = hn::Load(w, &entries[first + i][j]);
            for (std::size_t word = 0; word < words; ++word) {
                const auto column = [&](const Bits::Plane& plane)
                                        HWY_ATTR { return hn::Load(w, get_word(plane, j, word)); };
#pragma GCC unroll 4
                for (std::size_t i = 0; i < block_rows; ++i) {
                    const auto row = [&](const Bits::Plane& plane)
                                         HWY_ATTR { return hn::Set(w, get_word(plane, first, word)[i]); };
                    sums[i] = hn::Add(sums[i], term(row, column));
                }
            }
#pragma GCC unroll 4
            for (std::size_t i = 0; i < block_rows; ++i) hn::Store(sums[i], w, &entries[first + i][j]);
        }
    }
}

void kendall_panels_simd(const Profiles& profiles, const Panel& rows, const Panel& columns, float* tile) {
    struct Scratch {
        Bits rows, columns;
        Counts counts;
    };
    thread_local const auto scratch = std::make_unique<Scratch>();
    Bits &a = scratch->rows, &b = scratch->columns;
    Counts& counts = scratch->counts;
    const bool gaps = rows.has_gaps || columns.has_gaps;
    const std::size_t depth = profiles.samples.size(), used = rows.genes.size() * tile_size * sizeof(std::uint32_t);
    std::memset(counts.untied, 0, sizeof counts.untied);
    for (auto* entries : {counts.agreement, counts.row_untied, counts.column_untied}) std::memset(entries, 0, used);

    std::vector<SamplePair> pairs;
    const auto count_run = [&]() HWY_ATTR {
        make_bits(rows, depth, pairs, a, counts.untied[0]);
        make_bits(columns, depth, pairs, b, counts.untied[1]);
        const std::size_t words = (pairs.size() + 31) / 32;
        add_terms(rows, columns, words, counts.agreement, [&](auto row, auto column) HWY_ATTR {
            const Vector both = hn::And(row(a.differs), column(b.differs));
            const Vector opposed = hn::Xor(row(a.rises), column(b.rises));
            return hn::Sub(hn::PopulationCount(hn::AndNot(opposed, both)), hn::PopulationCount(hn::And(opposed, both)));
        });
        if (gaps) {
            add_terms(rows, columns, words, counts.row_untied, [&](auto row, auto column) HWY_ATTR {
                return hn::PopulationCount(hn::And(row(a.differs), column(b.present)));
            });
            add_terms(rows, columns, words, counts.column_untied, [&](auto row, auto column) HWY_ATTR {
                return hn::PopulationCount(hn::And(row(a.present), column(b.differs)));
            });
        }
        pairs.clear();
    };
    for (std::uint32_t first = 0; first < depth; ++first) {
        for (std::uint32_t second = first + 1; second < depth; ++second) {
            pairs.push_back(
                {static_cast<std::uint32_t>(first * group_size), static_cast<std::uint32_t>(second * group_size)});
            if (pairs.size() == 32 * run_words) count_run();
        }
    }
    count_run();

    // A gene that is flat on the shared samples gives 0 / 0, which is NaN as it should be.
    const auto real = [](std::uint32_t count) { return static_cast<float>(static_cast<std::int32_t>(count)); };
    for (std::size_t i = 0; i < rows.genes.size(); ++i) {
        for (std::size_t j = 0; j < columns.genes.size(); ++j) {
            const float untied = gaps ? real(counts.row_untied[i][j]) * real(counts.column_untied[i][j])
                                      : real(counts.untied[0][i]) * real(counts.untied[1][j]);
            tile[i * tile_size + j] = real(counts.agreement[i][j]) / std::sqrt(untied);
        }
    }
}

}  // namespace gclust::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gclust {

HWY_EXPORT(kendall_panels_simd);

void fill_kendall_tile(const Profiles& profiles, const Panel& rows, const Panel& columns, float* tile) {
    HWY_DYNAMIC_DISPATCH(kendall_panels_simd)(profiles, rows, columns, tile);
}

}  // namespace gclust
#endif
