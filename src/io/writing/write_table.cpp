#include "io/write_table.hpp"

#include <fmt/compile.h>

#include <array>
#include <cmath>

#include "core/parallel.hpp"
#include "io/delimited/field_text.hpp"
#include "io/layout/check_layout.hpp"
#include "io/layout/headings.hpp"

namespace gclust {
namespace {

/// With its separator, as in -2.2250738585072014e-308.
constexpr std::size_t max_number_length = 32;

/// Most values came from text with a few decimals. Up to 15 digits, those that read back equal are also the fewest.
char* format_short_decimal(char* out, double value) {
    if (!(std::abs(value) < 1e9) || (value != 0 && std::abs(value) < 1e-4)) return nullptr;
    const auto millionths = static_cast<std::int64_t>(std::abs(value) * 1e6 + 0.25);
    if (static_cast<double>(millionths) / 1e6 != std::abs(value)) return nullptr;
    *out = '-';
    out = fmt::format_to(out + (value < 0), FMT_COMPILE("{}"), static_cast<std::uint32_t>(millionths / 1'000'000));
    auto rest = static_cast<std::uint32_t>(millionths % 1'000'000);
    if (rest != 0) *out++ = '.';
    for (; rest != 0; rest = rest % 100'000 * 10) *out++ = static_cast<char>('0' + rest / 100'000);
    return out;
}

template <class Number>
char* format_number_into(char* out, Number value) {
    if constexpr (std::is_same_v<Number, double>) {
        if (char* const end = format_short_decimal(out, value)) return end;
    }
    if (std::isfinite(value)) return fmt::format_to(out, FMT_COMPILE("{}"), value);
    const std::string_view word = std::isnan(value) ? "NA" : value > 0 ? "Inf" : "-Inf";
    return std::ranges::copy(word, out).out;
}

void append_value(std::string& line, const std::string& text) { io::append_field(line, text); }

template <class Number>
void append_value(std::string& line, Number value) {
    std::array<char, max_number_length> digits{};
    line.append(digits.data(), format_number_into(digits.data(), value));
}

/// Formats pieces of lines on all threads, a few pieces at a time, and writes them in order.
void write_lines(Output& output, std::size_t count, std::size_t fields_per_line,
                 const std::function<void(std::size_t, std::string&)>& append_line) {
    const std::size_t piece_lines = 1 + 32768 / (fields_per_line + 1);
    std::vector<std::string> pieces(4 * get_thread_count());
    for (std::size_t first = 0; first < count; first += pieces.size() * piece_lines) {
        parallel_for_chunks(std::min(count - first, pieces.size() * piece_lines), piece_lines,
                            [&](std::size_t begin, std::size_t end) {
                                // Neighbouring strings share a cache line.
                                std::string piece = std::move(pieces[begin / piece_lines]);
                                for (std::size_t line = begin; line < end; ++line) append_line(first + line, piece);
                                pieces[begin / piece_lines] = std::move(piece);
                            });
        for (std::string& piece : pieces) {
            output.write(piece);
            piece.clear();
        }
    }
}

template <class Number>
void append_row(std::string& line, const std::string& gene, std::span<const Number> values) {
    io::append_field(line, gene, io::is_counter_row(gene) || io::is_label_row(gene) || io::is_summary_name(gene));
    const std::size_t start = line.size();
    line.resize(start + values.size() * max_number_length + 1);
    char* out = line.data() + start;
    for (const Number value : values) {
        *out++ = '\t';
        out = format_number_into(out, value);
    }
    *out++ = '\n';
    line.resize(out - line.data());
}

std::string build_header_line(std::span<const std::string> columns, const std::vector<bool>& quoted) {
    std::string line = "gene";
    for (std::size_t column = 0; column < columns.size(); ++column)
        io::append_field(line += '\t', columns[column], quoted[column]);
    return line += '\n';
}

}  // namespace

void write_columns(Output& output, const std::vector<Column>& columns, std::span<const Index> rows) {
    std::string header;
    for (const Column& column : columns) {
        append_value(header, column.name);
        header += &column == &columns.back() ? '\n' : '\t';
    }
    output.write(header);
    write_lines(output, rows.size(), columns.size(), [&](std::size_t row, std::string& line) {
        for (const Column& column : columns) {
            std::visit([&](const auto& cells) { append_value(line, cells[rows[row]]); }, column.values);
            line += &column == &columns.back() ? '\n' : '\t';
        }
    });
}

void write_columns(Output& output, const std::vector<Column>& columns) {
    write_columns(output, columns,
                  make_index_range(std::visit([](const auto& cells) { return cells.size(); }, columns.at(0).values)));
}

void write_table(Output& output, const TableView& table) {
    output.write(build_header_line(table.samples, io::find_ambiguous_samples(table)));
    write_lines(output, table.genes.size(), table.samples.size(), [&](std::size_t gene, std::string& line) {
        std::vector<double> row(table.samples.size());
        table.values.read(gene, row);
        append_row<double>(line, table.genes[gene], row);
    });
}

std::string format_header_line(std::span<const std::string> columns) {
    return build_header_line(columns, io::find_ambiguous_names(columns));
}

std::string format_gene_line(const Table& table, Index gene) {
    std::string line;
    append_row(line, table.genes[gene], table.values.get_row(gene));
    return line;
}

void write_header(Output& output, std::span<const std::string> columns) { output.write(format_header_line(columns)); }

void write_rows(Output& output, std::span<const std::string> genes,
                const std::function<std::span<const float>(std::size_t)>& row) {
    if (genes.empty()) return;
    write_lines(output, genes.size(), row(0).size(),
                [&](std::size_t gene, std::string& line) { append_row(line, genes[gene], row(gene)); });
}

}  // namespace gclust
