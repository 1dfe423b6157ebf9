#include "io/tables/parse_values.hpp"

#include <algorithm>
#include <cmath>
#include <mutex>
#include <set>

#include "core/fields.hpp"
#include "core/message_format.hpp"
#include "core/parallel.hpp"
#include "io/data_error.hpp"
#include "io/delimited/field_text.hpp"
#include "io/delimited/numbers.hpp"
#include "io/layout/headings.hpp"
#include "io/layout/non_sample_columns.hpp"
#include "io/layout/sample_submatrix.hpp"
#include "io/layout/symbols.hpp"
#include "io/limits.hpp"

namespace gclust::io {
namespace {

/// Marks a text field until its column has been classified.
constexpr double text_sentinel = std::numeric_limits<double>::infinity();
constexpr std::size_t bytes_per_chunk = std::size_t{1} << 20;

class ValueParser {
public:
    ValueParser(const Grid& grid, const TableLayout& layout, const ReadOptions& options)
        : grid_(grid),
          layout_(layout),
          options_(options),
          decimal_(options.decimal),
          is_value_(layout.frame.names.size()) {
        for (const Index column : layout.value_columns) is_value_[column] = 1;
        for (const std::string& spelling : options.missing) numbers_missing_ |= is_any_number(spelling);
        if (layout.symbol_column) has_aliases_ = is_alias_heading(layout.frame.names[*layout.symbol_column]);
        if (decimal_ == 0) decimal_ = find_decimal_mark(grid, layout.frame.rows);
    }

    /// Fills one gene of `loaded`, and sets `has_text` for the values that are `text_sentinel`.
    void parse_row(std::size_t gene, LoadedTable& loaded, std::vector<char>& has_text) const {
        const Row& row = layout_.frame.rows[gene];
        double* const values = loaded.table.values.get_row(gene).data();
        FieldReader reader = grid_.make_reader(row);
        double* value = values;
        for (std::size_t column = 0; column < is_value_.size(); ++column) {
            if (reader.is_done()) check_field_count(grid_, layout_.frame, row);
            if (is_value_[column] == 0) {
                store_annotation(column, reader.read_field(), gene, loaded);
                continue;
            }
            if (numbers_missing_ || !reader.read_number(decimal_, *value)) {
                *value = parse_field(reader.read_field());
                if (*value == text_sentinel) has_text[value - values] = 1;
            }
            ++value;
        }
        while (!reader.is_done()) {
            if (!reader.read_field().empty()) check_field_count(grid_, layout_.frame, row);
        }
        if (layout_.roles.zero_is_missing) std::replace(values, value, 0.0, missing);
    }

    /// Whether a column with some text in it is annotation. A sample with a note or two is not, nor is one that is
    /// mostly under the limit of detection.
    bool is_annotation(const Matrix& values, std::size_t sample) const {
        std::size_t numbers = 0;
        std::size_t texts = 0;
        std::set<std::string> words;
        for (std::size_t row = 0; row < values.get_row_count(); ++row) {
            numbers += std::isfinite(values(row, sample)) ? 1 : 0;
            if (values(row, sample) != text_sentinel || ++texts > 20) continue;
            if (std::string field = get_field(row, sample); !is_number_like(field)) words.insert(std::move(field));
        }
        return numbers == 0 ? !words.empty() : texts > numbers && words.size() >= 3;
    }

