#include "gclust/prepare/collapse_genes.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <unordered_map>

#include "core/ids.hpp"
#include "core/parallel.hpp"
#include "gclust/prepare/transform.hpp"

namespace gclust {
namespace {

void collapse_rows(const Table& table, std::vector<Index> rows, Collapse how, std::span<double> result) {
    std::ranges::sort(rows, {}, [&](Index row) { return std::string_view(table.genes[row]); });
    if (how == Collapse::highest) {
        const auto get_mean_expression = [&](Index row) {
            return std::fmax(compute_observed_mean(table.values.get_row(row)), std::numeric_limits<double>::lowest());
        };
        std::ranges::copy(table.values.get_row(*std::ranges::max_element(rows, {}, get_mean_expression)),
                          result.begin());
        return;
    }
    std::vector<double> values(rows.size());
    for (std::size_t sample = 0; sample < result.size(); ++sample) {
        std::ranges::transform(rows, values.begin(), [&](Index row) { return table.values(row, sample); });
        result[sample] =
            how == Collapse::mean ? compute_observed_mean(values) : std::accumulate(values.begin(), values.end(), 0.0);
    }
}

}  // namespace

Table collapse_genes(const Table& table, const std::vector<std::string>& symbols, Collapse how) {
    if (how == Collapse::none) return table;
    std::vector<std::string> names;
    std::vector<std::vector<Index>> groups;
    std::unordered_map<std::string_view, std::size_t> group_of;
    for (Index row = 0; row < table.genes.size(); ++row) {
        const std::string_view name =
            symbols.empty() || symbols[row].empty() ? get_original_id(table.genes[row]) : symbols[row];
        const auto [entry, is_new] = group_of.try_emplace(name, groups.size());
        if (is_new) {
            names.emplace_back(name);
            groups.emplace_back();
        }
        groups[entry->second].push_back(row);
    }
    Table collapsed{std::move(names), table.samples, Matrix::make_uninitialised(groups.size(), table.samples.size())};
    parallel_for(groups.size(),
                 [&](std::size_t gene) { collapse_rows(table, groups[gene], how, collapsed.values.get_row(gene)); });
    return collapsed;
}

}  // namespace gclust
