#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "gclust/compare/compare_partitions.hpp"
#include "gclust/filter/score_genes.hpp"
#include "gclust/filter/split_scores.hpp"
#include "gclust/mmc/cluster_by_mmc.hpp"
#include "papers.hpp"
#include "simulate/pathways.hpp"

namespace gclust::bench {
namespace {

constexpr std::array criteria{Criterion::sumcov, Criterion::sumcor, Criterion::var, Criterion::varcov,
                              Criterion::varcor};
constexpr std::string_view criterion_columns =
    "sumcov | sumcor | var | varcov | varcor |\n|---|---|---|---|---|---|---|";
constexpr std::array shapes{Pathway::hub, Pathway::chain};

std::string_view name_of(Pathway shape) { return shape == Pathway::hub ? "hubs" : "chains"; }

std::vector<Index> kept_genes(const Table& table, Criterion criterion) {
    const std::vector<double> scores = score_genes(make_profiles(table), {.criterion = criterion});
    const double cut = split_scores(scores);
    std::vector<Index> kept = make_index_range(scores.size());
    std::erase_if(kept, [&](Index gene) { return scores[gene] < cut; });
    return kept;
}

struct Filtered {
    double kept, sensitivity, precision, hubs;
};

std::vector<Filtered> filter_draws(const PathwayOptions& model, Criterion criterion) {
    return for_each_seed(50, [&](std::uint64_t seed) {
        PathwayOptions options = model;
        options.seed = seed;
        const Simulation drawn = simulate_pathways(options);
        const std::vector<Index> kept = kept_genes(drawn.table, criterion);
        const auto count = static_cast<double>(kept.size());
        const auto in_modules = static_cast<double>(options.genes - drawn.truth.get_members()[0].size());
        const double precision = mean(kept, [&](Index gene) { return drawn.truth.module[gene] != 0; });
        const auto hubs =
            std::ranges::count_if(drawn.hubs, [&](Index hub) { return std::ranges::binary_search(kept, hub); });
        return Filtered{count, precision * count / in_modules, precision, static_cast<double>(hubs)};
    });
}

void print_genes_kept() {
    fmt::print("### Genes kept of 4000, with 1000 in modules\n\n| Model | Source | {}\n", criterion_columns);
    for (const Pathway shape : shapes) {
        fmt::print("| {} | *as published* | {} | | |\n| {} | gclust |", name_of(shape),
                   shape == Pathway::hub ? "*956* | *1050* | *1184*" : "*975* | *2072* | *905*", name_of(shape));
        for (const Criterion criterion : criteria) {
            fmt::print(" {:.0f} |",
                       mean(filter_draws({.shape = shape, .genes = 4000, .noise = 0.75}, criterion), &Filtered::kept));
        }
        fmt::print("\n");
    }
}

void print_accuracy() {
    fmt::print("\n### Sensitivity / precision / hubs kept of 5, among 2000 genes\n\n| Model | Noise | {}\n",
               criterion_columns);
    for (const Pathway shape : shapes) {
        for (const double noise : {0.5, 0.6, 0.7, 0.8, 0.9, 0.95}) {
            fmt::print("| {} | {:.0f}% |", name_of(shape), 100 * noise);
            for (const Criterion criterion : criteria) {
                const std::vector<Filtered> draws = filter_draws({.shape = shape, .noise = noise}, criterion);
                fmt::print(" {:.2f} / {:.2f}{} |", mean(draws, &Filtered::sensitivity),
                           mean(draws, &Filtered::precision),
                           shape == Pathway::hub ? fmt::format(" / {:.1f}", mean(draws, &Filtered::hubs)) : "");
            }
            fmt::print("\n");
        }
    }
}

/// The agreement of MMC's modules with the truth, over all genes: those that the filter drops are in no module.
double mean_agreement(const PathwayOptions& model, std::optional<Criterion> criterion) {
    const auto draw = [&](std::uint64_t seed) {
        PathwayOptions options = model;
        options.seed = seed;
        const Simulation drawn = simulate_pathways(options);
        const std::vector<Index> kept =
            criterion ? kept_genes(drawn.table, *criterion) : make_index_range(options.genes);
        const Partition found = cluster_by_mmc(*correlation_source(select_genes(drawn.table, kept))).partition;
        return compare_partitions(drawn.truth, {scatter_elements<Index>(found.module, kept, options.genes, 0)}).ari;
    };
    return mean(for_each_seed(6, draw), std::identity());
}

void print_clustering() {
    fmt::print("\n### Adjusted Rand index of MMC after each filter\n\n| Model | Noise | No filter | {}---|\n",
               criterion_columns);
    for (const Pathway shape : shapes) {
        for (const double noise : {0.5, 0.8, 0.95}) {
            const PathwayOptions model{.shape = shape, .noise = noise};
            fmt::print("| {} | {:.0f}% | {:.2f} |", name_of(shape), 100 * noise, mean_agreement(model, {}));
            for (const Criterion criterion : criteria) fmt::print(" {:.2f} |", mean_agreement(model, criterion));
            fmt::print("\n");
        }
    }
}

}  // namespace

void reproduce_filtering() {
    print_genes_kept();
    print_accuracy();
    print_clustering();
}

}  // namespace gclust::bench
