#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "gclust/analysis/module_data.hpp"

namespace gclust::analysis {

/// Without `min_r` and `count`, each family becomes one module.
struct MergeRequest {
    std::optional<double> min_r = {};       // the lowest mean r between the eigengenes of two groups that are joined
    std::optional<std::size_t> count = {};  // the number of modules to leave
    std::optional<double> assign = {};      // the lowest membership from which an unassigned gene joins a module
    bool is_signed = false;
};

/// The merged modules, numbered by descending size, beside the same values.
struct MergeResult : ModuleData {
    std::vector<std::vector<Index>> members = {};      // by module number, the hub first
    std::vector<std::vector<std::string>> parts = {};  // by module number, the names of the modules that it joins
    std::size_t assigned_count = 0;                    // the genes that `assign` added
};

/// `gclust merge`: joins related modules, by average linkage on their eigengenes.
MergeResult merge(const ModuleData& data, const MergeRequest& request = {}, const Observer& observer = {});

}  // namespace gclust::analysis
