#include "gclust/clustering/curvature/sweep.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "clustering/curvature/cluster_score.hpp"
#include "core/pairs.hpp"
#include "core/parallel.hpp"
#include "correlation/pair_counts.hpp"

namespace gclust {
namespace {

constexpr int tcor_steps = 50;
constexpr int lowest_tcor_step = 5;
constexpr int tcurv_steps = 10;
constexpr std::size_t links_per_null_link = 20;
constexpr std::size_t min_large_gene_count = 20000;  // genes

/// Links sorted by falling Tcor: those that reach `tcors[i]` are the first `ends[i]`.
struct LayeredLinks {
    std::vector<Link> links;
    std::vector<std::size_t> ends;

    std::span<const Link> get_links_at_level(std::size_t level) const { return std::span(links).first(ends[level]); }
};

LayeredLinks find_layers(const TileSource& source, std::span<const Index> genes, const std::vector<double>& tcors,
                         bool is_signed) {
    std::vector<Link> links = find_links(source, genes, {tcors.front(), is_signed});
    if (tcors.size() == 1) {
        const std::size_t count = links.size();
        return {std::move(links), {count}};
    }
    std::vector<std::vector<Link>> layers(tcors.size());
    for (const Link& link : std::exchange(links, {})) {
        std::size_t level = 0;
        while (level + 1 < tcors.size() && reaches_threshold(source, genes, link, {tcors[level + 1], is_signed}))
            ++level;
        layers[level].push_back(link);
    }
    LayeredLinks layered{{}, std::vector<std::size_t>(tcors.size())};
    for (std::size_t level = tcors.size(); level-- > 0;) {
        layered.links.insert(layered.links.end(), layers[level].begin(), layers[level].end());
        layered.ends[level] = layered.links.size();
    }
    return layered;
}

/// The clusters at one Tcor, for any Tcurv.
struct Level {
    Curvature genes;
    std::vector<MergeEdge> bridges;

