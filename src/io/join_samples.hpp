#pragma once

#include <string>
#include <vector>

#include "gclust/annotate/sample_sheet.hpp"
#include "io/read_text.hpp"
#include "io/sample_details.hpp"

namespace gclust {

/// Joins a sheet to `samples` by the column that holds most of their names, as `match_names` finds them.
/// Whole numbers are labels under a heading such as "subject" or "batch", and in a covariate that numbers groups.
/// The table's `own` columns serve where the options name them and the sheet lacks them. A sheet that names no sample
/// may have a row for each level of one, as for each donor of some cells.
SampleSheet join_samples(const TextTable& given, const std::vector<std::string>& samples,
                         const SheetOptions& options = {}, const std::vector<MetadataColumn>& own = {});

/// The sheet that a table's own columns make.
SampleSheet build_embedded_sheet(const std::vector<MetadataColumn>& own, const SheetOptions& options = {});

}  // namespace gclust
