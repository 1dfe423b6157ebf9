#pragma once

#include <memory>

#include "gclust/correlation/tile_source.hpp"

namespace gclust {

struct OverlapOptions {
    double power = 6;
    bool is_signed = false;
};

/// The topological overlap of the adjacency |r|^power, or ((1 + r) / 2)^power if signed, for the same genes.
/// This stores n x n values, and refuses if they would not fit.
std::unique_ptr<TileSource> compute_topological_overlap(const TileSource& source, const OverlapOptions& options = {});

}  // namespace gclust