    std::vector<std::vector<Index>> find_level_clusters(double tcurv) const {
        std::vector<std::vector<Index>> groups;
        for (CurvatureComponent& island : find_curvature_components(genes.degree.size(), bridges, tcurv))
            groups.push_back(std::move(island.genes));
        return groups;
    }
};

/// The clusters of the loosest trusted graph in which most of each gene's neighbours are linked.
Partition find_near_cliques(const Level& loosest) {
    constexpr double min_curvature = 0.5, min_mean_curvature = 0.8;
    std::vector<std::vector<Index>> blocks = loosest.find_level_clusters(min_curvature);
    std::erase_if(blocks, [&](const std::vector<Index>& genes) {
        const std::vector<double> values = gather_elements(loosest.genes.curvature, genes);
        return std::accumulate(values.begin(), values.end(), 0.0) <
               min_mean_curvature * static_cast<double>(genes.size());
    });
    return make_partition_from_groups(blocks, loosest.genes.curvature.size());
}

/// The links that so many of the null's genes have at each Tcor. Its genes are all alike, so a sample of them tells.
std::vector<std::size_t> count_null_links(const TileSource& null, std::size_t genes, const std::vector<double>& tcors,
                                          bool is_signed) {
    constexpr std::size_t max_gene_count = 8192;
    const std::vector<Index> sample = draw_gene_sample(null.get_usable_genes(), max_gene_count);
    std::vector<std::size_t> counts = find_layers(null, sample, tcors, is_signed).ends;
    for (std::size_t& count : counts)
        count = std::llround(static_cast<double>(count) * count_pairs_among(genes) / count_pairs_among(sample.size()));
    return counts;
}

Sweep sweep_levels(const TileSource& source, const std::vector<Index>& usable, const TileSource* null,
                   const std::vector<double>& tcors, const SweepOptions& options) {
    const std::size_t genes = usable.size();
    LayeredLinks data = find_layers(source, usable, tcors, options.is_signed);
    const auto null_links =
        null ? count_null_links(*null, genes, tcors, options.is_signed) : std::vector<std::size_t>();
    const auto is_trusted = [&](std::size_t level) {
        return options.tcor || (null && null_links[level] * links_per_null_link <= data.ends[level]);
    };

    std::vector<Level> levels(tcors.size());
    parallel_for(tcors.size(), [&](std::size_t level) {
        levels[level].genes = measure_curvature(genes, data.get_links_at_level(level));
        levels[level].bridges = find_merge_edges(data.get_links_at_level(level), levels[level].genes.curvature);
    });
    std::size_t loosest = 0;
    while (loosest + 1 < tcors.size() && !is_trusted(loosest)) ++loosest;
    const std::vector<Index>& groups = options.one_factor_groups.module;
    const ClusterScore score(find_near_cliques(levels[loosest]),
                             {groups.empty() ? groups : gather_elements(groups, usable)});

    const std::size_t tcurvs = options.tcurv ? 1 : tcurv_steps;
    Sweep sweep{std::vector<SweepPoint>(tcors.size() * tcurvs)};
    parallel_for(sweep.points.size(), [&](std::size_t index) {
        const std::size_t level = index / tcurvs;
        SweepPoint& point = sweep.points[index];
        point.tcor = tcors[level];
        point.tcurv = options.tcurv.value_or(static_cast<double>(index % tcurvs + 1) / tcurv_steps);
        point.links = data.ends[level];
        if (null) point.null_links = null_links[level];
        const auto clusters = levels[level].find_level_clusters(point.tcurv);
        point.clusters = clusters.size();
        point.largest = clusters.empty() ? 0 : clusters.front().size();
        for (const auto& cluster : clusters) point.genes += cluster.size();
        point.score = score(clusters, options.tcor ? 0 : static_cast<double>(point.null_links.value_or(0)));
    });

    std::size_t chosen_level = 0;
    for (std::size_t index = 0; index < sweep.points.size(); ++index) {
        const SweepPoint& point = sweep.points[index];
        // Of equal scores, the strictest thresholds win.
        if (is_trusted(index / tcurvs) && point.largest >= 3 && (!sweep.choice || point.score >= sweep.choice->score)) {
            sweep.choice = point;
            chosen_level = index / tcurvs;
        }
    }
    if (sweep.choice) {
        sweep.links = std::move(data.links);
        sweep.links.resize(data.ends[chosen_level]);
        sweep.curvature = levels[chosen_level].genes;
        sweep.bridges = levels[chosen_level].bridges;
    }
    sweep.get_clusters = [levels = std::move(levels), tcurvs, usable, count = source.get_exclusions().size(),
                          points = sweep.points](std::size_t index) {
        auto clusters = levels[index / tcurvs].find_level_clusters(points[index].tcurv);
        for (auto& cluster : clusters) cluster = gather_elements(usable, cluster);
        return make_partition_from_groups(clusters, count);
    };
    return sweep;
}

/// The best thresholds mostly give a sparse graph. If the densest one tried wins, denser ones are tried too.
double compute_initial_link_budget(const TileSource& source) {
    return std::max(4e5, 30.0 * static_cast<double>(source.get_usable_genes().size()));
}

/// Over `genes`, at the thresholds at which the whole table's graph is not too dense.
Sweep sweep_increasing_density(const TileSource& source, const std::vector<Index>& genes, const TileSource* null,
                               const std::function<double(double)>& find_threshold, const SweepOptions& options) {
    // In a large table another pass over the pairs costs more than a denser graph does.
    for (int widenings = genes.size() < min_large_gene_count ? 0 : 1;; ++widenings) {
        const double max_link_count = compute_initial_link_budget(source) * std::pow(4, widenings);
        const int first = std::clamp(static_cast<int>(std::ceil(find_threshold(max_link_count) * tcor_steps)),
                                     lowest_tcor_step, tcor_steps - 1);
        std::vector<double> tcors;
        for (int step = first; step < tcor_steps; ++step) tcors.push_back(static_cast<double>(step) / tcor_steps);
        Sweep sweep = sweep_levels(source, genes, null, tcors, options);
        if (!sweep.choice || sweep.choice->tcor > tcors.front() || first == lowest_tcor_step || widenings == 2)
            return sweep;
    }
}

/// Dense graphs are slow to sweep, but a sample of their genes has the same clusters. Gives the sweep at the sample's
/// Tcor, if that is denser than one sweep reaches and the whole table scores as well there.
std::optional<Sweep> choose_by_sample(const TileSource& source, const TileSource* null,
                                      const std::function<double(double)>& find_threshold,
                                      const SweepOptions& options) {
    constexpr std::size_t one_in = 8;
    constexpr double as_well = 0.9;
    const std::vector<Index>& all = source.get_usable_genes();
    if (options.whole_grid || all.size() < min_large_gene_count) return {};
    const auto guess =
        sweep_increasing_density(source, draw_gene_sample(all, all.size() / one_in), null, find_threshold, options)
            .choice;
    if (!guess || static_cast<double>(guess->links * one_in * one_in) < 4 * compute_initial_link_budget(source))
        return {};
    Sweep sweep = sweep_levels(source, all, null, {guess->tcor}, options);
    if (!sweep.choice || sweep.choice->score < as_well * one_in * guess->score) return {};
    return sweep;
}

}  // namespace

Sweep sweep_thresholds(const TileSource& source, const TileSource* null, const SweepOptions& options) {
    if (options.tcor) return sweep_levels(source, source.get_usable_genes(), null, {*options.tcor}, options);
    const PairCounts counts(source, source.get_usable_genes(), options.is_signed);
    const auto null_counts = null ? PairCounts(*null, null->get_usable_genes(), options.is_signed) : counts;
    const auto find_threshold = [&](double links) {
        return std::max(counts.find_threshold(links), null_counts.find_threshold(links));
    };
    if (std::optional<Sweep> sweep = choose_by_sample(source, null, find_threshold, options)) return std::move(*sweep);
    return sweep_increasing_density(source, source.get_usable_genes(), null, find_threshold, options);
}

}  // namespace gclust
