#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <numeric>

#include "core/parallel.hpp"
#include "core/vectors.hpp"
#include "correlation/row_sums.hpp"
#include "gclust/correlation/coherence.hpp"
#include "gclust/correlation/tiles.hpp"
#include "report/page_data.hpp"

namespace gclust::page {
namespace {

constexpr int steps = 100;

std::vector<double> make_slider_levels(double tcurv) {
    std::vector<double> levels;
    for (int step = 0; step <= steps; ++step) levels.push_back(static_cast<double>(step) / steps);
    if (const auto next = std::ranges::lower_bound(levels, tcurv); next == levels.end() || *next != tcurv) {
        levels.insert(next, tcurv);
    }
    return levels;
}

/// A connected component, which may be unchanged over several slider stops.
struct Cluster {
    std::vector<Index> genes;
    double mean_r = missing;
    std::vector<double> gene_mean = {};  // each gene's mean |r| with the others; negative if it runs against them
    Index hub = 0;
    std::vector<double> eigengene = {};
};

/// Each gene's sum of |r| within its cluster, updated as the threshold decreases. Clusters only grow, so no pair of a
/// large cluster is visited twice.
class StrengthSums {
public:
    explicit StrengthSums(const TileSource& source)
        : source_(source), sums_(source.get_exclusions().size()), previous_cluster_(sums_.size()) {}

    /// May be called concurrently for the clusters of one stop.
    void add_cluster(Cluster& cluster) {
        const ClusterKey largest = std::ranges::max(gather_elements(previous_cluster_, cluster.genes));
        std::vector<Index> kept, joining;
        for (Index gene : cluster.genes)
            (largest.first > 0 && previous_cluster_[gene] == largest ? kept : joining).push_back(gene);
        const auto within = compute_strength_moments(source_, joining, std::vector<double>(joining.size(), 1));
        for (std::size_t i = 0; i < joining.size(); ++i) sums_[joining[i]] = within[i];
        if (!kept.empty()) add_cross_sums(kept, joining);
        Moments all;
        for (Index gene : cluster.genes) {
            previous_cluster_[gene] = {cluster.genes.size(), cluster.genes.front()};
            cluster.gene_mean.push_back(std::min(sums_[gene].get_mean(), 1.0));
            all += sums_[gene];
        }
        cluster.mean_r = std::min(all.get_mean(), 1.0);
    }

private:
    /// The size and first gene of a gene's previous cluster.
    using ClusterKey = std::pair<std::size_t, Index>;

    void add_cross_sums(const std::vector<Index>& kept, const std::vector<Index>& joining) {
        // Bands of columns run at the same time, so each has its own sums for the rows.
        std::vector<std::vector<Moments>> bands(1 + kept.size() / tile_size, std::vector<Moments>(joining.size()));
        for_each_cross_tile(source_, joining, kept, [&](const Tile& tile) {
            for (std::size_t i = 0; i < tile.rows; ++i) {
                for (std::size_t j = 0; j < tile.columns; ++j) {
                    if (std::isnan(tile.get_row(i)[j])) continue;
                    const Moments pair{1, std::abs(tile.get_row(i)[j])};
                    bands[tile.first_column / tile_size][tile.first_row + i] += pair;
                    sums_[kept[tile.first_column + j]] += pair;
                }
            }
        });
        for (const std::vector<Moments>& band : bands) {
            for (std::size_t i = 0; i < joining.size(); ++i) sums_[joining[i]] += band[i];
        }
    }

