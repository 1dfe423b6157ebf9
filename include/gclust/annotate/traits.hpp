#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "gclust/annotate/keyword_score.hpp"
#include "gclust/annotate/linear_model.hpp"
#include "gclust/annotate/module_eigengenes.hpp"

namespace gclust {

struct TraitTest {
    Index module;
    Index trait;                 // in `SampleSheet::traits`
    std::optional<Index> level;  // against the others or the trait's reference; empty for the trait as a whole
    Association association;     // the effect is in standard deviations of the eigengene
    Index level_n = 0;           // how many of the n samples, or units, have the level
    double log_q = missing;      // among the tests of whole traits, or among those of levels
    double score = missing;      // Trixy's sample keyword score
    double score_p = missing;    // NaN with covariates, which a permutation would ignore
};

struct SkippedTrait {
    std::string name;
    SkipReason skip_reason;
};

struct TraitTests {
    std::vector<TraitTest> rows;  // by module, then in the sheet's order, each trait before its levels
    std::vector<SkippedTrait> skipped;
};

/// As `find_skip_reason`, and also if the trait has no two levels that are common enough to say something of a module.
SkipReason find_module_skip_reason(const Trait& trait, std::span<const Trait> covariates);

struct TraitOptions {
    std::size_t permutations = KeywordOptions().permutations;
    std::uint64_t seed = 1;
    bool are_cells = false;  // cells are not replicates, so without a unit they get effects and no p
};

/// The genes behind the scores, which only the keyword score needs.
struct ModuleGenes {
    const Profiles& profiles;
    const Partition& partition;
};

/// Tests each module's scores (row m - 1, on any scale) against each trait of the sheet, after its covariates. A level
/// of fewer than three samples gets no p, and its samples are left out of its trait's own test.
///
/// With a unit in the sheet, n counts units, and two are enough for a level. A trait that is constant in each unit is
/// tested on the units' means, and one that varies within them on each unit's own differences or slope.
/// An interaction is tested after its two columns, and survival by Cox regression.
/// There is no keyword score without `genes`, with a unit, or for cells.
TraitTests test_traits(const Matrix& scores, const SampleSheet& sheet, const TraitOptions& options = {},
                       const ModuleGenes* genes = nullptr);

TraitTests test_traits(const Profiles& profiles, const Partition& partition, const ModuleEigengenes& eigengenes,
                       const SampleSheet& sheet, const TraitOptions& options = {});

}  // namespace gclust
