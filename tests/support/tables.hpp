#pragma once

#include <functional>
#include <string>
#include <vector>

#include "gclust/core/partition.hpp"
#include "gclust/core/table.hpp"

namespace gclust::test {

/// Independent N(0, 1) values. Names sort in the order of the rows and columns.
Table make_noise_table(std::size_t genes, std::size_t samples, std::uint64_t seed = 1);

/// Blocks of the given sizes whose genes correlate by `r`, followed by `noise_genes` of noise.
Table make_block_table(const std::vector<std::size_t>& sizes, double r, std::size_t noise_genes, std::size_t samples,
                       std::uint64_t seed = 1);

/// One-factor modules whose genes have loadings of 0.5 to 0.75, followed by `noise_genes` of noise.
Table make_factor_table(const std::vector<std::size_t>& sizes, std::size_t noise_genes, std::size_t samples,
                        std::uint64_t seed = 1);

/// Makes each value missing with this chance.
Table add_missing_values(Table table, double share, std::uint64_t seed = 1);

/// The same table with its rows and columns in a random order.
Table shuffle_table(const Table& table, std::uint64_t seed = 1);

/// A table of the checkout, such as "data/golub.tsv".
Table read_source_table(const std::string& name);

std::string to_tsv(const Table& table);

/// Pearson's r by a plain loop, over the samples that both genes have; NaN if they are too few, or a gene is flat on
/// them.
double compute_reference_correlation(const Table& table, std::size_t a, std::size_t b);

/// The sizes of modules 1, 2, ...
std::vector<std::size_t> get_module_sizes(const Partition& partition);

/// Runs `check` once for each SIMD target that this machine can run.
void for_each_simd_target(const std::function<void()>& check);

}  // namespace gclust::test
