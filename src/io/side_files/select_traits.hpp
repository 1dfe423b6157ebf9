#pragma once

#include <functional>
#include <string>
#include <vector>

#include "io/side_files/read_trait.hpp"

namespace gclust {

/// A column that may become part of a sample sheet.
struct CandidateColumn {
    std::string name;
    bool is_default_trait;
    std::function<Trait(const ColumnOptions&)> read;
};

/// Reads the traits, covariates and unit that `options` ask for into `result`. Interactions follow the other traits.
void select_traits(const std::vector<CandidateColumn>& candidates, const SheetOptions& options, SampleSheet& result);

}  // namespace gclust