    const TileSource& source_;
    std::vector<Moments> sums_;
    std::vector<ClusterKey> previous_cluster_;
};

/// Returns the signs that `measure_coherence` gives the genes of `cluster`, in linear time: a sum of correlations is a
/// dot product with a sum of profiles. A large cluster changes at most stops, so quadratic time would dominate the
/// report.
std::vector<double> find_cluster_signs(const Profiles& profiles, const Cluster& cluster) {
    const Matrix vectors = profiles.read(cluster.genes);
    const auto hub = vectors.get_row(std::ranges::max_element(cluster.gene_mean) - cluster.gene_mean.begin());
    std::vector<double> signs(cluster.genes.size()), sum(hub.size());
    for (std::size_t i = 0; i < signs.size(); ++i) {
        signs[i] = compute_dot(vectors.get_row(i), hub) < 0 ? -1 : 1;
        for (std::size_t j = 0; j < sum.size(); ++j) sum[j] += signs[i] * vectors(i, j);
    }
    for (std::size_t i = 0; i < signs.size(); ++i) signs[i] = compute_dot(vectors.get_row(i), sum) < signs[i] ? -1 : 1;
    if (std::reduce(signs.begin(), signs.end()) < 0) std::ranges::transform(signs, signs.begin(), std::negate());
    return signs;
}

/// Sets the signs of a cluster's `gene_mean`, its hub and its eigengene.
void orient_cluster(const ModuleView& view, Cluster& cluster) {
    const std::size_t gene_count = view.modules.genes.size();
    const Partition alone = make_partition_from_groups({cluster.genes}, gene_count);
    const Profiles* profiles = view.source.get_profiles();
    const std::vector<double> signs = profiles != nullptr ? scatter_elements(find_cluster_signs(*profiles, cluster),
                                                                             cluster.genes, gene_count, missing)
                                                          : measure_coherence(view.source, alone).sign;
    if (profiles != nullptr && !view.model.is_reduced) {
        const ModuleEigengenes found = find_module_eigengenes(*view.expression, *profiles, alone, signs);
        cluster.eigengene.assign(found.values.get_row(0).begin(), found.values.get_row(0).end());
    }
    std::optional<std::size_t> hub;
    for (std::size_t i = 0; i < cluster.genes.size(); ++i) {
        double& mean = cluster.gene_mean[i];
        if (signs[cluster.genes[i]] < 0) mean = -mean;
        if (!hub || static_cast<float>(mean) > static_cast<float>(cluster.gene_mean[*hub])) hub = i;
    }
    cluster.hub = cluster.genes[hub.value_or(0)];
}

/// The tests that `gclust traits` would make of these clusters, of which the page carries those that stand out.
Json list_traits(const ModuleView& view, const SampleSheet& sheet, const std::vector<const Cluster*>& clusters) {
    Matrix eigengenes(clusters.size(), view.expression->samples.size());
    for (std::size_t i = 0; i < clusters.size(); ++i)
        std::ranges::copy(clusters[i]->eigengene, eigengenes.get_row(i).begin());
    Json lists = list_trait_tests(view, sheet, test_traits(eigengenes, sheet), clusters.size());
    for (Json& list : lists) {
        std::erase_if(list.get_ref<Json::array_t&>(), [](const Json& hit) { return !is_significant_q(hit["logQ"]); });
    }
    return lists;
}

std::string pack_stop(const ModuleView& view, const ReportContents& contents,
                      const std::vector<const Cluster*>& clusters) {
    std::vector<std::vector<Index>> groups;
    groups.reserve(clusters.size());
    for (const Cluster* cluster : clusters) groups.push_back(cluster->genes);
    const Partition partition = make_partition_from_groups(groups, view.modules.genes.size());
    const Json sets = contents.sets != nullptr ? list_enriched_sets(*contents.sets, partition) : Json();
    // Scoring every cell at every stop would take far longer than the run.
    const bool has_traits = contents.sheet != nullptr && !view.model.is_reduced && !clusters.empty();
    const Json traits = has_traits ? list_traits(view, *contents.sheet, clusters) : Json();
    Json list = Json::array();
    for (std::size_t i = 0; i < clusters.size(); ++i) {
        const Cluster& cluster = *clusters[i];
        // The page finds the genes by itself, and in the order of the table.
        std::map<Index, double> by_gene;
        for (std::size_t j = 0; j < cluster.genes.size(); ++j) by_gene[cluster.genes[j]] = cluster.gene_mean[j];
        Json means = Json::array();
        for (const auto& [gene, mean] : by_gene) means.push_back(round_to_float_digits(mean));
        list.push_back({{"hub", cluster.hub},
                        {"meanR", round_to_float_digits(cluster.mean_r)},
                        {"means", std::move(means)},
                        {"sets", sets.is_null() ? Json::array() : sets[i]},
                        {"traits", has_traits ? traits[i] : Json::array()}});
    }
    return pack_json(list);
}

}  // namespace

Json describe_threshold_slider(const ModuleView& view, const ReportContents& contents) {
    const CurvatureClusters& found = *contents.curvature;
    const std::vector<double> levels = make_slider_levels(found.tcurv);
    // Clusters of one size go in the order of their genes' names, as the command numbers them.
    const std::vector<Index>& by_name = view.source.get_usable_genes();
    const std::vector<Index> position =
        scatter_elements(make_index_range(by_name.size()), by_name, view.modules.genes.size(), Index{0});
    std::vector<MergeEdge> bridges_by_name;
    Json bridges = Json::array();
    for (const MergeEdge& bridge : found.bridges) {
        bridges_by_name.push_back({position[bridge.a], position[bridge.b], bridge.level});
        bridges.push_back({bridge.a, bridge.b});
    }

    // The first gene and the size identify a cluster.
    std::map<std::pair<Index, std::size_t>, Cluster> distinct;
    std::vector<Cluster*> all;
    std::vector<std::vector<const Cluster*>> clusters_at(levels.size());
    StrengthSums sums(view.source);
    for (std::size_t stop = levels.size(); stop-- > 0;) {
        const std::size_t known = all.size();
        for (const CurvatureComponent& island :
             find_curvature_components(by_name.size(), bridges_by_name, levels[stop])) {
            const auto [entry, is_new] = distinct.try_emplace({island.genes.front(), island.genes.size()},
                                                              Cluster{gather_elements(by_name, island.genes)});
            if (is_new) all.push_back(&entry->second);
            clusters_at[stop].push_back(&entry->second);
        }
        parallel_for(all.size() - known, [&](std::size_t i) { sums.add_cluster(*all[known + i]); });
    }
    parallel_for(all.size(), [&](std::size_t i) { orient_cluster(view, *all[i]); });

    std::vector<Json> stops(levels.size());
    parallel_for(levels.size(), [&](std::size_t stop) {
        const auto crossed =
            std::ranges::count_if(found.bridges, [&](const MergeEdge& bridge) { return bridge.level >= levels[stop]; });
        stops[stop] = {
            {"level", levels[stop]}, {"bridges", crossed}, {"clusters", pack_stop(view, contents, clusters_at[stop])}};
    });
    return {{"tcor", found.tcor},
            {"start", std::ranges::find(levels, found.tcurv) - levels.begin()},
            {"bridges", std::move(bridges)},
            {"stops", std::move(stops)}};
}

}  // namespace gclust::page
