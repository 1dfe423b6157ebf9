#include "io/gene_sets/column_statistics.hpp"

#include <algorithm>

#include "io/delimited/field_text.hpp"
#include "io/delimited/numbers.hpp"

namespace gclust::io {
namespace {

/// The first try, which is enough unless few of the file's genes are known. Each later one is ten times as thorough.
constexpr std::size_t initial_sample_rows = 200;
constexpr std::size_t min_rows_with_genes = 100;

/// The known genes in a field that lists several.
std::vector<Index> find_listed_genes(std::string_view field, const KnownGenes& known) {
    std::vector<Index> genes;
    for (const std::string_view part : split_list(field)) {
        if (const Index gene = known.find(part); gene != IdIndex::none) genes.push_back(gene);
    }
    return genes;
}

void count_row(const FieldList& row, const KnownGenes& known, SetFileStatistics& statistics) {
    std::size_t position = 0;
    bool has_gene = false;
    for (auto field = row.begin(); field != row.end() && position < SetFileStatistics::max_columns_sampled;
         ++field, ++position) {
        SetFileStatistics::Column& column = statistics.columns[position];
        if (is_missing(*field)) continue;
        ++column.filled;
        column.numbers += is_any_number(*field) ? 1 : 0;
        column.values.insert(*field);
        // A set that is named after a gene may repeat the name as its description.
        if (position == 1 && *field == row[0]) continue;
        const Index gene = known.find(known.contains(*field) ? *field : strip_weight(*field));
        if (gene != IdIndex::none) {
            ++column.hits;
            column.genes.insert(gene);
            has_gene = true;
        } else if (const std::vector<Index> genes = find_listed_genes(*field, known); !genes.empty()) {
            ++column.lists;
            column.genes.insert(genes.begin(), genes.end());
            has_gene = true;
        }
    }
    statistics.rows.push_back(&row);
    statistics.width = std::max(statistics.width, position);
    statistics.rows_with_genes += has_gene ? 1 : 0;
}

}  // namespace

std::vector<std::string_view> split_list(std::string_view field) {
    constexpr std::string_view marks = ";|,/";
    std::vector<std::string_view> items =
        split_nonempty(field, marks.substr(std::min(marks.size(), marks.find_first_of(field)), 1));
    std::ranges::transform(items, items.begin(), trim_spaces);
    return items;
}

std::string_view strip_weight(std::string_view field) {
    const std::size_t comma = field.rfind(',');
    return comma != std::string_view::npos && parse_number(field.substr(comma + 1)) ? field.substr(0, comma) : field;
}

SetFileStatistics compute_set_file_statistics(std::span<const FieldList> rows, const KnownGenes& known) {
    for (std::size_t sample_size = initial_sample_rows;; sample_size *= 10) {
        SetFileStatistics statistics{{},
                                     std::vector<SetFileStatistics::Column>(SetFileStatistics::max_columns_sampled)};
        const std::size_t count = std::min(sample_size, rows.size());
        for (std::size_t i = 0; i < count; ++i) count_row(rows[i * rows.size() / count], known, statistics);
        const bool is_wide = statistics.width == SetFileStatistics::max_columns_sampled;
        if (count == rows.size() || statistics.rows_with_genes >= min_rows_with_genes ||
            (is_wide && sample_size > initial_sample_rows))
            return statistics;
    }
}

}  // namespace gclust::io
