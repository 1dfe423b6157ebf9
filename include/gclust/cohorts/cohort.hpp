#pragma once

#include <span>
#include <string>
#include <vector>

#include "gclust/annotate/sample_sheet.hpp"
#include "gclust/core/match_names.hpp"
#include "gclust/core/table.hpp"
#include "gclust/models/model_description.hpp"

namespace gclust {

/// With fewer samples, nothing can be said of a cohort's correlations.
inline constexpr std::size_t min_cohort_samples = 4;

/// Samples that are analysed together: a table of their own, or a group within one.
struct Cohort {
    std::string name;
    TableView table;
    std::vector<std::string> symbols = {};  // for each gene, or empty; they join genes whose ids differ
    std::vector<std::string> units = {};    // each sample's subject; empty if each sample is its own
    std::vector<Trait> covariates = {};     // to be regressed out
    ModelDescription model = {};            // set when the cohort is opened, after which `table` is its profile table
};

/// What a column of the sheet calls each sample; empty where it is unknown.
std::vector<std::string> get_sample_labels(const Trait& column);

/// A cohort for each value of the column, by name. Samples without a value are in none.
std::vector<Cohort> split_cohort(const Cohort& whole, const Trait& column);

/// Where each gene of `cohort` stands in `other`: by id, and failing that through symbols, one to one.
NameMatches match_genes(const Cohort& cohort, const Cohort& other);

/// The table with row `positions[i]` as gene i of `genes`. An unmatched gene has only gaps.
TableView align_rows(const TableView& table, std::vector<std::string> genes, std::vector<Index> positions);

struct JoinedCohorts {
    TableView table;
    Trait cohort;  // of each sample
};

/// Cohorts with the same rows side by side, each gene with a mean of 0 and a variance of 1 within each.
/// If two cohorts have a sample of the same name, all samples are named `cohort:sample`.
JoinedCohorts join_cohorts(std::span<const Cohort> cohorts);

}  // namespace gclust
