#pragma once

#include <span>
#include <vector>

#include "gclust/correlation/links.hpp"

namespace gclust {

struct Curvature {
    std::vector<Index> degree;
    std::vector<double> triangles;  // the links among each gene's neighbours
    std::vector<double> curvature;  // their share of all pairs of neighbours; NaN with fewer than two neighbours
};

/// Rougemont and Hingamp's (2003) curvature of a graph on `genes` genes.
Curvature measure_curvature(std::size_t genes, std::span<const Link> links);

}  // namespace gclust
