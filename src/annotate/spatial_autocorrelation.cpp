#include "annotate/spatial_autocorrelation.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <map>
#include <span>
#include <string_view>

#include "core/parallel.hpp"
#include "core/random.hpp"
#include "core/vectors.hpp"
#include "gclust/core/table.hpp"

namespace gclust {
namespace {

/// The ring of spots around one on Visium's hexagonal grid.
constexpr std::size_t spatial_neighbour_count = 6;
constexpr std::size_t spatial_permutation_count = 999;
/// The permutation test sums over at most this many random cells and their neighbours. It stays exact, and detects an
/// I of 0.02.
constexpr std::size_t max_tested_cells = 5000;

/// Nodes are the cells that take part, section by section.
struct NeighbourGraph {
    std::vector<Index> cells;  // of each node
    std::vector<Index> section_ends;
    std::vector<std::size_t> offsets = {0};  // of each node in `neighbours`, then their count
    std::vector<Index> neighbours;

    std::span<const Index> get_neighbours(Index node) const {
        return std::span(neighbours).subspan(offsets[node], offsets[node + 1] - offsets[node]);
    }
};

NeighbourGraph build_neighbour_graph(const Matrix& scores, const std::vector<std::string>& names,
                                     const CellPositions& positions) {
    std::map<std::string_view, std::vector<Index>> sections;
    for (Index cell : order_by_name(names)) {
        bool has_score = false;
        for (std::size_t row = 0; row < scores.get_row_count() && !has_score; ++row)
            has_score = !std::isnan(scores(row, cell));
        if (has_score && std::isfinite(positions.points[cell][0] + positions.points[cell][1]))
            sections[positions.sections.empty() ? std::string_view() : positions.sections[cell]].push_back(cell);
    }
    NeighbourGraph graph;
    for (const auto& [name, cells] : sections) {
        if (cells.size() < 2) continue;
        const std::size_t count = std::min(spatial_neighbour_count, cells.size() - 1);
        const auto first = static_cast<Index>(graph.cells.size());
        for (Index neighbour : find_nearest_points(gather_elements(positions.points, cells), count))
            graph.neighbours.push_back(first + neighbour);
        for (Index cell : cells) {
            graph.cells.push_back(cell);
            graph.offsets.push_back(graph.offsets.back() + count);
        }
        graph.section_ends.push_back(static_cast<Index>(graph.cells.size()));
    }
    return graph;
}

/// A row for each node and a column for each module, centred within sections.
Matrix centre_in_sections(const Matrix& scores, const NeighbourGraph& graph) {
    Matrix centred(graph.cells.size(), scores.get_row_count());
    Index begin = 0;
    for (Index end : graph.section_ends) {
        std::vector<double> sums(scores.get_row_count());
        for (Index node = begin; node < end; ++node) {
            for (std::size_t module = 0; module < sums.size(); ++module)
                sums[module] += centred(node, module) = scores(module, graph.cells[node]);
        }
        for (Index node = begin; node < end; ++node) add_scaled(centred.get_row(node), -1.0 / (end - begin), sums);
        begin = end;
    }
    return centred;
}

/// For each column, the sum over `nodes` of a value times the mean of its neighbours. Node i has row `rows[i]`.
std::vector<double> sum_lag_products(const Matrix& values, std::span<const Index> rows, const NeighbourGraph& graph,
                                     std::span<const Index> nodes) {
    std::vector<double> sums(values.get_column_count());
    for (Index node : nodes) {
        const auto own = values.get_row(rows[node]);
        const double weight = 1 / static_cast<double>(graph.get_neighbours(node).size());
        for (Index neighbour : graph.get_neighbours(node)) {
            const auto other = values.get_row(rows[neighbour]);
            for (std::size_t column = 0; column < sums.size(); ++column)
                sums[column] += weight * own[column] * other[column];
        }
    }
    return sums;
}

/// The graph of at most `max_tested_cells` random nodes, which `tested` receives, and of their neighbours. Its `cells`
/// are nodes of `graph`, and only the tested nodes have edges.
NeighbourGraph sample_neighbour_graph(const NeighbourGraph& graph, std::uint64_t seed, std::vector<Index>& tested) {
    std::vector<Index> drawn = make_index_range(graph.cells.size());
    Random(seed).shuffle(drawn);
    drawn.resize(std::min(drawn.size(), max_tested_cells));
    std::ranges::sort(drawn);
    NeighbourGraph sample;
    sample.cells = drawn;
    for (Index node : drawn) std::ranges::copy(graph.get_neighbours(node), std::back_inserter(sample.cells));
    std::ranges::sort(sample.cells);
    sample.cells.erase(std::ranges::unique(sample.cells).begin(), sample.cells.end());
    const auto find_node = [&](Index node) {
        return static_cast<Index>(std::ranges::lower_bound(sample.cells, node) - sample.cells.begin());
    };
    for (Index node : sample.cells) {
        if (std::ranges::binary_search(drawn, node)) {
            tested.push_back(find_node(node));
            std::ranges::transform(graph.get_neighbours(node), std::back_inserter(sample.neighbours), find_node);
        }
        sample.offsets.push_back(sample.neighbours.size());
    }
    std::ranges::transform(graph.section_ends, std::back_inserter(sample.section_ends), find_node);
    return sample;
}

std::vector<double> compute_spatial_p_values(const Matrix& centred, const NeighbourGraph& graph, std::uint64_t seed) {
    std::vector<Index> tested;
    const NeighbourGraph sample = sample_neighbour_graph(graph, seed, tested);
    const Matrix values = MatrixView(centred).read(sample.cells);
    const std::vector<Index> identity = make_index_range(sample.cells.size());
    const std::vector<double> observed = sum_lag_products(values, identity, sample, tested);
    std::vector<std::vector<double>> permuted(spatial_permutation_count);
    parallel_for(permuted.size(), [&](std::size_t permutation) {
        Random random(seed, permutation + 1);
        std::vector<Index> rows = identity;
        Index begin = 0;
        for (Index end : sample.section_ends) {
            random.shuffle(std::span(rows).subspan(begin, end - begin));
            begin = end;
        }
        permuted[permutation] = sum_lag_products(values, rows, sample, tested);
    });
    // In a section of up to seven cells all permutations tie, apart from rounding.
    constexpr double tie_tolerance = 1e-9;
    std::vector<double> p(observed.size());
    for (std::size_t module = 0; module < p.size(); ++module) {
        const double threshold = observed[module] - tie_tolerance * std::abs(observed[module]);
        const auto count = std::ranges::count_if(permuted, [&](const auto& sums) { return sums[module] >= threshold; });
        p[module] = static_cast<double>(count + 1) / (spatial_permutation_count + 1);
    }
    return p;
}

}  // namespace

std::vector<SpatialAutocorrelation> measure_spatial_autocorrelation(const Matrix& scores,
                                                                    const std::vector<std::string>& cells,
                                                                    const CellPositions& positions,
                                                                    std::uint64_t seed) {
    std::vector<SpatialAutocorrelation> results(scores.get_row_count());
    const NeighbourGraph graph = build_neighbour_graph(scores, cells, positions);
    if (graph.cells.empty()) return results;
    const Matrix centred = centre_in_sections(scores, graph);
    const std::vector<Index> nodes = make_index_range(graph.cells.size());
    const std::vector<double> products = sum_lag_products(centred, nodes, graph, nodes);
    std::vector<double> squares(results.size());
    for (Index node : nodes) {
        for (std::size_t module = 0; module < squares.size(); ++module)
            squares[module] += centred(node, module) * centred(node, module);
    }
    const std::vector<double> p = compute_spatial_p_values(centred, graph, seed);
    for (std::size_t module = 0; module < results.size(); ++module) {
        if (squares[module] > 0) results[module] = {products[module] / squares[module], p[module]};
    }
    return results;
}

}  // namespace gclust
