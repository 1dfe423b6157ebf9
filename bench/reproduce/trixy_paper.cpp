#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "core/resample.hpp"
#include "gclust/annotate/traits.hpp"
#include "gclust/clustering/curvature/cluster_by_curvature.hpp"
#include "gclust/core/error.hpp"
#include "gclust/prepare/transform.hpp"
#include "io/join_samples.hpp"
#include "papers.hpp"

namespace gclust::bench {
namespace {

CurvatureClusters cluster(const Table& table, double tcor, double tcurv) {
    return cluster_by_curvature(*correlation_source(table), nullptr, nullptr,
                                {.thresholds = {.tcor = tcor, .tcurv = tcurv}});
}

Table read_filled(const std::filesystem::path& path) {
    Table table = read_table(path).table;
    impute_means(table);
    return table;
}

std::size_t position_of(const std::string& name, const std::vector<std::string>& names) {
    const auto found = std::ranges::find(names, name);
    if (found == names.end()) throw DataError(name + " is not in the real tables");
    return found - names.begin();
}

void print_row(std::string_view check, std::string_view published, std::string_view ours) {
    fmt::print("| {} | *{}* | {} |\n", check, published, ours);
}

bool is_positive(double curvature) { return curvature > 0; }

std::string curved_core(const Table& table) {
    const CurvatureClusters found = cluster(table, 0.9, 0);
    const std::vector<double>& curvature = found.genes.curvature;
    const auto links = std::ranges::count_if(found.links, [&](const Link& link) {
        return is_positive(curvature[link.a]) && is_positive(curvature[link.b]);
    });
    return fmt::format("{}, {}", std::ranges::count_if(curvature, is_positive), links);
}

std::string mean_curvature(const Table& table) {
    const std::vector<double> curvature = cluster(table, 0.6, 0).genes.curvature;
    return fmt::format("{:.4f}, {:.1f}%", mean(curvature, [](double value) { return std::isnan(value) ? 0 : value; }),
                       100 * mean(curvature, is_positive));
}

std::string null_share(const Table& table) {
    const auto draw = [&](std::uint64_t seed) {
        return mean(cluster(shuffle_each_gene(table, seed), 0.6, 0).genes.curvature, is_positive);
    };
    return fmt::format("{:.1e}", mean(for_each_seed(20, draw), std::identity()));
}

std::string cluster_size(const Table& table, const std::string& gene, double tcurv) {
    const Partition partition = cluster(table, 0.8, tcurv).partition;
    const Index module = partition.module[position_of(gene, table.genes)];
    return std::to_string(module == 0 ? 0 : partition.get_members()[module].size());
}

std::string best_keyword_scores(const Table& table, const SampleSheet& sheet, const std::string& keyword,
                                double tcurv) {
    const Partition partition = cluster(table, 0.8, tcurv).partition;
    const Profiles profiles = make_profiles(table);
    const std::size_t level = position_of(keyword, sheet.traits.at(0).levels);
    const TraitTests tests = test_traits(profiles, partition, find_module_eigengenes(table, profiles, partition), sheet,
                                         {.permutations = 0});
    const auto members = partition.get_members();
    const auto best = [&](std::size_t least_size) {
        double score = 0;
        for (const TraitTest& test : tests.rows) {
            if (test.level == level && members[test.module].size() >= least_size) score = std::max(score, test.score);
        }
        return score;
    };
    return fmt::format("{:.3f}; {:.3f} with five or more genes", best(2), best(5));
}

std::string pure_classes(const Table& table, const Trait& classes) {
    std::set<std::string> pure;
    for (const CurvatureComponent& island : cluster(transpose_table(table), 0.6, 0.3).islands) {
        const auto [low, high] = std::ranges::minmax(gather_elements(classes.values, island.genes));
        if (low == high) pure.insert(classes.levels[static_cast<std::size_t>(low)]);
    }
    return fmt::format("{}", fmt::join(pure, ", "));
}

}  // namespace

void reproduce_trixy(const std::filesystem::path& real_tables) {
    const Table yeast = read_table(real_tables / "yeast.tsv.gz").table;
    const Table filled = read_filled(real_tables / "yeast_gaps.tsv.gz");
    const Table lymphoma = read_filled(real_tables / "lymphoma.tsv.gz");
    const SampleSheet sheet = join_samples(read_text_table(real_tables / "lymphoma_samples.tsv"), lymphoma.samples);

    fmt::print(
        "### Trixy on yeast and lymphoma\n\n| Table, Tcor / Tcurv: figure | Published | gclust |\n|---|---|---|\n");
    print_row("yeast, 0.90: genes of positive curvature, links among them", "263, 2075", curved_core(yeast));
    print_row("yeast, 0.60: mean curvature, share positive", "0.387, 85%", mean_curvature(yeast));
    print_row("the same, gaps filled with gene means", "0.387, 85%", mean_curvature(filled));
    print_row("yeast shuffled, 0.60: share positive", "5e-05", null_share(yeast));
    print_row("yeast, 0.80 / 0.64: genes in the cluster of histone YDR225W", "9", cluster_size(yeast, "YDR225W", 0.64));
    print_row("yeast, 0.80 / 0.18: genes in the cluster of proteasome subunit YKL145W", "17",
              cluster_size(yeast, "YKL145W", 0.18));
    print_row("lymphoma, 0.80 / 0.40: the best cluster's score for CLL", "0.510",
              best_keyword_scores(lymphoma, sheet, "CLL", 0.4));
    print_row("lymphoma, 0.80 / 0.24: the best cluster's score for DLBCL", "0.729",
              best_keyword_scores(lymphoma, sheet, "DLBCL", 0.24));
    print_row("lymphoma's samples, 0.60 / 0.30: classes with a pure cluster", "B, CLL, FL, T",
              pure_classes(lymphoma, sheet.traits.at(0)));
    fmt::print("\n");
}

}  // namespace gclust::bench
