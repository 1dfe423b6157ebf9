#pragma once

#include <span>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "io/side_files/known_genes.hpp"

namespace gclust::io {

/// What the first columns of a file of gene sets hold, in rows from all over it.
struct SetFileStatistics {
    struct Column {
        std::size_t filled = 0;
        std::size_t numbers = 0;
        std::size_t hits = 0;   // fields that are a known gene, other than a copy of the row's first field
        std::size_t lists = 0;  // fields that list known genes
        std::unordered_set<Index> genes = {};
        std::unordered_set<std::string_view> values = {};
    };

    /// No table of genes and sets is this wide, so that a file which is has a line for each set.
    static constexpr std::size_t max_columns_sampled = 40;

    std::vector<const FieldList*> rows;
    std::vector<Column> columns;  // `max_columns_sampled` of them
    std::size_t width = 0;        // of the widest row, up to `max_columns_sampled`
    std::size_t rows_with_genes = 0;
};

SetFileStatistics compute_set_file_statistics(std::span<const FieldList> rows, const KnownGenes& known);

/// The items of a field such as `A;B`, `A, B` or `A/B`. Only one kind of mark counts, as names may hold the others.
std::vector<std::string_view> split_list(std::string_view field);

/// `TP53` for Enrichr's `TP53,0.5`.
std::string_view strip_weight(std::string_view field);

}  // namespace gclust::io
