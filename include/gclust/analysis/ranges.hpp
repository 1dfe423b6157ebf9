#pragma once

#include <optional>
#include <string_view>

namespace gclust::analysis {

/// The values that a numeric option may take, both ends included.
struct Range {
    double minimum;
    double maximum;
    std::string_view option = {};

    /// Throws a UsageError that names the option. NaN is in no range.
    void check_value(double value) const;
    template <class Number>
    void check_value(const std::optional<Number>& value) const {
        if (value) check_value(static_cast<double>(*value));
    }
};

/// Each analysis checks these, and a front end's help quotes them.
namespace ranges {

inline constexpr Range resamples{0, 1e5, "resamples"};
inline constexpr Range min_size{3, 1e9, "min-size"};
inline constexpr Range resolution{0.1, 20, "resolution"};
inline constexpr Range min_cohorts{1, 1e6, "min-cohorts"};
inline constexpr Range merge_min_r{0, 1, "min-r"};
inline constexpr Range merge_count{1, 1e6, "count"};
inline constexpr Range merge_assign{0, 1, "assign"};
inline constexpr Range sigma{0.005, 10, "sigma"};
inline constexpr Range beta{0.01, 40000, "beta"};  // 1 / sigma^2 at sigma's limits
inline constexpr Range overlap_power{0.01, 100, "overlap-power"};
inline constexpr Range tcor{0, 1, "tcor"};
inline constexpr Range tcurv{0, 1, "tcurv"};

inline constexpr Range pseudocount{0, 1e9, "pseudocount"};
inline constexpr Range min_samples{1, 1e9, "min-samples"};
inline constexpr Range min_cells{1, 1e9, "min-cells"};
inline constexpr Range min_gene_cells{1, 1e9, "min-gene-cells"};
inline constexpr Range min_cell_counts{0, 1e9, "min-cell-counts"};
inline constexpr Range top{1, 1e9, "top"};
inline constexpr Range fdr{0, 1, "fdr"};
inline constexpr Range permutations{0, 1e7, "permutations"};
inline constexpr Range links{1, 1e6, "links"};
inline constexpr Range link_threshold{0, 1, "threshold"};

inline constexpr Range simulated_genes{2, 1e6, "genes"};
inline constexpr Range simulated_samples{3, 1e6, "samples"};
inline constexpr Range simulated_modules{1, 1e5, "modules"};
inline constexpr Range simulated_cohort{1, 1e6, "cohort"};
inline constexpr Range simulated_cells{3, 1e7, "cells"};
inline constexpr Range simulated_types{1, 1000, "types"};
inline constexpr Range simulated_programs{0, 100, "programs"};
inline constexpr Range simulated_batches{1, 100, "batches"};
inline constexpr Range simulated_donors{1, 1e4, "donors"};
inline constexpr Range depth{10, 1e6, "depth"};
inline constexpr Range dispersion{0, 5, "dispersion"};
inline constexpr Range noise{0, 1, "noise"};
inline constexpr Range twins{0, 0.5, "twins"};

}  // namespace ranges
}  // namespace gclust::analysis
