#pragma once

#include "gclust/analysis/observer.hpp"
#include "gclust/compare/compare_partitions.hpp"
#include "gclust/compare/join_genes.hpp"
#include "gclust/core/module_table.hpp"

namespace gclust::analysis {

struct CompareRequest {
    AbsentGenePolicy absent = AbsentGenePolicy::skip;
    std::vector<std::string> names = {};  // what messages call the tables; "table 1" and so on if empty
};

struct CompareResult {
    std::size_t genes = 0;  // those compared
    std::size_t genes_not_in_every_table = 0;
    std::vector<Comparison> comparisons = {};  // with each table after the first
    // Their means.
    double ari = 0;
    double pair_accuracy = 0;
    double pair_f1 = 0;

    // Of the reference. A module none of whose genes is compared has size 0.
    std::vector<std::size_t> module_sizes = {};  // by module number
    std::vector<double> module_stability = {};
    std::vector<double> gene_stability = {};  // NaN for a gene that was skipped

    Diagnostics diagnostics = {};
};

/// `gclust compare`: how well the other tables agree with the first, the reference.
CompareResult compare(std::span<const ModuleTable> tables, const CompareRequest& request = {},
                      const Observer& observer = {});

}  // namespace gclust::analysis
