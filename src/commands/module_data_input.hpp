#pragma once

#include "commands/annotation_input.hpp"
#include "gclust/analysis/module_data.hpp"

namespace gclust::commands {

struct LoadedModuleData : analysis::JoinedModules {
    std::optional<Trait> cohort;  // of each sample, if there were several tables
};

struct JoinOptions {
    SamplesInput samples = {};  // its covariates are regressed out
    /// Appends the genes that only the expression table has, in no module.
    bool includes_all_genes = false;
    bool restores_unassigned_genes = false;  // see `restore_unassigned_genes`
};

/// If `modules` has no unassigned gene, appends those of `table_genes` that it lacks as unassigned. A module's evidence
/// depends on the genes that it was chosen from, and a table with unassigned genes lists those itself.
void restore_unassigned_genes(const std::vector<std::string>& table_genes, ModuleTable& modules);

/// Reads the module table and the expression table, joins them, and adds the mismatches to the summary.
LoadedModuleData load_module_data(Run& run, const ModulesInput& input, analysis::InputRequest request,
                                  const JoinOptions& options = {});

}  // namespace gclust::commands
