#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "gclust/correlation/links.hpp"

namespace gclust {

/// Which of the genes 64 * word to 64 * word + 63 are neighbours.
struct NeighbourWord {
    std::uint64_t bits;
    std::size_t word;
};

using NeighbourSet = std::vector<NeighbourWord>;

/// The graph among the genes that can be in a triangle, renumbered so that a core's genes share words.
struct NeighbourSets {
    std::vector<Index> genes;  // the gene behind each new number
    std::vector<NeighbourSet> sets;
};

NeighbourSets make_neighbour_sets(std::span<const Link> links, const std::vector<Index>& degree);

}  // namespace gclust
