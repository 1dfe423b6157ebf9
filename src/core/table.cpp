#include "gclust/core/table.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/derived_views.hpp"
#include "gclust/core/error.hpp"
#include "gclust/core/stored_views.hpp"

namespace gclust {

TableView::TableView(std::vector<std::string> gene_names, std::vector<std::string> sample_names, MatrixView view)
    : genes(std::move(gene_names)), samples(std::move(sample_names)), values(std::move(view)) {
    if (genes.size() == values.get_row_count() && samples.size() == values.get_column_count()) return;
    throw DataError(fmt::format("the names of {} genes and {} samples do not fit {} rows and {} columns", genes.size(),
                                samples.size(), values.get_row_count(), values.get_column_count()));
}

TableView::TableView(const Table& table) : TableView(table.genes, table.samples, table.values) {}

Table to_table(TableView table) { return {std::move(table.genes), std::move(table.samples), to_matrix(table.values)}; }

TableView select_genes(const TableView& table, std::span<const Index> genes) {
    return {gather_elements(table.genes, genes), table.samples,
            select_rows(table.values, {genes.begin(), genes.end()})};
}

TableView select_samples(const TableView& table, std::span<const Index> samples) {
    return {table.genes, gather_elements(table.samples, samples),
            select_columns(table.values, {samples.begin(), samples.end()})};
}

Table select_genes(const Table& table, std::span<const Index> genes) {
    return to_table(select_genes(TableView(table), genes));
}

Table select_samples(const Table& table, std::span<const Index> samples) {
    return to_table(select_samples(TableView(table), samples));
}

Table transpose_table(const Table& table) {
    const Shape transposed_shape{table.values.get_column_count(), table.values.get_row_count(), Layout::by_column};
    return {table.samples, table.genes, to_matrix(view_dense(transposed_shape, table.values.values()))};
}

std::vector<Index> order_by_name(const std::vector<std::string>& names) {
    std::vector<Index> order = make_index_range(names.size());
    std::stable_sort(order.begin(), order.end(), [&](Index a, Index b) { return names[a] < names[b]; });
    return order;
}

}  // namespace gclust
