#include <algorithm>
#include <cmath>

#include "core/parallel.hpp"
#include "correlation/neighbours.hpp"
#include "gclust/annotate/module_tree.hpp"
#include "gclust/correlation/coherence.hpp"
#include "report/page_data.hpp"

namespace gclust::page {
namespace {

constexpr std::size_t closest_genes = 10;
constexpr std::size_t closest_modules = 30;
/// In a larger table, a pass over all pairs would take longer than finding the modules did.
constexpr std::size_t max_genes_to_search = 65536;

/// An r in hundredths, which is all that the page shows.
long round_to_hundredths(const TileSource& source, Index a, Index b, double r) {
    const bool is_near_tie = std::abs(std::fmod(std::abs(100 * r), 1) - 0.5) < 100 * source.get_max_error();
    return std::lround(100 * (is_near_tie ? source.compute_exact(a, b) : r));
}

}  // namespace

Json list_closest_modules(const ModuleView& view, bool is_signed) {
    const Matrix r = correlate_first_modules(view);
    Json lists = Json::array();
    for (Index row = 0; row < r.get_row_count(); ++row) {
        std::vector<Index> others = make_index_range(r.get_row_count());
        std::erase_if(others, [&](Index other) { return other == row || std::isnan(r(row, other)); });
        std::ranges::stable_sort(others, std::greater(),
                                 [&](Index other) { return get_strength(r(row, other), is_signed); });
        others.resize(std::min(others.size(), closest_modules));
        Json& list = lists.emplace_back(Json::array());
        for (Index other : others) list.push_back({other, round_to_decimals(r(row, other), 2)});
    }
    return lists;
}

Json describe_closest_genes(const ModuleView& view, bool is_signed) {
    std::vector<std::vector<Index>> groups{view.source.get_usable_genes()};
    const bool is_within_modules = groups.front().size() > max_genes_to_search;
    if (is_within_modules) {
        groups = sort_members_by_name(view.modules.partition, view.source.get_usable_genes());
        groups.front().clear();
    }
    // A line for each gene, with each neighbour and its r.
    std::vector<std::string> lines(view.modules.genes.size());
    for (const std::vector<Index>& genes : groups) {
        const Neighbours found = find_neighbours(view.source, genes, {closest_genes, is_signed});
        parallel_for(genes.size(), [&](std::size_t i) {
            for (const auto [other, r] : found[i]) {
                lines[genes[i]] += std::to_string(genes[other]) + ':' +
                                   std::to_string(round_to_hundredths(view.source, genes[i], genes[other], r)) + ' ';
            }
        });
    }
    return {{"withinModules", is_within_modules}, {"lines", pack_json(lines)}};
}

}  // namespace gclust::page
