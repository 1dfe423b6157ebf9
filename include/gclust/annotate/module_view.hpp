#pragma once

#include <memory>
#include <string>
#include <vector>

#include "gclust/annotate/module_eigengenes.hpp"
#include "gclust/annotate/sample_sheet.hpp"
#include "gclust/core/module_table.hpp"
#include "gclust/correlation/tile_source.hpp"
#include "gclust/models/model_description.hpp"

namespace gclust {

/// Each module's eigengene or score in every observation.
struct ModuleScores {
    ModuleEigengenes eigengenes = {};
    MatrixView all_memberships = {};           // the r of every gene (rows) with every module (columns)
    std::vector<Trait> technical_traits = {};  // `depth` and `detected_genes`, where the model knows them
};

/// Modules beside the data of their genes: what the figures and the report share, so that they agree.
/// It refers to the module table, source and expression table that it was made from.
struct ModuleView {
    const ModuleTable& modules;
    const TileSource& source;
    const TableView* expression;  // null if the source is a given matrix

    // By module number; entry 0 is for the genes in no module.
    std::vector<std::string> names = {};
    std::vector<std::size_t> numbers = {};         // the name if it is a number, else the index; selects the colour
    std::vector<std::vector<Index>> members = {};  // the hub first

    /// Each gene's r with its eigengene. Without samples: its signed mean similarity to the other genes of its module.
    std::vector<double> membership = {};
    ModuleEigengenes eigengenes = {};  // over the `shown` observations; empty without samples

    ModelDescription model = {};
    ModuleScores scores = {};       // over all observations, to which a sample sheet is joined
    std::vector<Index> shown = {};  // the observation in each column of `expression`, ascending
    std::shared_ptr<const TableView> owned_expression = nullptr;

    Index get_module_count() const { return static_cast<Index>(members.size() - 1); }
    bool is_usable(Index gene) const { return source.get_exclusions()[gene] == Exclusion::none; }
    /// The usable genes of a module in heatmap order: by descending membership, with the anticorrelated genes last.
    std::vector<Index> get_heatmap_rows(Index module) const;
};

/// The rows of `source` and `expression` are the genes of `modules`. With `expression`, the source must have profiles.
ModuleView view_modules(const ModuleTable& modules, const TileSource& source, const TableView* expression);

/// The same for a model that shows only the observations `shown`, whose values are `expression`.
ModuleView view_subsample(const ModuleTable& modules, const TileSource& source, ModelDescription model,
                          ModuleScores scores, std::vector<Index> shown, TableView expression);

}  // namespace gclust
