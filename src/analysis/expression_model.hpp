#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "analysis/scale_values.hpp"
#include "gclust/analysis/module_data.hpp"
#include "gclust/analysis/weigh_modules.hpp"
#include "gclust/clustering/mixture/find_modules.hpp"

namespace gclust::analysis {

/// The operations in which bulk samples and single cells differ. `open_table` selects the implementation, and every
/// analysis calls it through `Correlations::model`. A `Correlations` or `ModuleData` argument must hold this model.
class ExpressionModel {
public:
    virtual ~ExpressionModel() = default;

    virtual const ModelDescription& get_description() const = 0;

    /// The table with one column per observation, given the table whose rows are correlated.
    virtual TableView get_expression(TableView profile_table) const = 0;
    /// The inverse of `get_expression`.
    virtual const TableView& get_profile_table(const Correlations& correlations) const = 0;
    /// The rows `genes` of `expression`, in a form that is fast to write.
    virtual TableView extract_genes(const TableView& expression, const std::vector<Index>& genes) const = 0;

    /// The correlations in a random 80% of the observations.
    virtual Correlations resample(const Correlations& correlations, Method method, std::uint64_t seed,
                                  const Progress& progress) const = 0;

    virtual SignificanceTest fit_significance_test(const Correlations& correlations) const = 0;
    virtual ModuleSignificance test_modules(const SignificanceTest& test, const Partition& partition,
                                            std::span<const ModuleKind> kinds) const = 0;

    virtual Modules find_modules(const Correlations& correlations, const ModuleOptions& options) const = 0;

    /// Joins `modules` to `scaled`, whose row `rows[i]` is gene i of `modules`.
    virtual JoinedModules join_modules(Job& job, ModuleTable modules, const ScaledTable& scaled,
                                       const std::vector<Index>& rows, Method method) const = 0;
    virtual ModuleScores score_modules(const ModuleData& data) const = 0;
    /// The eigengenes' values and the technical traits alone, for modules that a search has just weighted by their
    /// `centrality` and `sign`. That saves passes over single cells.
    virtual ModuleScores score_found_modules(const ModuleData& data) const = 0;
    /// The scores of `data` with the gene weights, the centre and the scale of `reference`, whose model has the same
    /// type and whose module table is the same.
    virtual Matrix project_modules(const ModuleData& data, const ModuleData& reference) const = 0;
    virtual ModuleView make_view(const ModuleData& data) const = 0;
};

/// Reports the module members for which `is_absent` holds, and returns their names.
std::vector<std::string> report_absent_genes(Job& job, const ModuleTable& modules,
                                             const std::function<bool(Index)>& is_absent,
                                             std::string_view message_prefix);

/// `scale` for the genes of `modules`. A module member is never excluded for low expression.
ValueScale reindex_scale(const ValueScale& scale, const ModuleTable& modules, const std::vector<Index>& rows);

}  // namespace gclust::analysis
