#pragma once

#include <span>
#include <string>
#include <vector>

#include "gclust/core/partition.hpp"
#include "gclust/correlation/profiles.hpp"

namespace gclust {

struct ModuleEigengenes {
    /// Row m - 1 is module m's unit vector over the table's samples; `missing` where no member has a value.
    Matrix values;
    std::vector<double> variance_explained;  // entry m - 1; NaN for a module without a usable gene
    std::vector<double> membership;          // each gene's signed r with its own module's eigengene, or NaN
};

/// `profiles` are those of `table`. An eigengene agrees in sign with most of its genes. If `signs` gives each gene's
/// sign where the modules were found, it keeps the direction that it had there, so that cohorts can be compared.
ModuleEigengenes find_module_eigengenes(const TableView& table, const Profiles& profiles, const Partition& partition,
                                        std::span<const double> signs = {});

/// The r of every gene (rows) with every module's eigengene (columns), computed lazily.
MatrixView compute_all_memberships(const Profiles& profiles, const ModuleEigengenes& eigengenes);

}  // namespace gclust
