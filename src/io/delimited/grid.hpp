#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "io/compression/source.hpp"
#include "io/delimited/field_reader.hpp"

namespace gclust::io {

using Fields = std::vector<std::string>;

/// One line, or several if a quoted field contains line ends.
struct Row {
    std::string_view text;
    std::size_t line;  // from 1
    // Cached during line splitting, so that later passes need not page in all of a large file.
    char first_character = text.empty() ? '\0' : text[0];
    bool has_quote = true;
};

/// The non-blank rows of a file. Fields are split on demand, so that the splitting can run in parallel.
struct Grid {
    Source source;
    char separator = '\t';
    std::vector<Row> rows = {};  // never empty

    FieldReader make_reader(const Row& row) const { return {row.text, separator}; }
    Fields split_fields(const Row& row) const;
    /// Whether the text stops without a line end.
    bool lacks_final_newline() const { return !source.text.view.ends_with('\n') && !source.text.view.ends_with('\r'); }
};

/// The separator is a tab or one of `separators`.
Grid split_rows(Source source, std::string_view separators = ";, ");

/// Whether `row` starts with a comment marker. Below the header, such a row may still be a gene.
bool has_comment_prefix(const Row& row);

/// The number of fields up to the last non-empty one.
std::size_t get_used_width(const Fields& fields);

}  // namespace gclust::io
