#pragma once

#include <string>
#include <vector>

#include "gclust/core/gene_names.hpp"
#include "gclust/io/read_options.hpp"
#include "io/module_table.hpp"

namespace gclust {

/// Reads a table of ids and symbols, with or without a header. The ids are in the column that holds most of `genes`.
/// An id with several symbols gets them as a group, `A;B`.
GeneNames read_gene_names(const std::string& path, const std::vector<std::string>& genes,
                          const ReadOptions& options = {});

/// The same of rows that were in memory.
GeneNames to_gene_names(const std::vector<FieldList>& rows, const std::vector<std::string>& genes);

/// The symbols in a module table's own column of them; empty if it has none.
GeneNames get_embedded_gene_names(const ModuleTable& modules);

}  // namespace gclust
