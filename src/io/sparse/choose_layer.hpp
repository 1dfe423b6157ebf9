#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

// Layer selection for AnnData and similar containers, on disk or in memory.
namespace gclust::io {

/// X, raw or a layer. The callbacks run only for candidates that can be selected.
struct LayerCandidate {
    std::string name;        // as ‹layer› takes it
    std::string alias = {};  // also accepted by ‹layer›
    bool is_main = false;    // X, which comes first
    bool is_raw = false;
    std::function<std::size_t()> get_gene_count;
    std::function<std::vector<double>()> sample_values;
};

/// The index of the layer `requested_name`, or of the raw counts if that is empty. Appends the choice to `notes`.
std::size_t choose_layer(std::span<const LayerCandidate> layers, const std::string& requested_name,
                         std::vector<std::string>& notes);

}  // namespace gclust::io
