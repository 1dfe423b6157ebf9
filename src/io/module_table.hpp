#pragma once

#include <string>
#include <vector>

#include "gclust/core/module_table.hpp"
#include "io/read_text.hpp"
#include "io/write_table.hpp"

namespace gclust {

struct LoadedModules : ModuleTable {
    std::vector<std::string> notes = {};  // what the reader set aside
    std::vector<std::string> warnings = {};
};

/// Reads any table with the columns `gene` and `module`. 0 (or -1), grey and a missing field mean no module. Numbered
/// modules keep their numeric order, and named ones go by falling size. The other columns come as text. The centrality
/// is taken from `membership` or `mean_abs_r`, the sign from `sign` and the reasons from `note`.
LoadedModules read_module_table(const std::string& path, const ReadOptions& options = {});

/// The same of a table that has been read, or that was in memory.
LoadedModules to_module_table(TextTable text, const ReadOptions& options = {});

/// False for the columns that only restate a gene's membership, sign or reason, or a figure of its whole module.
bool is_extra_column(const Column& column);

/// `gene`, `module` and the table's further columns.
std::vector<Column> get_module_columns(const ModuleTable& modules);

/// Writes the genes at `rows`, in that order.
void write_module_table(Output& output, const ModuleTable& modules, std::span<const Index> rows);

}  // namespace gclust
