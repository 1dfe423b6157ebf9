#pragma once

#include <cstdint>

#include "gclust/core/table.hpp"

namespace gclust {

/// 80% of the samples, drawn without replacement, in the table's order. The draw depends only on the seed and names.
std::vector<Index> draw_samples(const std::vector<std::string>& names, std::uint64_t seed);
TableView resample_table(const TableView& table, std::uint64_t seed);

/// A null table: each gene's values shuffled on their own. The result depends only on the seed, names and values.
Table shuffle_each_gene(const TableView& table, std::uint64_t seed);

}  // namespace gclust
