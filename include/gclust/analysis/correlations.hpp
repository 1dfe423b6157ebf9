#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "gclust/correlation/tile_source.hpp"
#include "gclust/models/model_description.hpp"
#include "gclust/prepare/recognise_values.hpp"

namespace gclust::analysis {

/// The genes and cells to exclude from a table of single cells. An unset threshold has the model's default.
struct CellFilterRequest {
    std::optional<std::size_t> min_gene_cells = {};
    std::optional<std::size_t> min_cell_counts = {};
    /// Regular expressions that are searched for in the gene names. One that has only name characters, `*` and `?` is
    /// a wildcard pattern for the whole name.
    std::vector<std::string> exclude_genes = {};
};

/// How to interpret a table.
struct InputRequest {
    Method method = Method::pearson;
    Values values = Values::automatic;
    bool is_similarity = false;  // a square, symmetric matrix in place of expression values
    /// Most of the work on single cells goes into the genes' correlations, which their scores and traits do not need.
    bool needs_correlations = true;
    CellFilterRequest cell_filters = {};
};

/// The transformation that was applied to the values.
struct ValueScale {
    Values kind = Values::as_given;            // counts and intensities were logged
    std::vector<double> levels = {};           // the log2 offset subtracted from each sample; empty if none was
    std::vector<Index> hardly_expressed = {};  // the genes excluded for low expression
    /// Those of `hardly_expressed` that `CellFilterRequest::exclude_genes` matched.
    std::vector<Index> excluded_on_request = {};
};

inline constexpr std::string_view hardly_expressed_note = "hardly expressed";

struct ExcludedGenes {
    Exclusion reason;
    std::vector<std::string> genes;
};

struct OutlyingSample {
    std::string sample;
    double distance;  // as a multiple of the median sample's
};

/// What an analysis found in its input.
struct InputFindings {
    ValueScale scale = {};
    std::vector<ExcludedGenes> left_out = {};
    std::vector<std::string> bicor_fallbacks = {};             // the genes for which bicor falls back to Pearson
    std::optional<std::vector<OutlyingSample>> outliers = {};  // empty if none were looked for
};

/// The interface to the operations in which bulk samples and single cells differ.
class ExpressionModel;

std::shared_ptr<const ExpressionModel> make_bulk_model(ModelDescription description = {});

/// A checked table, ready to correlate. Results keep it, so that figures and the report show the values analysed.
struct Correlations {
    std::shared_ptr<const TableView> expression;  // null for a similarity matrix
    std::shared_ptr<const TileSource> source;
    InputFindings findings = {};
    std::shared_ptr<const ExpressionModel> model = make_bulk_model();
    Method method = Method::pearson;          // the one that took effect
    std::vector<std::string> regressed = {};  // the names of the covariates that were regressed out

    const ModelDescription& describe_model() const;
};

}  // namespace gclust::analysis
