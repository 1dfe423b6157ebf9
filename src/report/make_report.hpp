#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "gclust/analysis/curvature.hpp"
#include "gclust/analysis/mmc.hpp"
#include "gclust/analysis/modules.hpp"
#include "gclust/annotate/match_sets.hpp"
#include "gclust/annotate/module_view.hpp"
#include "gclust/annotate/sample_sheet.hpp"
#include "gclust/annotate/traits.hpp"
#include "gclust/clustering/curvature/cluster_by_curvature.hpp"
#include "gclust/cohorts/preservation.hpp"
#include "gclust/models/covariance/significance_test.hpp"
#include "gclust/plot/figure.hpp"
#include "io/sample_details.hpp"

namespace gclust {

using SearchResult = std::variant<const analysis::ModulesResult*, const analysis::ConsensusResult*,
                                  const analysis::MmcResult*, const analysis::CurvatureResult*>;

struct NamedFigure {
    std::string name;
    Figure figure;
};

/// What a report can say beyond the modules themselves. All but the verdicts may be left out.
struct ReportContents {
    /// By module number, as a clustering or `analysis::test_module_significance` gives it.
    std::vector<SignificanceResult> verdicts = {};
    std::string version = {};
    /// A report is sent on, so this and the warnings should name files without their folders.
    std::string command_line = {};
    std::vector<std::string> warnings = {};
    const MatchedSets* sets = nullptr;
    const SampleSheet* sheet = nullptr;
    /// The run that found the modules, for the Tcurv slider.
    const CurvatureClusters* curvature = nullptr;
    /// How the same modules fare in other cohorts.
    const PreservationTable* preservation = nullptr;
    /// Shown after the report's own.
    std::vector<NamedFigure> figures = {};
    /// The analysed values, with the transformation and the correlation that took effect.
    const analysis::Correlations* correlations = nullptr;
    /// Empty for modules from elsewhere, for which the methods paragraph describes no search.
    std::optional<SearchResult> search = {};
    /// What that paragraph calls the gene sets, such as their file's name.
    std::string sets_name = {};
    /// A map of all cells, on which each module's score is shown.
    const StoredEmbedding* embedding = nullptr;
    /// Whether the modules were read from a table, whose centrality is then checked against the expression values.
    bool are_modules_imported = false;
};

struct ReportOptions {
    bool is_signed = false;
    /// Past about this many bytes of expression values, large modules carry only their most central genes'.
    std::size_t max_expression_bytes = 15'000'000;
};

/// One HTML page that needs no other file and no network.
std::string make_report(const ModuleView& view, const ReportContents& contents, const ReportOptions& options = {});

}  // namespace gclust
