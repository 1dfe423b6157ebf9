#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "io/delimited/grid.hpp"

namespace gclust::io {

/// The column, other than `ids`, whose heading and leading `rows` indicate gene symbols. A column of Ensembl ids is
/// returned only if no other qualifies.
std::optional<std::size_t> find_symbol_column(const Fields& headings, std::span<const Fields> rows, std::size_t ids);

/// Whether most symbols in `column` are single words, not numbers or descriptions.
bool has_symbols(std::span<const Fields> rows, std::size_t column, std::string_view heading = {});

/// Whether all symbols in `column` are Ensembl ids. Some annotations use them only for genes without a symbol.
bool has_ensembl_ids(std::span<const Fields> rows, std::size_t column);

/// Whether `heading` is UniProt's `Gene Names`, whose fields list a symbol and then its aliases.
bool is_alias_heading(std::string_view heading);

/// Empty for a placeholder such as `NA`, `---` or `0`. With `has_aliases`, `TP53` for `TP53 P53`.
std::string parse_symbol(std::string_view field, bool has_aliases = false);

}  // namespace gclust::io