    [[noreturn]] void throw_invalid_field(std::size_t row, std::size_t sample) const {
        const std::string field = get_field(row, sample);
        const std::size_t column = layout_.value_columns[sample];
        const std::string shown = make_excerpt(field);
        std::string problem = fmt::format(
            "is not a number; correct it, use ‹missing› '{}' if it marks a missing value, or ‹skip-columns› if the "
            "column is not a sample",
            shown);
        if (is_header_like(row)) {
            problem = fmt::format(
                "is not a number, nor is any other value on that line; delete the line, or use ‹header-line› {} if it "
                "has the column names",
                layout_.frame.rows[row].line);
        } else if (is_infinite(field)) {
            problem =
                fmt::format("is infinite; avoid dividing by zero or taking its log, or use ‹missing›='{}'", shown);
        } else if (strip_thousands_separators(field, '.', true) || strip_thousands_separators(field, ',', true)) {
            problem = "may contain thousands separators; set the decimal mark with ‹decimal› comma or ‹decimal› point";
        } else if (is_any_number(field)) {
            problem =
                "has a different decimal mark from the preceding fields; correct it, or use ‹decimal› comma or "
                "‹decimal› "
                "point";
        }
        throw_data_error("line {}, column {} ({}): '{}' {}", layout_.frame.rows[row].line, column + 1,
                         make_excerpt(layout_.frame.names[column]), shown, problem);
    }

private:
    /// Whether the value fields of `row` are all text, and not one repeated placeholder.
    bool is_header_like(std::size_t row) const {
        const Fields fields = gather_elements(grid_.split_fields(layout_.frame.rows[row]), layout_.value_columns);
        return std::ranges::none_of(fields, is_number_like) && std::set(fields.begin(), fields.end()).size() > 2;
    }

    void store_annotation(std::size_t column, std::string_view field, std::size_t gene, LoadedTable& loaded) const {
        std::string& id = loaded.table.genes[gene];
        if (column == layout_.id_column) id = field;
        if (column == layout_.symbol_column) loaded.symbols[gene] = parse_symbol(field, has_aliases_);
        if (layout_.ids_are_ranges && column == layout_.id_column + 1) id.append(":").append(field);
        if (layout_.ids_are_ranges && column == layout_.id_column + 2) id.append("-").append(field);
    }

    double parse_field(std::string_view field) const {
        if (is_missing(field, options_.missing)) return missing;
        if (const auto number = parse_number(field, decimal_)) return *number;
        return parse_number(strip_thousands_separators(field, decimal_, options_.decimal != 0).value_or(""), decimal_)
            .value_or(text_sentinel);
    }

    std::string get_field(std::size_t row, std::size_t sample) const {
        FieldReader reader = grid_.make_reader(layout_.frame.rows[row]);
        for (std::size_t column = 0; column < layout_.value_columns[sample]; ++column) reader.read_field();
        return std::string(reader.read_field());
    }

