#pragma once

#include <string>
#include <vector>

#include "gclust/annotate/gene_sets.hpp"
#include "io/read_text.hpp"

namespace gclust {

/// Reads GMT, GMX, GAF, JSON, or a table with a column of genes and one of sets, told apart by their content.
/// `known_genes`, which may be ids and symbols, show where the genes stand.
GeneSets read_gene_sets(const std::string& path, const std::vector<std::string>& known_genes,
                        const ReadOptions& options = {});

/// The same of rows that were in memory.
GeneSets to_gene_sets(TextRows rows, const std::vector<std::string>& known_genes, const ReadOptions& options = {});

}  // namespace gclust
