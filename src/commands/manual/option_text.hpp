#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "commands/command.hpp"

namespace gclust::commands {

inline constexpr std::string_view introduction =
    "gclust finds modules of co-expressed genes. Each command reads a file or standard input and writes its result to "
    "standard output, so that commands join in a pipe. Tables are written as TSV with one header line, genes in rows "
    "and NA for a missing value. Messages go to standard error.";
inline constexpr std::string_view exit_codes = "0 on success, 1 for bad data or a failed write, and 2 for bad usage.";

/// "-o" and "--output".
std::vector<std::string> list_spellings(const Option& option);
/// "FILE", "N" or "kmeans|pam"; empty for a flag.
std::string format_value_label(const Option& option);
/// "-o, --output FILE", or a positional argument's word.
std::string format_heading(const Option& option);
/// The help as sentences, with the default and the rules that the parser applies.
std::string format_explanation(const Option& option);
/// "gclust enrich --sets FILE [options] [modules]".
std::string format_synopsis(const Command& command);

/// Replaces each of the given characters in one pass.
std::string escape_text(std::string_view text, std::initializer_list<std::pair<char, std::string_view>> replacements);

}  // namespace gclust::commands