    const Grid& grid_;
    const TableLayout& layout_;
    const ReadOptions& options_;
    char decimal_;
    std::vector<char> is_value_;
    bool has_aliases_ = false;      // in the symbol column
    bool numbers_missing_ = false;  // a number such as -999 stands for a missing value
};

bool is_empty_column(const Matrix& values, std::size_t sample) {
    for (std::size_t row = 0; row < values.get_row_count(); ++row) {
        if (!std::isnan(values(row, sample))) return false;
    }
    return true;
}

/// Sets aside the columns that are plainly text before anything is parsed, which spares a copy of the values without
/// them.
void exclude_text_columns(const Grid& grid, const ReadOptions& options, TableLayout& layout) {
    const TableFrame& frame = layout.frame;
    const std::vector<Fields> top = split_leading_rows(grid, frame.rows);
    const auto is_word = [&](const std::string& field) {
        return !is_missing(field, options.missing) && !is_number_like(field);
    };
    std::vector<Index> text_columns;
    std::ranges::copy_if(layout.value_columns, std::back_inserter(text_columns), [&](Index column) {
        return column == layout.symbol_column ||
               (frame.rows.size() > max_type_inference_rows && std::ranges::any_of(top, [&](const Fields& row) {
                    return column < row.size() && is_word(row[column]);
                }));
    });
    for (const Index row : select_evenly_spaced(frame.rows.size(), max_type_inference_rows)) {
        if (text_columns.empty()) return;
        const Fields fields = grid.split_fields(frame.rows[row]);
        std::erase_if(text_columns, [&](Index column) {
            return column != layout.symbol_column && column < fields.size() && is_number_like(fields[column]);
        });
    }
    for (const Index column : text_columns) {
        // A failed sample may have a word in nearly every field, but is named as the others are.
        const auto has_same_stem = [&](Index other) {
            return get_name_stem(frame.names[other]) == get_name_stem(frame.names[column]);
        };
        if (column != layout.symbol_column && std::ranges::count_if(layout.value_columns, has_same_stem) > 1) continue;
        std::erase(layout.value_columns, column);
        layout.annotation.push_back(column);
    }
}

/// Returns, for each column of values, whether it has text.
std::vector<char> parse_rows(const ValueParser& parser, const Grid& grid, const std::vector<Row>& rows,
                             LoadedTable& loaded) {
    std::vector<char> has_text(loaded.table.samples.size());
    std::mutex lock;
    const Bytes& text = grid.source.text;
    parallel_for_chunks(rows.size(), 1 + bytes_per_chunk * rows.size() / text.view.size(),
                        [&](std::size_t begin, std::size_t end) {
                            std::vector<char> found(has_text.size());
                            for (std::size_t gene = begin; gene < end; ++gene) parser.parse_row(gene, loaded, found);
                            text.release({rows[begin].text.begin(), rows[end - 1].text.end()});
                            const std::scoped_lock held(lock);
                            std::ranges::transform(has_text, found, has_text.begin(), std::bit_or<char>());
                        });
    return has_text;
}

/// The columns of values that are neither text nor empty space. Refuses any text in them.
std::vector<Index> find_numeric_columns(const ValueParser& parser, const Table& table,
                                        const std::vector<char>& has_text, bool genes_in_rows, TableLayout& layout) {
    std::vector<Index> kept;
    for (Index sample = 0; sample < table.samples.size(); ++sample) {
        if (has_text[sample] != 0 && parser.is_annotation(table.values, sample)) {
            layout.annotation.push_back(layout.value_columns[sample]);
        } else if (!table.samples[sample].empty() || !is_empty_column(table.values, sample)) {
            kept.push_back(sample);
        }
    }
    const auto is_mixed = [&](Index sample) { return has_text[sample] != 0; };
    if (genes_in_rows && !layout.are_columns_explicit && std::ranges::any_of(kept, is_mixed)) {
        // Words among numbers that are no sample's, as X is among chromosomes, are no mistake.
        for (const NonSampleColumn& non_sample : find_non_sample_columns(table.values, table.samples, kept)) {
            if (!is_mixed(non_sample.column)) continue;
            std::erase(kept, non_sample.column);
            layout.annotation.push_back(layout.value_columns[non_sample.column]);
        }
    }
    for (const Index sample : kept) {
        for (std::size_t row = 0; is_mixed(sample) && row < table.genes.size(); ++row) {
            if (table.values(row, sample) == text_sentinel) parser.throw_invalid_field(row, sample);
        }
    }
    return kept;
}

}  // namespace

LoadedTable parse_values(const Grid& grid, TableLayout& layout, const ReadOptions& options) {
    exclude_text_columns(grid, options, layout);
    const TableFrame& frame = layout.frame;
    const std::size_t rows = frame.rows.size();
    const std::size_t samples = layout.value_columns.size();
    check_table_size(rows, samples);
    const ValueParser parser(grid, layout, options);
    LoadedTable loaded{.table = {std::vector<std::string>(rows), gather_elements(frame.names, layout.value_columns),
                                 Matrix::make_uninitialised(rows, samples)},
                       .notes = frame.notes,
                       .warnings = frame.warnings,
                       .symbols = std::vector<std::string>(layout.symbol_column ? rows : 0),
                       .set_aside_rows = frame.numeric_rows};
    const std::vector<char> has_text = parse_rows(parser, grid, frame.rows, loaded);
    const std::vector<Index> kept =
        find_numeric_columns(parser, loaded.table, has_text, !layout.has_samples_in_rows, layout);
    if (kept.size() < samples) loaded.table = select_samples(loaded.table, kept);
    if (std::ranges::all_of(loaded.symbols, &std::string::empty)) loaded.symbols.clear();
    for (const Index sample : kept) loaded.columns.push_back(layout.value_columns[sample] + 1);
    loaded.lines.resize(rows);
    std::ranges::transform(frame.rows, loaded.lines.begin(), &Row::line);
    std::ranges::sort(layout.annotation);
    return loaded;
}

}  // namespace gclust::io
