#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "gclust/annotate/sample_sheet.hpp"

namespace gclust {

/// A per-sample metadata column stored with the matrix. It is loaded lazily, since an atlas may have a hundred columns
/// for a million cells.
struct MetadataColumn {
    std::string name;
    std::function<Trait()> read;
};

/// Two-dimensional sample coordinates.
struct StoredEmbedding {
    std::string name;      // "UMAP", "t-SNE", "spatial", "PCA", or the key of any other
    std::vector<float> x;  // NaN for a sample without coordinates
    std::vector<float> y;
};

/// An array of obsm, or the positions of a spatial run. It is loaded lazily.
struct EmbeddingSource {
    std::string key;  // such as "X_umap" or "spatial"
    /// A row for each sample, and at least two and at most `max_column_count` columns.
    std::function<Matrix(std::size_t max_column_count)> read;
    /// Concatenated from several files, each of which has its own coordinate system.
    bool is_concatenated = false;
};

/// Per-sample metadata stored with the matrix, in sample order.
struct SampleDetails {
    std::vector<MetadataColumn> columns = {};
    std::vector<EmbeddingSource> embeddings = {};
};

/// The first two dimensions of the embedding `name`, in any letter case and with or without the prefix `X_`. Throws a
/// DataError if there is none. An empty `name` selects UMAP, t-SNE, spatial or PCA, in that order, and never one that
/// is concatenated; only then may the result be empty.
std::optional<StoredEmbedding> read_embedding(const SampleDetails& details, const std::string& name = "");

/// Subsets `details` to `samples`. An index of `unmatched` yields missing values.
SampleDetails select_samples(const SampleDetails& details, const std::vector<Index>& samples);

}  // namespace gclust
