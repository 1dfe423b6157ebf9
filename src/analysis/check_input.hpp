#pragma once

#include "analysis/scale_values.hpp"
#include "gclust/analysis/correlations.hpp"
#include "gclust/annotate/sample_sheet.hpp"

namespace gclust::analysis {

/// Throws a DataError for a table without genes or samples.
void require_values(const TableView& table);

/// Throws a UsageError unless each column of the sheet has a value for each sample.
void require_joined(const SampleSheet& sheet, std::size_t samples);

/// Throws a UsageError unless there are no symbols, or one for each gene.
void require_symbols(const std::vector<std::string>& symbols, std::size_t genes);

/// Throws a UsageError, which says that `what` needs samples, for a similarity matrix.
void require_samples(const Correlations& correlations, std::string_view what);

/// Reports the genes that have no correlations, other than those that `scale` excluded, and those for which bicor falls
/// back to Pearson.
InputFindings find_exclusions(Job& job, const TableView& table, ValueScale scale, std::vector<Exclusion> exclusion,
                              const Profiles* profiles);

/// Reports the outlying samples, with `advice`.
std::vector<OutlyingSample> find_outlying_samples(Job& job, const std::vector<std::string>& samples,
                                                  const Profiles& profiles, std::string_view advice);

/// Validates and transforms the table, and regresses the covariates out of every gene. A similarity matrix is
/// unchanged.
ScaledTable open_table(Job& job, TableView table, const InputRequest& request, AutoTransformPolicy unasked,
                       const std::vector<Trait>& covariates = {});

/// The fastest source for these correlations.
std::unique_ptr<TileSource> make_source(const TableView& table, Method method, Progress progress);

/// Makes the source of an opened table's correlations.
Correlations open_correlations(Job& job, ScaledTable scaled, const InputRequest& request);

}  // namespace gclust::analysis
