#pragma once

#include <vector>

#include "gclust/prepare/recognise_values.hpp"

namespace gclust {

struct LogScale {
    Values kind = Values::as_given;   // `as_given` if `table` is the input
    TableView table;                  // computed on read; it has all the genes
    std::vector<double> levels = {};  // the log2 subtracted from each sample; empty if none was
    std::vector<Index> hardly_expressed = {};
    std::vector<Index> on_off_genes = {};   // their missing values were set to a low value
    std::vector<Index> blank_samples = {};  // their values are now all missing
    bool has_library_sizes = false;         // the values are counts, or counts were restored from them
    bool has_zeros_as_missing = false;
    /// Nearly all genes share a factor that was kept, but too few genes are given to rule out that it is loading.
    bool has_ambiguous_factor = false;
    bool has_cell_like_dropout = false;
};

/// Puts counts, intensities or logarithms on one scale, log2 of the amount relative to the sample's level, as
/// docs/preparing.md describes. With `Values::automatic`, a table that needs nothing is returned as given.
/// Throws a DataError for values that cannot be of the `requested` kind.
LogScale to_log_scale(const TableView& table, Values requested);

}  // namespace gclust
