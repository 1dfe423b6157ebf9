#pragma once

#include <span>
#include <vector>

#include "models/covariance/padded_float_matrix.hpp"

namespace gclust {

/// A larger module is tested on this many genes of highest loading, which suffices; near-duplicates are detected among
/// their pairs.
inline constexpr std::size_t max_tested_genes = 192;

/// The genes on which a module is tested, by descending |loading| on its first component.
struct Core {
    std::vector<Index> genes;
    std::vector<float> signs;
    double log_factor = missing;

    /// Keeps the members at these positions.
    Core select_members(std::span<const Index> positions) const {
        return {gather_elements(genes, positions), gather_elements(signs, positions)};
    }
};

/// The `max_tested_genes` of `genes` with the highest |loading|.
Core rank_by_loading(std::span<const Index> genes, std::span<const float> loadings);

/// The independent genes against which a core is tested.
struct NullModel {
    double degrees_of_freedom;
    double candidate_count;      // the number of genes from which the core was selected
    double max_correlation = 1;  // what an observed mean r of 1 counts for
};

/// The prefix of `core` that maximises the log likelihood ratio minus the selection penalty. `rows` and
/// `observed_fractions` have an entry for each gene of `core`.
Core find_best_prefix(Core core, const PaddedFloatMatrix& rows, std::span<const float> observed_fractions,
                      const NullModel& null_model);

}  // namespace gclust
