#pragma once

#include "gclust/analysis/correlations.hpp"
#include "gclust/analysis/observer.hpp"
#include "gclust/core/error.hpp"
#include "gclust/prepare/choose_samples.hpp"
#include "gclust/prepare/collapse_genes.hpp"
#include "gclust/prepare/transform.hpp"

namespace gclust::analysis {

/// The steps, in the order in which they run.
struct PrepareRequest {
    SampleChoice choice = {};
    Collapse collapse = Collapse::none;
    std::vector<std::string> symbols = {};  // what to collapse by: one for each gene, or none to go by repeated ids
    Values values = Values::automatic;  // counts or intensities are put on the scale of `modules`; nothing is unasked
    bool log_cpm = false;
    bool tmm = false;  // corrects the library sizes of `log_cpm`
    std::optional<double> min_expression = {};
    std::optional<std::size_t> min_samples = {};  // a quarter of them if empty
    bool log2 = false;
    std::optional<double> pseudocount = {};  // if empty, 1 for `log_cpm` and 0 for `log2`
    Centre centre = Centre::none;
    bool scale = false;
    // Here the sheet's covariates are regressed out.
    std::string average = {};  // a trait of the sheet, whose levels become the samples
    bool impute = false;
    bool resample = false;
    std::uint64_t seed = 1;
};

struct PrepareResult {
    Table table;
    InputFindings findings = {};
    std::vector<double> tmm_factors = {};  // of the chosen samples
    Diagnostics diagnostics = {};
};

/// One value of the table is invalid. A caller that read the table from a file can report its position.
struct ValueError : DataError {
    ValueError(const Table& table, Index row, Index column, const std::string& why);

    Index gene;
    Index sample;
    std::string cause;
};

/// Whether `values` asks for a transformation.
bool is_explicit_kind(Values values);

/// Throws the UsageError that `prepare` would, for a caller that has yet to read its table.
void check(const PrepareRequest& request);

/// `gclust prepare`. The sheet is joined to the table's samples, and has among its traits the columns that the request
/// names. It may be empty.
PrepareResult prepare(Table table, const SampleSheet& sheet, const PrepareRequest& request = {},
                      const Observer& observer = {});

}  // namespace gclust::analysis
