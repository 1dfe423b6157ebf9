#pragma once

#include <cstddef>
#include <optional>
#include <string>

namespace gclust {

/// The properties of an expression model that tests, figures and reports depend on. The defaults are those of bulk
/// samples.
struct ModelDescription {
    std::string observation_noun = "sample";  // a column of the expression table
    std::string score_noun = "eigengene";     // the summary of a module over the observations
    /// Whether observations are independent replicates, for which p-values and outliers are meaningful.
    bool has_replicates = true;
    /// Whether the observations are so many that genes are correlated over components, that figures show a subsample,
    /// and that a table of scores has one row per observation.
    bool is_reduced = false;
    bool is_signed_by_default = false;
    std::optional<std::size_t> min_module_size = {};  // the default, where it differs from that of the search

    // Sentences for a methods paragraph. Each is empty if the model has no such step of its own.
    std::string transformation = {};
    std::string similarity = {};
    std::string assignment = {};
    std::string scoring = {};
};

}  // namespace gclust
