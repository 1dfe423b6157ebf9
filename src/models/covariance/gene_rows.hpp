#pragma once

#include <vector>

#include "gclust/correlation/profiles.hpp"
#include "models/covariance/padded_float_matrix.hpp"

namespace gclust {

/// The usable genes as unit rows. Rows and columns are in an order that their values decide, so no name can change a
/// result; the order of the rows is as good as random, so the first ones are a sample of all.
struct GeneRows {
    PaddedFloatMatrix values;
    std::vector<Index> genes;    // the table's gene behind each row
    std::vector<Index> columns;  // the profiles' column behind each column
    MissingIndices gaps;         // by row and column of these
};

GeneRows make_gene_rows(const Profiles& profiles);
/// With these usable genes, and these columns, in the given order.
GeneRows make_gene_rows(const Profiles& profiles, std::vector<Index> genes, std::vector<Index> columns);

/// The rows of the genes that all cohorts have, in one order for all.
std::vector<GeneRows> make_shared_rows(std::span<const Profiles* const> cohorts);

/// Those of `genes` that are usable in every cohort, in their order.
std::vector<Index> filter_usable_genes(std::vector<Index> genes, std::span<const Profiles* const> cohorts);

/// The genes that are usable in each of several cohorts with the same rows, by name.
std::vector<Index> find_genes_usable_in_all(std::span<const Profiles* const> cohorts);

/// The unit vectors of `genes`, with their columns in the given order.
PaddedFloatMatrix read_rows(const Profiles& profiles, std::span<const Index> genes, std::span<const Index> columns);

/// A copy of at most `count` rows.
GeneRows copy_first_rows(const GeneRows& rows, std::size_t count);

/// Replaces each row's values by the normal scores of their ranks, with ties in random order. Outliers and zeros then
/// cannot make genes agree.
void convert_to_normal_scores(GeneRows& rows);

}  // namespace gclust
