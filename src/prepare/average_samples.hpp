#pragma once

#include "gclust/annotate/sample_sheet.hpp"
#include "gclust/core/table.hpp"

namespace gclust {

/// One sample for each level of a text trait, named after it, in the order in which they first appear. Its values are
/// the means of those that its samples have. Throws a DataError that names the samples whose level is unknown.
Table average_samples(const Table& table, const Trait& groups);

}  // namespace gclust
