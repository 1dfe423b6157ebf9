#pragma once

#include <cstddef>
#include <memory>
#include <span>

#include "gclust/correlation/tile_source.hpp"

namespace gclust {

/// A panel holds groups of this many genes. A group's values for one sample fill one cache line.
inline constexpr std::size_t group_size = 16;

/// Kernels work on up to this many columns at a time, so panels are padded to a multiple of it.
inline constexpr std::size_t column_step = 48;

inline std::size_t get_padded_count(std::size_t genes) { return (genes + column_step - 1) / column_step * column_step; }

/// The first sample's value of the gene at `position` in a panel. Later samples follow `group_size` apart.
inline float* get_packed_gene(const Panel& panel, std::size_t depth, std::size_t position) {
    return panel.packed.get() + position / group_size * group_size * depth + position % group_size;
}

/// Uninitialised floats, aligned to a cache line.
std::shared_ptr<float> allocate_floats(std::size_t count);

/// `genes` in panels of `tile_size`, each made by `pack`.
std::vector<Panel> pack_panels(std::span<const Index> genes, const std::function<Panel(std::span<const Index>)>& pack);

/// Rows of `values` as floats. -0 is never produced, since it marks missing values.
Panel pack_rows(const MatrixView& values, std::span<const Index> genes);

/// Unit vectors, with `gap_mark` in the gaps and NaN for excluded genes.
Panel pack_profiles(const Profiles& profiles, std::span<const Index> genes, float gap_mark);

}  // namespace gclust
