#include "io/sample_details.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>
#include <string_view>

#include "core/fields.hpp"
#include "core/message_format.hpp"
#include "gclust/core/match_names.hpp"
#include "io/data_error.hpp"
#include "io/side_files/read_trait.hpp"

namespace gclust {
namespace {

template <class Number>
std::vector<Number> gather_matched(const std::vector<Number>& values, const std::vector<Index>& samples) {
    std::vector<Number> picked;
    picked.reserve(samples.size());
    for (const Index sample : samples) picked.push_back(sample == unmatched ? NAN : values[sample]);
    return picked;
}

struct KnownEmbedding {
    std::string_view keyword;
    std::string_view label;
};
/// In order of preference.
constexpr auto known_embeddings =
    std::to_array<KnownEmbedding>({{"umap", "UMAP"}, {"tsne", "t-SNE"}, {"spatial", "spatial"}, {"pca", "PCA"}});

/// `tsne` for `X_tsne` and for `t-SNE`.
std::string normalize_embedding_key(std::string_view key) {
    std::string normalized = to_lower_case(key);
    std::erase(normalized, '-');
    return normalized.substr(normalized.starts_with("x_") ? 2 : 0);
}

StoredEmbedding load_embedding(const EmbeddingSource& source, std::string_view label) {
    const Matrix coordinates = source.read(2);
    StoredEmbedding embedding{std::string(label), {}, {}};
    for (std::size_t i = 0; i < coordinates.values().size(); ++i) {
        const auto coordinate = static_cast<float>(coordinates.values()[i]);
        (i % 2 == 0 ? embedding.x : embedding.y).push_back(std::isfinite(coordinate) ? coordinate : NAN);
    }
    return embedding;
}

std::optional<StoredEmbedding> read_default_embedding(std::vector<EmbeddingSource> sources) {
    // X_umap comes before X_umap_harmony.
    std::ranges::stable_sort(sources, {}, [](const EmbeddingSource& source) { return source.key.size(); });
    for (const auto& [keyword, label] : known_embeddings) {
        for (const EmbeddingSource& source : sources) {
            if (!source.is_concatenated && normalize_embedding_key(source.key).contains(keyword))
                return load_embedding(source, label);
        }
    }
    return {};
}

}  // namespace

std::optional<StoredEmbedding> read_embedding(const SampleDetails& details, const std::string& name) {
    const std::vector<EmbeddingSource>& sources = details.embeddings;
    if (name.empty()) return read_default_embedding(sources);
    std::vector<std::string> keys(sources.size());
    std::ranges::transform(sources, keys.begin(), &EmbeddingSource::key);
    const std::string normalized = normalize_embedding_key(name);
    auto key = std::ranges::find(keys, name);
    if (key == keys.end()) key = std::ranges::find(keys, normalized, normalize_embedding_key);
    if (key == keys.end()) {
        io::throw_data_error("the table has no embedding '{}'; it has {}", name,
                             keys.empty() ? "none" : format_name_list(keys));
    }
    const auto known = std::ranges::find(known_embeddings, normalized, &KnownEmbedding::keyword);
    return load_embedding(sources[key - keys.begin()], known == known_embeddings.end() ? *key : known->label);
}

SampleDetails select_samples(const SampleDetails& details, const std::vector<Index>& samples) {
    SampleDetails chosen;
    const auto shared = std::make_shared<const std::vector<Index>>(samples);
    for (const MetadataColumn& column : details.columns) {
        chosen.columns.push_back({column.name, [read = column.read, shared] {
                                      Trait trait = read();
                                      trait.values = gather_matched(trait.values, *shared);
                                      return trait.is_text() ? normalize_levels(std::move(trait)) : trait;
                                  }});
    }
    for (const EmbeddingSource& source : details.embeddings) {
        const auto read_rows = [read = source.read, shared](std::size_t max_column_count) {
            const Matrix coordinates = read(max_column_count);
            Matrix selected(shared->size(), coordinates.get_column_count(), missing);
            for (std::size_t row = 0; row < shared->size(); ++row) {
                if (const Index sample = (*shared)[row]; sample != unmatched)
                    std::ranges::copy(coordinates.get_row(sample), selected.get_row(row).begin());
            }
            return selected;
        };
        chosen.embeddings.push_back({source.key, read_rows, source.is_concatenated});
    }
    return chosen;
}

}  // namespace gclust
