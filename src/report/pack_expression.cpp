#include <algorithm>

#include "core/parallel.hpp"
#include "io/write_table.hpp"
#include "report/page_data.hpp"

namespace gclust::page {
namespace {

/// The page unpacks only the chunks that it shows.
constexpr std::size_t values_per_chunk = 32768;

std::string pack_rows(const TableView& table, std::span<const Index> genes) {
    std::string text;
    const Table rows = to_table(select_genes(table, genes));
    for (Index row = 0; row < genes.size(); ++row) text += format_gene_line(rows, row);
    return pack_text(text);
}

std::vector<Index> take_first_of_each(const std::vector<std::vector<Index>>& groups, std::size_t count) {
    std::vector<Index> genes;
    for (const auto& group : groups)
        std::copy_n(group.begin(), std::min(count, group.size()), std::back_inserter(genes));
    return genes;
}

}  // namespace

Json pack_expression(const TableView& table, const std::vector<std::vector<Index>>& groups, std::size_t max_bytes) {
    const std::size_t chunk_rows = 1 + values_per_chunk / table.samples.size();
    std::vector<Index> genes = take_first_of_each(groups, table.genes.size());
    std::vector<Index> sample;
    for (std::size_t i = 0; i < genes.size(); i += 1 + genes.size() / chunk_rows) sample.push_back(genes[i]);
    const std::size_t max_rows = max_bytes * sample.size() / pack_rows(table, sample).size();
    for (std::size_t each = genes.size(); genes.size() > max_rows && each > 1;) {
        each = each * 9 / 10;
        genes = take_first_of_each(groups, each);
    }

    std::vector<std::string> chunks((genes.size() + chunk_rows - 1) / chunk_rows);
    parallel_for_chunks(genes.size(), chunk_rows, [&](std::size_t begin, std::size_t end) {
        chunks[begin / chunk_rows] = pack_rows(table, std::span(genes).subspan(begin, end - begin));
    });
    return {{"samples", table.samples},
            {"header", format_header_line(table.samples)},
            {"genes", genes},
            {"chunkRows", chunk_rows},
            {"chunks", std::move(chunks)}};
}

}  // namespace gclust::page
