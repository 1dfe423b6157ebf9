#pragma once

#include "gclust/annotate/sample_sheet.hpp"

namespace gclust {

/// Whether a trait is numeric and has exactly two values.
bool is_binary_number(const Trait& trait);

/// The interaction "first:second", which is missing where either is.
Trait make_interaction(Trait first, Trait second);

/// The survival endpoint "times,events", which is missing where either is. `events` are 1, or 0 for a censored time.
/// Throws a DataError for a negative time.
Trait make_survival(Trait times, Trait events);

}  // namespace gclust
