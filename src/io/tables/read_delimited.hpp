#pragma once

#include <string>
#include <vector>

#include "gclust/io/read_table.hpp"
#include "io/compression/source.hpp"

namespace gclust::io {

/// The ascending indices of `ids` without the ancestors of other ids, such as `k__A` beside `k__A|p__B`, and without a
/// taxonomic profile's unclassified remainder. Ancestors are sums, so they would correlate with their descendants.
std::vector<Index> find_leaf_taxa(const std::vector<std::string>& ids);

/// Parses a wide or long text table into one with genes in rows. Its ids and sample names may still repeat.
LoadedTable read_delimited_table(Source source, const std::string& path, const ReadOptions& options);

}  // namespace gclust::io
