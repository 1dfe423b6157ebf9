#pragma once

#include <string>
#include <string_view>

// The names by which programs mark rows and columns that are not measurements. Case, spaces and punctuation in a
// column's name do not count.
namespace gclust::io {

/// In lower case, without spaces and punctuation.
std::string normalize_heading(std::string_view name);

/// What the names of a run of samples have in common: `ctrl_#` for `ctrl_1` and for `ctrl_b`.
std::string get_name_stem(std::string_view name);

/// Whether this is a usual heading for a column of ids, such as `gene`, `ID_REF` or `Probe Set ID`.
bool is_id_heading(std::string_view name);

/// Whether a name such as `BlockTotal` suggests a figure worked out from the other rows or columns.
bool is_summary_name(std::string_view name);

/// The same, or a name with such a word in it, as `ctrl mean` and `adj. p-value` have.
bool is_statistic_name(std::string_view name);

/// Whether `id` starts with a taxonomic rank, as `k__Bacteria|p__Bacillota` does.
bool is_lineage(std::string_view id);

/// Whether a row with this id is no gene, anywhere in a table.
bool is_counter_row(std::string_view id);
/// Spares a look at the text of most rows.
bool may_start_counter_row(char initial);

/// The same for the rows straight below the header.
bool is_label_row(std::string_view id);

/// Whether it starts or ends with such a word, as `Time (h)` does.
bool is_design_heading(std::string_view name);

}  // namespace gclust::io
