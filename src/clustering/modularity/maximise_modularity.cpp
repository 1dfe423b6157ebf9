#include "clustering/modularity/maximise_modularity.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "clustering/modularity/bisect.hpp"
#include "clustering/modularity/multilevel.hpp"
#include "core/parallel.hpp"
#include "gclust/core/partition.hpp"

namespace gclust {
namespace {

bool should_parallelise(const WeightedGraph& graph) { return graph.targets.size() >= 2000; }

/// Each node's module, and its position among that module's members.
struct MemberIndex {
    std::vector<Index> module;
    std::vector<Index> position;
};

/// One module's part of a graph, scaled to a volume of 1.
class SparseGroup : public GroupAffinity {
public:
    SparseGroup(const WeightedGraph& graph, double resolution, const std::vector<Index>& members,
                const MemberIndex& member_index) {
        double volume = std::numeric_limits<double>::min();
        for (Index node : members) volume += graph.degree[node];
        part_.starts = {0};
        for (Index node : members) {
            expected.push_back(graph.degree[node] / volume * std::sqrt(resolution * volume / graph.total));
            graph.for_each_arc(node, [&](Index other, double weight) {
                if (member_index.module[other] != member_index.module[node]) return;
                part_.targets.push_back(member_index.position[other]);
                part_.weights.push_back(weight / volume);
            });
            part_.starts.push_back(part_.targets.size());
        }
    }

    void multiply_vector(std::span<const double> in, std::span<double> out) const override {
        for (Index node = 0; node < out.size(); ++node) {
            double sum = 0;
            part_.for_each_arc(node, [&](Index other, double weight) { sum += weight * in[other]; });
            out[node] = sum;
        }
    }

    void add_column(Index column, double factor, std::span<double> sum) const override {
        part_.for_each_arc(column, [&](Index other, double weight) { sum[other] += factor * weight; });
    }

private:
    WeightedGraph part_;
};

/// Returns whether any module was split.
bool bisect_modules(const WeightedGraph& graph, double resolution, std::vector<Index>& labels) {
    const auto modules = group_by_label(labels);
    MemberIndex member_index{labels, std::vector<Index>(labels.size())};
    for (const std::vector<Index>& members : modules) {
        for (Index i = 0; i < members.size(); ++i) member_index.position[members[i]] = i;
    }
    parallel_for_if(should_parallelise(graph), modules.size(), [&](std::size_t module) {
        const std::vector<Index>& members = modules[module];
        const auto sides = bisect_group(
            SparseGroup(graph, resolution, members, member_index),
            {.normalise = true, .max_stalled_moves = 32, .eigen = {.tolerance = 1e-3, .max_products = 32}});
        for (std::size_t i = 0; i < members.size(); ++i) {
            labels[members[i]] = static_cast<Index>(2 * module + (sides ? (*sides)[i] : 0));
        }
    });
    return renumber_labels(labels) > modules.size();
}

void improve_labels(const WeightedGraph& graph, const ModularityOptions& options, std::vector<Index>& labels,
                    Random& random) {
    for (std::size_t round = 0; round < options.rounds; ++round) {
        if (!move_at_all_levels(graph, options.resolution, labels, random)) return;
    }
}

/// The groups of nodes that all runs keep together.
std::vector<Index> intersect_partitions(const std::vector<std::vector<Index>>& runs) {
    const auto is_before = [&](Index a, Index b) {
        for (const auto& labels : runs) {
            if (labels[a] != labels[b]) return labels[a] < labels[b];
        }
        return false;
    };
    std::vector<Index> order = make_index_range(runs.front().size()), groups(order.size());
    std::sort(order.begin(), order.end(), is_before);
    for (std::size_t i = 1; i < order.size(); ++i) {
        groups[order[i]] = groups[order[i - 1]] + (is_before(order[i - 1], order[i]) ? 1 : 0);
    }
    return groups;
}

/// On a graph without structure the runs never come to agree.
constexpr int max_levels = 3;

/// The best of several runs, improved by the same search on the graph of their agreements.
std::vector<Index> combine_runs(const WeightedGraph& graph, ModularityOptions options, int levels = max_levels) {
    std::vector<std::vector<Index>> runs(options.runs);
    std::vector<double> quality(options.runs);
    parallel_for_if(should_parallelise(graph), options.runs, [&](std::size_t run) {
        Random random(options.seed, run);
        runs[run] = run == 0 && !options.start.empty() ? options.start : make_index_range(graph.size());
        improve_labels(graph, options, runs[run], random);
        if (options.runs > 1) quality[run] = compute_modularity(graph, runs[run], options.resolution);
    });
    std::vector<Index>& best = runs[std::max_element(quality.begin(), quality.end()) - quality.begin()];
    if (options.runs == 1 || levels == 1) return std::move(best);

    const std::vector<Index> groups = intersect_partitions(runs);
    const WeightedGraph coarse = contract_graph(graph, groups);
    if (coarse.size() == graph.size() || coarse.size() == renumber_labels(best)) return std::move(best);
    options.start = scatter_elements<Index>(best, groups, coarse.size(), 0);
    ++options.seed;
    return gather_elements(combine_runs(coarse, std::move(options), levels - 1), groups);
}

}  // namespace

std::vector<Index> maximise_modularity(const WeightedGraph& graph, const ModularityOptions& options) {
    if (graph.targets.empty()) return make_index_range(graph.size());
    std::vector<Index> labels = combine_runs(graph, options);
    Random random(options.seed, options.runs);
    if (options.runs > 1) improve_labels(graph, options, labels, random);
    for (std::size_t round = 0; options.bisect && round < options.rounds; ++round) {
        if (!bisect_modules(graph, options.resolution, labels)) break;
        improve_labels(graph, options, labels, random);
    }
    renumber_labels(labels);
    return labels;
}

}  // namespace gclust
