#include "io/matrix_market/matrix_entries.hpp"

#include <algorithm>
#include <array>

#include "core/parallel.hpp"
#include "io/data_error.hpp"
#include "io/delimited/field_text.hpp"
#include "io/layout/gct_and_geo.hpp"
#include "io/limits.hpp"
#include "io/registry/file_formats.hpp"
#include "io/sparse/cell_sorter.hpp"

namespace gclust::io {
namespace {

constexpr std::size_t batch_bytes = std::size_t{1} << 22;
constexpr std::size_t chunks_per_batch = 8;
constexpr std::string_view line_ends = "\n\r";

using EntryFields = std::array<std::string_view, 3>;

std::string_view consume_line(std::string_view& text) {
    const std::string_view line = text.substr(0, text.find_first_of(line_ends));
    text.remove_prefix(line.size());
    text.remove_prefix(text.starts_with("\r\n") ? 2 : text.empty() ? 0 : 1);
    return line;
}

/// The first is empty for a comment or a blank line.
EntryFields split_fields(std::string_view line) {
    EntryFields fields;
    if (line.starts_with('%')) return fields;
    for (std::string_view& field : fields) {
        const auto is_space = [](char letter) { return letter == ' ' || letter == '\t' || letter == '\x1a'; };
        const auto start = std::ranges::find_if_not(line, is_space);
        field = {start, std::find_if(start, line.end(), is_space)};
        line = {field.end(), line.end()};
    }
    return fields;
}

struct Entry {
    Index row;
    Index column;
    double value;
};

/// Some consecutive lines, which one thread parses.
struct TextChunk {
    std::string_view text;
    std::vector<Entry> entries;
    std::size_t lines = 0;
};

/// Consumes up to nine digits and the delimiter `end`. The buffer must be terminated by NUL or a line end.
bool consume_digits(const char*& at, char end, Index& number) {
    const char* const start = at;
    for (number = 0; static_cast<unsigned char>(*at - '0') < 10; ++at) number = number * 10 + (*at - '0');
    return at != start && at - start < 10 && *at++ == end;
}

void parse_chunk(TextChunk& part, std::size_t rows, std::size_t columns, std::size_t lines_before) {
    part.entries.clear();
    part.lines = 0;
    for (std::string_view rest = part.text; !rest.empty();) {
        const std::size_t line = lines_before + ++part.lines;
        // Nearly every line is three whole numbers with one space between them.
        const char* at = rest.data();
        Index row = 0, column = 0, count = 0;
        if (consume_digits(at, ' ', row) && consume_digits(at, ' ', column) && consume_digits(at, '\n', count) &&
            row - 1 < rows && column - 1 < columns) {
            part.entries.push_back({row - 1, column - 1, static_cast<double>(count)});
            rest.remove_prefix(at - rest.data());
            continue;
        }
        const EntryFields fields = split_fields(consume_line(rest));
        if (fields[0].empty()) continue;
        const std::array position{parse_declared_count(fields[0], line) - 1, parse_declared_count(fields[1], line) - 1};
        if (position[0] >= rows || position[1] >= columns)
            throw_data_error("line {}: the entry is outside the matrix", line);
        const std::optional<double> value = parse_number(fields[2]);
        if (!value) throw_data_error("line {}: '{}' is not a finite number", line, make_excerpt(fields[2]));
        part.entries.push_back({static_cast<Index>(position[0]), static_cast<Index>(position[1]), *value});
    }
}

void split_into_chunks(std::string_view text, std::span<TextChunk> parts) {
    for (std::size_t i = 0; i < parts.size(); ++i) {
        const std::size_t end = text.find('\n', text.size() / (parts.size() - i));
        parts[i].text = text.substr(0, end == std::string_view::npos ? end : end + 1);
        text.remove_prefix(parts[i].text.size());
    }
}

void check_banner(std::string_view line) {
    const std::string banner = to_lower_case(line);
    const auto banner_contains = [&](std::string_view word) { return banner.find(word) != std::string::npos; };
    if (banner_contains("coordinate") && banner_contains("general") && !banner_contains("complex") &&
        !banner_contains("pattern"))
        return;
    throw_data_error(
        "line 1: only Matrix Market files of the kind 'coordinate integer general' or 'coordinate real general' are "
        "read");
}

}  // namespace

MatrixEntries::MatrixEntries(Bytes bytes) : bytes_(std::move(bytes)) {
    if (detect_format(bytes_.view).compression == Compression::gzip) gzip_.emplace(bytes_.view);
    EntryFields sizes;
    std::string_view rest;
    while (sizes[0].empty()) {
        if (rest.empty()) {
            read_next_lines(text_);
            if (text_.empty()) throw_data_error("the matrix has no line of sizes");
            rest = text_;
        }
        const std::string_view line = consume_line(rest);
        if (++lines_ == 1) check_banner(line);
        sizes = split_fields(line);
    }
    rows_ = parse_declared_count(sizes[0], lines_);
    columns_ = parse_declared_count(sizes[1], lines_);
    entries_ = parse_declared_count(sizes[2], lines_);
    text_.erase(0, text_.size() - rest.size());
    if (text_.empty()) read_next_lines(text_);
}

void MatrixEntries::read_next_lines(std::string& text) {
    text = std::exchange(unfinished_line_, {});
    for (;;) {
        const std::size_t before = text.size(), passed_before = input_offset_;
        if (gzip_) {
            text.resize(before + batch_bytes);
            text.resize(before + gzip_->read({text.data() + before, batch_bytes}));
            input_offset_ = gzip_->get_input_offset();
        } else {
            text += bytes_.view.substr(input_offset_, batch_bytes);
            input_offset_ += text.size() - before;
        }
        bytes_.release(bytes_.view.substr(passed_before, input_offset_ - passed_before));
        if (text.size() == before) return;
        // A last CR may be half of a line end.
        const std::size_t end = text.find_last_of(line_ends, text.size() - (text.ends_with('\r') ? 2 : 1));
        if (end != std::string::npos) {
            unfinished_line_ = text.substr(end + 1);
            return text.resize(end + 1);
        }
        check_last_line(text, line_ends);
    }
}

SparseMatrix MatrixEntries::read_matrix(bool cells_in_rows, std::size_t gene_count) {
    CellSorter sorter(gene_count, cells_in_rows ? rows_ : columns_);
    std::size_t count = 0;
    const auto add_to_sorter = [&](const std::vector<TextChunk>& parsed) {
        for (const TextChunk& part : parsed) {
            for (const auto& [row, column, value] : part.entries) {
                const Index feature = cells_in_rows ? column : row;
                sorter.add_entry(feature < gene_count ? feature : feature % gene_count, cells_in_rows ? row : column,
                                 value);
            }
            count += part.entries.size();
        }
    };
    // Pipeline: decompress the next batch and sort the previous one while parsing the current one.
    std::vector<TextChunk> parts(chunks_per_batch), parsed(chunks_per_batch);
    for (std::string next; !text_.empty(); text_.swap(next), parts.swap(parsed)) {
        split_into_chunks(text_, parts);
        std::array<bool, chunks_per_batch> failed{};
        parallel_for_if(text_.size() > batch_bytes / 2, parts.size() + 2, [&](std::size_t job) {
            if (job == 0) return read_next_lines(next);
            if (job > parts.size()) return add_to_sorter(parsed);
            try {
                parse_chunk(parts[job - 1], rows_, columns_, 0);
            } catch (const DataError&) {
                failed[job - 1] = true;
            }
        });
        for (std::size_t i = 0; i < parts.size(); lines_ += parts[i++].lines) {
            // Parse again with the absolute line number, to throw the error.
            if (failed[i]) parse_chunk(parts[i], rows_, columns_, lines_);
        }
    }
    add_to_sorter(parsed);
    if (count != entries_)
        throw_data_error("the matrix declares {} entries but holds {}; copy it again", entries_, count);
    return sorter.build_matrix();
}

}  // namespace gclust::io
