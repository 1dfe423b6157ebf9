#include "annotate/nearest_points.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "core/parallel.hpp"

namespace gclust {
namespace {

/// An implicit k-d tree: the middle of each range splits it, along alternating axes.
class PointTree {
public:
    struct Node {
        PlanePoint point;
        Index index;
        Index min_index = 0;  // in its subtree, which bounds the search among coincident points
    };
    using Candidate = std::pair<double, Index>;  // the squared distance and the index

    explicit PointTree(std::span<const PlanePoint> points) {
        nodes_.reserve(points.size());
        for (Index index = 0; index < points.size(); ++index) nodes_.push_back({points[index], index});
        build_subtree(nodes_, 0);
    }

    std::span<const Node> get_nodes() const { return nodes_; }

    /// Improves `nearest`, which is sorted, with the points of `nodes`. None is nearer than `min_distance`, squared.
    static void search_subtree(std::span<const Node> nodes, int axis, double min_distance, const Node& query,
                               std::span<Candidate> nearest) {
        if (nodes.empty()) return;
        const std::size_t middle = nodes.size() / 2;
        const Node& node = nodes[middle];
        if (Candidate(min_distance, node.min_index) > nearest.back()) return;
        const double dx = query.point[0] - node.point[0], dy = query.point[1] - node.point[1];
        if (const Candidate candidate(dx * dx + dy * dy, node.index);
            node.index != query.index && candidate < nearest.back()) {
            nearest.back() = candidate;
            std::ranges::rotate(std::ranges::upper_bound(nearest.first(nearest.size() - 1), candidate),
                                nearest.end() - 1, nearest.end());
        }
        const double offset = axis == 0 ? dx : dy;
        const auto below = nodes.first(middle), above = nodes.subspan(middle + 1);
        search_subtree(offset <= 0 ? below : above, 1 - axis, min_distance, query, nearest);
        search_subtree(offset <= 0 ? above : below, 1 - axis, std::max(min_distance, offset * offset), query, nearest);
    }

private:
    /// Returns the lowest index in `nodes`.
    static Index build_subtree(std::span<Node> nodes, int axis) {
        if (nodes.empty()) return std::numeric_limits<Index>::max();
        const std::size_t middle = nodes.size() / 2;
        std::ranges::nth_element(nodes, nodes.begin() + static_cast<std::ptrdiff_t>(middle), {},
                                 [axis](const Node& node) { return std::pair(node.point[axis], node.index); });
        return nodes[middle].min_index = std::min({nodes[middle].index, build_subtree(nodes.first(middle), 1 - axis),
                                                   build_subtree(nodes.subspan(middle + 1), 1 - axis)});
    }

    std::vector<Node> nodes_;
};

}  // namespace

std::vector<Index> find_nearest_points(std::span<const PlanePoint> points, std::size_t neighbour_count) {
    constexpr std::size_t points_per_chunk = 1024;
    const PointTree tree(points);
    std::vector<Index> neighbours(points.size() * neighbour_count);
    parallel_for_chunks(points.size(), points_per_chunk, [&](std::size_t begin, std::size_t end) {
        std::vector<PointTree::Candidate> nearest;
        for (const PointTree::Node& query : tree.get_nodes().subspan(begin, end - begin)) {
            nearest.assign(neighbour_count, {INFINITY, std::numeric_limits<Index>::max()});
            PointTree::search_subtree(tree.get_nodes(), 0, 0, query, nearest);
            std::ranges::transform(nearest, &neighbours[query.index * neighbour_count], &PointTree::Candidate::second);
        }
    });
    return neighbours;
}

}  // namespace gclust
