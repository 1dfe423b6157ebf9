#include "prepare/pseudobulk.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <map>
#include <utility>

#include "core/blocks_in_order.hpp"
#include "core/ids.hpp"
#include "core/memory.hpp"

namespace gclust {
namespace {

struct ValueFlags {
    std::atomic<bool> has_fractions = false;
    std::atomic<bool> has_negatives = false;

    template <class Values>
    void update_flags(const Values& values) {
        if (!has_fractions && std::ranges::any_of(values, [](auto value) { return value > std::floor(value); }))
            has_fractions = true;
        if (std::ranges::count_if(values, [](auto value) { return value < 0; }) > 0) has_negatives = true;
    }
};

/// The sums are added in the order of the cells, so that fractions round alike on any number of threads.
Table sum_sparse(const TableView& cells, const CellGroups& groups, const Progress& progress, ValueFlags& kinds) {
    Table transposed{groups.names, cells.genes, Matrix(groups.names.size(), cells.genes.size())};
    const auto inspect_block = [&](std::size_t, SparseBlock& block) {
        kinds.update_flags(block.values);
        return std::move(block);
    };
    auto group = groups.of_cell.begin();
    map_blocks_in_order(cells.values, progress, "summing cells", inspect_block, [&](const SparseBlock& block) {
        for (std::size_t cell = 0; cell < block.get_column_count(); ++cell, ++group) {
            if (*group == unmatched) continue;
            const std::span<double> sums = transposed.values.get_row(*group);
            for (std::size_t at = block.starts[cell]; at < block.starts[cell + 1]; ++at)
                sums[block.rows[at]] += block.values[at];
        }
    });
    return transpose_table(transposed);
}

Table sum_dense(const TableView& cells, const CellGroups& groups, ValueFlags& kinds) {
    Table sums{cells.genes, groups.names, Matrix(cells.genes.size(), groups.names.size())};
    for_each_block(cells.values, [&](Index first, const Matrix& block) {
        kinds.update_flags(block.values());
        for (Index row = 0; row < block.get_row_count(); ++row) {
            for (Index cell = 0; cell < block.get_column_count(); ++cell) {
                if (groups.of_cell[cell] != unmatched)
                    sums.values(first + row, groups.of_cell[cell]) += block(row, cell);
            }
        }
    });
    return sums;
}

}  // namespace

CellGroups group_cells(std::span<const Trait> columns, std::span<const Index> cells) {
    std::map<std::vector<double>, std::vector<Index>> members;
    std::vector<double> labels(columns.size());
    for (const Index cell : cells) {
        std::ranges::transform(columns, labels.begin(), [&](const Trait& column) { return column.values[cell]; });
        if (std::ranges::none_of(labels, [](double label) { return std::isnan(label); }))
            members[labels].push_back(cell);
    }
    CellGroups groups{{}, {}, std::vector<Index>(columns.front().values.size(), unmatched)};
    for (const auto& [key, own] : members) {
        for (const Index cell : own) groups.of_cell[cell] = groups.names.size();
        std::string& name = groups.names.emplace_back();
        for (std::size_t i = 0; i < key.size(); ++i)
            name += (i == 0 ? "" : "_") + columns[i].levels.at(static_cast<std::size_t>(key[i]));
        groups.sizes.push_back(own.size());
    }
    deduplicate_ids(groups.names, "name");
    return groups;
}

CellGroups select_groups(const CellGroups& groups, std::span<const Index> kept) {
    CellGroups chosen{gather_elements(groups.names, kept), gather_elements(groups.sizes, kept), groups.of_cell};
    const std::vector<Index> number =
        scatter_elements(make_index_range(kept.size()), kept, groups.names.size(), unmatched);
    for (Index& group : chosen.of_cell) group = group == unmatched ? unmatched : number[group];
    return chosen;
}

std::optional<Trait> get_group_values(const Trait& column, const CellGroups& groups) {
    Trait shared{column.name, std::vector(groups.names.size(), missing), column.levels};
    std::vector<char> is_seen(groups.names.size());
    for (std::size_t cell = 0; cell < column.values.size(); ++cell) {
        const Index group = groups.of_cell[cell];
        if (group == unmatched) continue;
        const double value = column.values[cell], before = std::exchange(shared.values[group], value);
        if (std::exchange(is_seen[group], 1) != 0 && value != before && !(std::isnan(value) && std::isnan(before)))
            return {};
    }
    return shared;
}

PseudobulkSums sum_cells(const TableView& cells, const CellGroups& groups, const Progress& progress) {
    require_memory(2.0 * sizeof(double) * cells.genes.size() * groups.names.size(), "summing into so many groups",
                   "name fewer columns");
    ValueFlags kinds;
    Table table =
        cells.values.is_sparse() ? sum_sparse(cells, groups, progress, kinds) : sum_dense(cells, groups, kinds);
    return {std::move(table), kinds.has_fractions, kinds.has_negatives};
}

}  // namespace gclust
