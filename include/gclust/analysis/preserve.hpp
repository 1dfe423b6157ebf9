#pragma once

#include "gclust/analysis/cohorts.hpp"
#include "gclust/cohorts/differences.hpp"
#include "gclust/cohorts/preservation.hpp"
#include "gclust/core/module_table.hpp"

namespace gclust::analysis {

struct PreserveRequest {
    InputRequest input = {};
    /// The reference is the whole table, and the other cohorts are its groups. Each is then tested for a difference
    /// from the other groups, and not from the reference.
    bool is_within_reference = false;
    std::size_t permutations = DifferenceOptions().permutations;
    std::uint64_t seed = 1;
};

struct PreserveResult : PreservationTable {
    /// By module number, the one cohort that has it, where every other has lost it; otherwise empty.
    std::vector<std::string> private_to = {};
    Diagnostics diagnostics = {};
};

/// `gclust preserve`: whether each module of the first cohort, the reference, holds in each of the others.
PreserveResult preserve(const ModuleTable& modules, std::vector<Cohort> cohorts, const PreserveRequest& request = {},
                        const Observer& observer = {});

/// The same genes with only the private modules, under their old names, and with the column `private_to`.
ModuleTable select_private_modules(const ModuleTable& modules, const PreserveResult& result);

}  // namespace gclust::analysis
