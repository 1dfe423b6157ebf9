#pragma once

#include <string>

#include "commands/run.hpp"
#include "io/input_name.hpp"
#include "io/module_table.hpp"
#include "io/open_table.hpp"

namespace gclust::commands {

/// Logs a reader's notes and warnings, prefixed with `path`.
void relay_diagnostics(Run& run, const std::string& path, const std::vector<std::string>& notes,
                       const std::vector<std::string>& warnings);

/// Adds the options that say how files are read, such as --transpose and --encoding.
void add_read_options(Command& command, ReadOptions& options);

/// Adds only --encoding, for a command that reads no expression table.
void add_encoding_option(Command& command, ReadOptions& options);

/// Reads an expression table, and reports its size and exclusions in a note and the summary.
TableView load_expression(Run& run, const Input& input, const ReadOptions& options);

/// The same with each value's position in the file, and with the symbols from --gene-names or the table's own.
OpenedTable load_located_expression(Run& run, const Input& input, const ReadOptions& options);

/// The same for each of several tables. If they hold single cells, they are joined into one.
std::vector<OpenedTable> load_tables(Run& run, const Inputs& inputs, const ReadOptions& options);

/// Throws a UsageError for a duplicate input file.
void require_distinct_inputs(const Inputs& inputs);

/// The columns and the embedding that the table's file has for these of its samples.
SampleDetails get_sample_details(Run& run, const std::vector<std::string>& samples);

/// The same for several files of one sample each.
OpenedTable load_sample_files(Run& run, const Inputs& inputs, const ReadOptions& options);

/// Reads a square, symmetric matrix of similarities.
Table load_similarity(Run& run, const Input& input, const ReadOptions& options);

/// Reads a module table.
ModuleTable load_modules(Run& run, const Input& input, const ReadOptions& options);

}  // namespace gclust::commands
