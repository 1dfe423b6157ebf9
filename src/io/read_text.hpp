#pragma once

#include <map>
#include <string>
#include <vector>

#include "gclust/core/field_list.hpp"
#include "gclust/io/read_table.hpp"

namespace gclust {

/// A side file with a header, such as a sample sheet or a module table.
struct TextTable {
    std::vector<std::string> header;
    std::vector<std::vector<std::string>> rows;  // each as long as the header
    std::vector<std::size_t> lines;              // where each row stands in the file, from 1
    char decimal = '.';
    std::vector<std::string> notes;  // what was set aside
    /// By column index, the levels of each factor or categorical of a data frame, in their declared order.
    std::map<std::size_t, std::vector<std::string>> categories = {};
};

TextTable read_text_table(const std::string& path, const ReadOptions& options = {});

/// A side file whose rows may differ in length and need no header, such as GMT or GAF.
struct TextRows {
    std::vector<FieldList> rows;     // never empty; lines that start with `#` or `!` are among them
    std::vector<std::size_t> lines;  // where each row stands in the file, from 1
    std::vector<std::string> notes;
};

/// Skips blank lines, and drops the empty cells that end a row.
TextRows read_text_rows(const std::string& path, const ReadOptions& options = {});

/// The ids of a file that has one a line, or those in a table's `gene` column (its first, if none has that name).
std::vector<std::string> read_list(const std::string& path, const ReadOptions& options = {});

}  // namespace gclust
