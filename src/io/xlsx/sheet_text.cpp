#include "io/xlsx/sheet_text.hpp"

#include <algorithm>
#include <charconv>

#include "io/data_error.hpp"
#include "io/delimited/field_text.hpp"
#include "io/delimited/grid.hpp"

namespace gclust::io {
namespace {

// Excel's own limits.
constexpr std::size_t sheet_rows = 1'048'576;
constexpr std::size_t sheet_columns = 16'384;

/// The column of a reference such as AB12, from 1; 0 if there is none.
std::size_t parse_column_number(std::string_view reference) {
    std::size_t number = 0;
    for (const char letter : reference.substr(0, 4)) {
        if (letter >= 'A' && letter <= 'Z') number = 26 * number + (letter - 'A' + 1);
    }
    return number;
}

std::size_t parse_row_number(std::string_view reference) {
    reference.remove_prefix(std::min(reference.size(), reference.find_first_of("0123456789")));
    std::size_t number = 0;
    std::from_chars(reference.data(), reference.data() + reference.size(), number);
    return number;
}

/// Calls `visit(row, column, cell)` for the cells that hold something, counting from 1.
template <class Visit>
void for_each_field(const Part& sheet, Visit visit) {
    std::size_t row = 0;
    for (const pugi::xml_node fields : find_child_element(sheet.get_root(), "sheetData")) {
        row = std::max<std::size_t>(row + 1, fields.attribute("r").as_uint());
        std::size_t column = 0;
        for (const pugi::xml_node field : fields) {
            column = std::max(column + 1, parse_column_number(field.attribute("r").value()));
            if (row > sheet_rows || column > sheet_columns)
                throw_data_error("the sheet is larger than a workbook allows");
            if (!field.first_child().empty()) visit(row, column, field);
        }
    }
}

/// Fills merged ranges with the text of their first cell, as the rows come in order.
class MergedRanges {
public:
    MergedRanges(const Part& sheet, std::size_t width) : active_(width) {
        for (const pugi::xml_node merge : find_child_element(sheet.get_root(), "mergeCells")) {
            const std::string_view reference = merge.attribute("ref").value();
            const std::string_view first = reference.substr(0, reference.find(':'));
            const std::string_view last = reference.substr(reference.find(':') + 1);
            const Range range{parse_row_number(first), parse_row_number(last), parse_column_number(first) - 1,
                              std::min(width, parse_column_number(last))};
            if (range.begin < range.end) ranges_.push_back(range);
        }
        std::ranges::sort(ranges_, std::greater(), &Range::first_row);
    }

    /// `text_follows` says that the next row has several cells, and no number among them.
    void fill(std::size_t row, Fields& fields, bool text_follows) {
        const bool is_title =
            fields.size() - std::ranges::count(fields, "") < 2 &&
            std::ranges::none_of(active_, [&](const ActiveRange& held) { return held.last_row >= row; });
        const bool is_above_header = !past_header_ && text_follows;
        bool spans_columns = false;
        for (; !ranges_.empty() && ranges_.back().first_row <= row; ranges_.pop_back()) {
            const Range& range = ranges_.back();
            if (range.first_row < row) continue;
            spans_columns = spans_columns || range.end > range.begin + 1;
            const std::size_t end = is_title || is_above_header ? range.begin + 1 : range.end;
            std::fill(active_.begin() + range.begin, active_.begin() + end,
                      ActiveRange{fields[range.begin], range.last_row});
        }
        past_header_ = past_header_ || (!is_title && !spans_columns);
        for (std::size_t column = 0; column < fields.size(); ++column) {
            if (active_[column].last_row >= row) fields[column] = active_[column].text;
        }
    }

    bool empty() const { return ranges_.empty(); }

private:
    struct Range {
        std::size_t first_row, last_row;  // from 1
        std::size_t begin, end;           // columns from 0
    };
    struct ActiveRange {
        std::string text;
        std::size_t last_row = 0;
    };

    std::vector<Range> ranges_;        // the next to start comes last
    std::vector<ActiveRange> active_;  // for each column
    bool past_header_ = false;
};

bool is_all_text(pugi::xml_node row) {
    std::size_t texts = 0;
    for (const pugi::xml_node field : row) {
        if (field.first_child().empty()) continue;
        if (std::string_view(field.attribute("t").as_string("n")) == "n") return false;
        ++texts;
    }
    return texts > 1;
}

}  // namespace

Bytes convert_sheet_to_text(const Part& sheet, const FieldValues& values) {
    std::size_t width = 0;
    for_each_field(sheet, [&](std::size_t, std::size_t column, pugi::xml_node) { width = std::max(width, column); });
    MergedRanges merged(sheet, width);
    const bool has_merged = !merged.empty();
    Buffer text;
    Fields fields(width);
    std::string line;
    std::size_t at_row = 0;
    // Ends the row that is being gathered, and starts `row`, whose first cell is `next`.
    const auto advance_to_row = [&](std::size_t row, pugi::xml_node next) {
        line.clear();
        if (at_row > 0 && has_merged) merged.fill(at_row, fields, is_all_text(next.parent()));
        for (std::size_t column = 0; at_row > 0 && column < width; ++column) {
            append_field(line, fields[column]);
            line += column + 1 < width ? '\t' : '\n';
            fields[column].clear();
        }
        text.append(line.append(row - at_row - 1, '\n'));
        at_row = row;
    };
    for_each_field(sheet, [&](std::size_t row, std::size_t column, pugi::xml_node field) {
        if (row > at_row) advance_to_row(row, field);
        fields[column - 1] = values.get_text(field);
    });
    advance_to_row(at_row + 1, {});
    return text.finish();
}

}  // namespace gclust::io
