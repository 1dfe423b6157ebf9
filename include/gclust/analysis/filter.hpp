#pragma once

#include "gclust/analysis/correlations.hpp"
#include "gclust/analysis/observer.hpp"
#include "gclust/annotate/linear_model.hpp"
#include "gclust/filter/score_genes.hpp"
#include "gclust/filter/split_scores.hpp"
#include "gclust/stats/p_values.hpp"

namespace gclust::analysis {

struct FilterRequest {
    InputRequest input = {};
    Criterion criterion = Criterion::sumcov;
    /// Scores genes by -log10 p of their association with this trait, in place of the criterion.
    std::optional<Trait> trait = {};
    std::vector<Trait> covariates = {};

    // The cut is at `top` or `threshold` if one is given, and otherwise at `fdr` for a trait, or by `split`.
    std::optional<std::size_t> top = {};
    std::optional<double> threshold = {};
    double fdr = significant_q;
    Split split = Split::kmeans;
    std::optional<std::vector<std::string>> keep = {};  // genes to keep whatever they score
    std::vector<std::string> symbols = {};              // of the table's genes, by which `keep` may list them too

    bool with_null = false;  // for the q-q plot
    std::uint64_t seed = 1;
};

struct FilterResult {
    /// The genes kept. Counts come as they were scored, since these genes alone might not show the library sizes.
    TableView table;
    std::vector<Index> kept;          // rising
    std::vector<double> scores;       // for each gene; NaN if it has none
    double cut = missing;             // the lowest score that passed
    std::vector<double> null_scores;  // see `compute_mean_null_scores`; empty for a similarity matrix

    // For each gene, with a trait.
    std::vector<Association> associations;
    std::vector<double> log_q;

    InputFindings findings;
    Diagnostics diagnostics;
};

/// `gclust filter`: the genes that are likely to belong to modules. Throws a DataError if none is kept.
FilterResult filter(const TableView& given, const FilterRequest& request = {}, const Observer& observer = {});

}  // namespace gclust::analysis
