#pragma once

#include <functional>

#include "analysis/scale_values.hpp"
#include "analysis/significance.hpp"
#include "gclust/analysis/clustering.hpp"

// The steps before and after the search, which the three methods share.
namespace gclust::analysis {

void check(const ClusteringRequest& request);

/// Checks the table, and gives a result that has its correlations and genes, but no modules yet.
Clustering begin_clustering(Job& job, TableView table, const ClusteringRequest& request, AutoTransformPolicy unasked);

/// Stores the method's modules and their significance, and sorts each module's genes.
void store_modules(Job& job, Clustering& clustering, const Partition& partition, std::vector<double> centrality,
                   std::vector<double> sign, ModuleSignificance weighing);

struct MethodSteps {
    /// Why a gene that has correlations is in no module.
    std::function<std::string(Index gene)> get_exclusion_reason;
    /// Runs the same search on fewer samples.
    std::function<Partition(const Correlations& subsample)> rerun_search;
};

/// Adds the stabilities and the reasons, also as the last columns.
void finish_clustering(Job& job, Clustering& clustering, const ClusteringRequest& request, const MethodSteps& method);

/// A single-precision column. Seven digits exceed the precision of the estimates.
Column make_float_column(std::string name, const std::vector<double>& values);

Column make_kind_column(const ModuleTable& modules);

/// The `evidence` and `is_significant` of each gene's module, for methods that keep modules which do not.
std::vector<Column> make_significance_columns(const Clustering& clustering);

/// "none beats chance", "3 beat chance"
std::string format_significant_count(const ModuleSignificance& weighing);

/// "12 modules holding 345 of 678 genes"
std::string format_module_count(const Partition& partition, std::string_view noun);

}  // namespace gclust::analysis
