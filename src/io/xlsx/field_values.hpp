#pragma once

#include <string>
#include <vector>

#include "io/xlsx/package.hpp"

namespace gclust::io {

/// Turns a workbook's cells into the text that a CSV file of it would hold, with numbers unrounded and dates as in
/// 2024-01-05.
class FieldValues {
public:
    FieldValues(const Package& package, const Part& workbook, const Relationships& parts);
    std::string get_text(pugi::xml_node field) const;

    enum class Format { number, date, time };

private:
    std::vector<std::string> shared_strings_;
    std::vector<Format> format_of_style_;
    bool counts_from_1904_;
};

/// With ECMA-376's `_x000D_` for a character that XML cannot hold decoded.
std::string unescape_text(std::string_view text);

}  // namespace gclust::io
