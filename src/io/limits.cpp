#include "io/limits.hpp"

#include <algorithm>

#include "core/memory.hpp"
#include "io/data_error.hpp"

namespace gclust::io {
namespace {

constexpr std::string_view remedy = "keep fewer genes or samples, or pool cells into groups first";

}  // namespace

void check_table_dimensions(double rows, double columns) {
    if (rows > max_rows) throw_data_error("{:.0f} rows are past the limit of {}; {}", rows, max_rows, remedy);
    if (columns > max_columns)
        throw_data_error("{:.0f} columns are past the limit of {}; {}", columns, max_columns, remedy);
}

void check_table_size(double rows, double columns) {
    check_table_dimensions(rows, columns);
    const std::string table = fmt::format("a table of {:.0f} rows by {:.0f} columns", rows, columns);
    const double bytes = rows * columns * sizeof(double);
    if (rows * columns > max_values) {
        throw_data_error("{} would take {:.0f} GB, and is past the limit of {:.0f} values; {}", table, bytes / 1e9,
                         max_values, remedy);
    }
    require_memory(bytes, table, remedy);
}

void check_last_line(std::string_view text, std::string_view line_ends) {
    if (text.size() <= max_line_bytes) return;
    text.remove_prefix(text.size() - max_line_bytes - 1);
    if (std::ranges::none_of(line_ends, [&](char end) { return text.find(end) != std::string_view::npos; })) {
        throw_data_error("a line is past the limit of {} MB; check that this is a table", max_line_bytes / 1'000'000);
    }
}

}  // namespace gclust::io
