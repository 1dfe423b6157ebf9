#pragma once

#include "gclust/analysis/correlations.hpp"
#include "gclust/analysis/observer.hpp"
#include "gclust/annotate/module_view.hpp"
#include "gclust/annotate/sample_sheet.hpp"
#include "gclust/core/module_table.hpp"

namespace gclust::analysis {

/// Modules with the values of their genes, in the same row order. Every analysis of modules takes this, and each
/// clustering result derives from it.
struct ModuleData {
    Correlations correlations;
    ModuleTable modules = {};
    Diagnostics diagnostics = {};

    /// With eigengenes and hubs. It refers to this object.
    ModuleView make_view() const;
};

struct JoinedModules : ModuleData {
    std::vector<std::string> absent = {};  // the genes of modules that have no values
};

/// Joins a module table to an expression table by gene name. The `covariates` are regressed out of every eigengene or
/// score.
JoinedModules join_expression(ModuleTable modules, TableView table, const InputRequest& request = {},
                              const Observer& observer = {}, const std::vector<Trait>& covariates = {});

/// The indices of the modules with these names, ascending; of all modules if `names` is empty.
std::vector<Index> choose_modules(const ModuleTable& modules, const std::vector<std::string>& names);

}  // namespace gclust::analysis
