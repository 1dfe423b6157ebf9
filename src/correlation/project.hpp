#pragma once

#include <functional>
#include <span>

#include "gclust/correlation/profiles.hpp"

namespace gclust {

/// Correlates all usable genes with a few profiles of other origin, such as eigengenes. Calls `visit(gene, r with each
/// row of unit_vectors)` from several threads. A gene with gaps is compared over the samples that it has.
void project_profiles(const Profiles& profiles, const Matrix& unit_vectors,
                      const std::function<void(Index, std::span<const float>)>& visit);

}  // namespace gclust
