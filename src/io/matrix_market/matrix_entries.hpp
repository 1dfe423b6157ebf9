#pragma once

#include <optional>
#include <string>

#include "io/compression/gzip.hpp"
#include "io/sparse/sparse_matrix.hpp"

namespace gclust::io {

/// The text of a Matrix Market file, plain or gzipped. It is never in memory whole.
class MatrixEntries {
public:
    /// Reads as far as the line of sizes.
    explicit MatrixEntries(Bytes bytes);

    std::size_t get_row_count() const { return rows_; }
    std::size_t get_column_count() const { return columns_; }
    /// Reads the rest. Feature indices are taken modulo `gene_count`, and duplicate entries are summed.
    SparseMatrix read_matrix(bool cells_in_rows, std::size_t gene_count);

private:
    /// Replaces `text` with the next whole lines, and leaves it empty at the end.
    void read_next_lines(std::string& text);

    Bytes bytes_;
    std::optional<GzipStream> gzip_;
    std::size_t input_offset_ = 0;  // of `bytes_`
    std::string unfinished_line_;
    std::string text_;
    std::size_t lines_ = 0;  // before `text_`
    std::size_t rows_ = 0;
    std::size_t columns_ = 0;
    std::size_t entries_ = 0;
};

}  // namespace gclust::io
