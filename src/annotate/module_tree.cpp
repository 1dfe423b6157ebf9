#include "gclust/annotate/module_tree.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "annotate/block_means.hpp"
#include "core/derived_views.hpp"
#include "core/memory.hpp"
#include "correlation/matrix_rows.hpp"

namespace gclust {
namespace {

using Join = ModuleTree::Join;

constexpr std::size_t max_ordered_modules = 2000;

Matrix correlate_eigengenes(const ModuleView& view, std::span<const Index> modules) {
    std::vector<Index> rows(modules.begin(), modules.end());
    for (Index& row : rows) --row;
    const TableView table(gather_elements(view.names, modules), view.expression->samples,
                          select_rows(view.eigengenes.values, rows));
    Matrix r = Matrix::make_uninitialised(modules.size(), modules.size());
    stream_matrix(*correlation_source(table), [&](std::size_t first, std::span<const float> band) {
        std::ranges::copy(band, r.get_row(first).begin());
    });
    return r;
}

/// The covariance of two means of standardised genes is the mean r of their pairs.
Matrix correlate_mean_profiles(const ModuleView& view, std::span<const Index> modules) {
    std::vector<Index> genes, block, filled;
    std::vector<double> sizes;
    for (Index i = 0; i < modules.size(); ++i) {
        const std::vector<Index> rows = view.get_heatmap_rows(modules[i]);
        if (rows.empty()) continue;
        genes.insert(genes.end(), rows.begin(), rows.end());
        block.resize(genes.size(), static_cast<Index>(filled.size()));
        filled.push_back(i);
        sizes.push_back(static_cast<double>(rows.size()));
    }
    std::vector<float> signs;
    signs.reserve(genes.size());
    for (Index gene : genes) signs.push_back(view.membership[gene] < 0 ? -1 : 1);
    const Matrix means = compute_block_means(view.source, genes, block, true, std::move(signs));
    std::vector<double> variance(filled.size());
    for (std::size_t a = 0; a < filled.size(); ++a)
        variance[a] = (1 + (sizes[a] - 1) * std::fmax(means(a, a), 0)) / sizes[a];
    Matrix r(modules.size(), modules.size(), missing);
    for (std::size_t a = 0; a < filled.size(); ++a) {
        for (std::size_t b = 0; b < filled.size(); ++b)
            r(filled[a], filled[b]) =
                a == b ? 1 : std::clamp(means(a, b) / std::sqrt(variance[a] * variance[b]), -1.0, 1.0);
    }
    return r;
}

/// Average linkage by a chain of nearest neighbours (Murtagh 1983), in time n^2. Joins come in the order found, and
/// only the distances above the diagonal are changed.
std::vector<Join> join_by_average(Matrix& distances) {
    const auto count = static_cast<Index>(distances.get_row_count());
    const auto get_distance = [&](Index a, Index b) -> double& { return distances(std::min(a, b), std::max(a, b)); };
    // A branch goes by its first row.
    std::vector<Index> branches = make_index_range(count), node = branches, chain;
    std::vector<double> leaves(count, 1), height(count, 0);
    std::vector<Join> joins;
    while (branches.size() > 1) {
        if (chain.empty()) chain.push_back(branches.front());
        const Index last = chain.back();
        // The branch that we came from wins a tie, or the chain could run in a circle.
        const Index before = chain.size() > 1 ? chain[chain.size() - 2] : last;
        Index nearest = before;
        for (Index other : branches) {
            if (other != last && (nearest == last || get_distance(last, other) < get_distance(last, nearest)))
                nearest = other;
        }
        if (nearest != before) {
            chain.push_back(nearest);
            continue;
        }
        chain.resize(chain.size() - 2);
        const auto [kept, removed] = std::minmax(last, before);
        height[kept] = std::max({get_distance(kept, removed), height[kept], height[removed]});
        joins.push_back({node[kept], node[removed], height[kept]});
        node[kept] = count + static_cast<Index>(joins.size()) - 1;
        std::erase(branches, removed);
        const double share = leaves[removed] / (leaves[kept] + leaves[removed]);
        for (Index other : branches) {
            if (other != kept)
                get_distance(kept, other) = std::lerp(get_distance(kept, other), get_distance(removed, other), share);
        }
        leaves[kept] += leaves[removed];
    }
    return joins;
}

/// The rows from the first leaf to the last, by the rule of Gruvaeus and Wainer (1972).
std::vector<Index> order_leaves(const std::vector<Join>& joins, const Matrix& distances) {
    const auto get_distance = [&](Index a, Index b) { return distances(std::max(a, b), std::min(a, b)); };
    std::vector<std::vector<Index>> runs;
    for (Index row : make_index_range(distances.get_row_count())) runs.push_back({row});
    for (const Join& join : joins) {
        std::vector<Index> left = std::move(runs[join.left]), right = std::move(runs[join.right]);
        const auto get_distance_to_right = [&](Index end) {
            return std::min(get_distance(end, right.front()), get_distance(end, right.back()));
        };
        if (get_distance_to_right(left.front()) < get_distance_to_right(left.back())) std::ranges::reverse(left);
        if (get_distance(left.back(), right.back()) < get_distance(left.back(), right.front()))
            std::ranges::reverse(right);
        left.insert(left.end(), right.begin(), right.end());
        runs.push_back(std::move(left));
    }
    std::vector<Index> order = std::move(runs.back());
    if (order.back() < order.front()) std::ranges::reverse(order);
    return order;
}

}  // namespace

Matrix correlate_modules(const ModuleView& view, std::span<const Index> modules) {
    if (modules.empty()) return {};
    constexpr double bytes_per_pair = 3 * sizeof(double);  // at most, for the sums and counts of mean profiles
    require_memory(bytes_per_pair * std::pow(modules.size(), 2), "comparing all modules", "choose some with ‹module›");
    const bool has_eigengenes = view.eigengenes.values.get_row_count() > 0;
    return has_eigengenes ? correlate_eigengenes(view, modules) : correlate_mean_profiles(view, modules);
}

ModuleTree link_modules(std::span<const Index> modules, Matrix correlations, bool is_signed) {
    if (modules.empty()) return {};
    Matrix& distances = correlations;
    for (double& value : distances.values()) value = std::isnan(value) ? 1 : 1 - get_strength(value, is_signed);
    const std::vector<Join> found = join_by_average(distances);
    const std::vector<Index> order = order_leaves(found, distances);

    const auto count = static_cast<Index>(modules.size());
    std::vector<Index> by_height = make_index_range(found.size());
    std::ranges::stable_sort(by_height, {}, [&](Index join) { return found[join].height; });
    std::vector<Index> node = scatter_elements(make_index_range(count), order, count + found.size(), Index{0}),
                       first_leaf = node;
    ModuleTree tree;
    for (Index row : order) tree.modules.push_back(modules[row]);
    for (Index join : by_height) {
        auto [left, right, height] = found[join];
        if (first_leaf[right] < first_leaf[left]) std::swap(left, right);
        first_leaf[count + join] = first_leaf[left];
        node[count + join] = count + static_cast<Index>(tree.joins.size());
        tree.joins.push_back({node[left], node[right], height});
    }
    return tree;
}

ModuleTree find_module_tree(const ModuleView& view, std::vector<Index> modules, bool is_signed) {
    std::erase_if(modules, [&](Index module) {
        return std::ranges::none_of(view.members[module], [&](Index gene) { return view.is_usable(gene); });
    });
    return link_modules(modules, correlate_modules(view, modules), is_signed);
}

std::vector<Index> order_modules_by_tree(const ModuleView& view, std::vector<Index> modules, bool is_signed) {
    std::ranges::sort(modules);
    std::vector<Index> linked = modules;
    linked.resize(std::min(linked.size(), max_ordered_modules));
    const std::vector<Index> leaves = find_module_tree(view, std::move(linked), is_signed).modules;
    const std::vector<Index> position =
        scatter_elements(make_index_range(leaves.size()), leaves, view.members.size(), view.get_module_count());
    std::ranges::stable_sort(modules, {}, [&](Index module) { return position[module]; });
    return modules;
}

std::vector<Index> order_modules_by_tree(const ModuleView& view, bool is_signed) {
    std::vector<Index> modules(view.get_module_count());
    std::iota(modules.begin(), modules.end(), 1);
    return order_modules_by_tree(view, std::move(modules), is_signed);
}

}  // namespace gclust
