#include "io/layout/column_selection.hpp"

#include <algorithm>

#include "core/fields.hpp"
#include "core/message_format.hpp"
#include "io/data_error.hpp"
#include "io/delimited/numbers.hpp"
#include "io/layout/headings.hpp"
#include "io/layout/tool_layouts.hpp"

namespace gclust::io {

std::size_t resolve_column(const Fields& names, const std::string& name_or_number, std::string_view option) {
    const std::size_t named = std::ranges::find(names, name_or_number) - names.begin();
    if (named < names.size()) return named;
    const double number = is_unsigned_integer(name_or_number) ? parse_number(name_or_number).value_or(0) : 0;
    if (number >= 1 && number <= names.size()) return static_cast<std::size_t>(number) - 1;
    const std::string key = normalize_heading(name_or_number);
    if (!key.empty() && std::ranges::count(names, key, normalize_heading) == 1)
        return std::ranges::find(names, key, normalize_heading) - names.begin();
    throw_data_error("has no column '{}' for {}; it has {}", name_or_number, option, format_name_list(names));
}

std::vector<ColumnSelection> resolve_column_selections(const Fields& names, const ReadOptions& options) {
    std::vector<ColumnSelection> selections(
        names.size(), options.sample_columns.empty() ? ColumnSelection::unspecified : ColumnSelection::skipped);
    for (const std::string& pattern : options.sample_columns) {
        bool found = false;
        for (std::size_t column = 0; column < names.size(); ++column) {
            if (!matches_glob(names[column], pattern)) continue;
            found = true;
            selections[column] = std::max(
                selections[column], names[column] == pattern ? ColumnSelection::by_name : ColumnSelection::by_pattern);
        }
        if (!found) {
            throw_data_error(
                "has no column that matches '{}' for ‹sample-columns›, where * matches any text, as in 'LFQ*'; it has "
                "{}",
                pattern, format_name_list(names));
        }
    }
    for (const std::string& name : options.skip_columns) {
        selections[resolve_column(names, name, "‹skip-columns›")] = ColumnSelection::skipped;
        // A heading may come several times.
        for (std::size_t column = 0; column < names.size(); ++column) {
            if (names[column] == name) selections[column] = ColumnSelection::skipped;
        }
    }
    return selections;
}

bool is_value_column(ColumnRole role, ColumnSelection selection) {
    return role == ColumnRole::value || selection == ColumnSelection::by_name ||
           (selection == ColumnSelection::by_pattern && role == ColumnRole::other_measure);
}

}  // namespace gclust::io
