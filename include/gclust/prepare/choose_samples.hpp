#pragma once

#include <string>
#include <vector>

#include "gclust/annotate/sample_sheet.hpp"

namespace gclust {

struct Condition {
    std::string column;
    std::string value;
};

struct SampleChoice {
    std::vector<std::string> keep = {};  // empty for all
    std::vector<std::string> drop = {};
    std::vector<Condition> where = {};  // a sample must meet one for each column named
    bool drop_incomplete = false;       // otherwise a chosen sample with an unknown covariate is an error
};

/// The chosen samples, rising. `sheet` has the columns of `where` among its traits.
/// Throws a DataError for a name or value that no sample has, and if none is left.
std::vector<Index> choose_samples(const std::vector<std::string>& samples, const SampleSheet& sheet,
                                  const SampleChoice& choice);

}  // namespace gclust
