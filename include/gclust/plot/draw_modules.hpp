#pragma once

#include <utility>

#include "gclust/analysis/module_data.hpp"
#include "gclust/plot/module_figures.hpp"

namespace gclust {

enum class FigureKind {
    heatmap,
    averaged,
    tree,
    network,
    traits,
    sets,
    expression,
    membership,
    samples,
    profiles,
    survival,
    scores,
    dots
};

struct CellPositions;

/// What users call each figure.
const std::vector<std::pair<std::string, FigureKind>>& get_figure_names();

struct FigureRequest {
    FigureKind kind = FigureKind::heatmap;
    std::vector<std::string> modules = {};  // by name, in place of the options' numbers; empty for all
    ModuleFigureOptions options = {};
    /// How many of the sheet's traits the user named. Without any, a figure of one trait takes the one that says most.
    std::size_t named_traits = 0;
    const CellPositions* positions = nullptr;  // of every observation, for `FigureKind::scores`
};

/// Throws a UsageError for an option that the figure needs and lacks, or would ignore.
void check_figure_request(const FigureRequest& request, bool has_sheet, bool has_sets);

bool needs_sheet(const FigureRequest& request);

/// False if the figure would be the same with every gene in no module.
bool needs_modules(const FigureRequest& request);

/// `gclust plot`. The sheet is joined to the table's samples, and the sets are matched to its genes. Either may be
/// null.
Figure draw_modules(const analysis::ModuleData& data, const SampleSheet* sheet, const MatchedSets* matched,
                    const FigureRequest& request = {}, const analysis::Observer& observer = {});

}  // namespace gclust
