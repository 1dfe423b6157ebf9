#pragma once

#include <cmath>
#include <memory>
#include <span>
#include <vector>

#include "gclust/core/progress.hpp"
#include "gclust/correlation/profiles.hpp"

namespace gclust {

/// A tile has this many rows and columns: whole vectors on every processor, and few enough to stay in cache.
inline constexpr std::size_t tile_size = 192;

/// The errors of an r that is summed in float.
inline constexpr double float_typical_error = 5e-8;
inline constexpr double float_max_error = 2e-5;

/// Up to `tile_size` genes, laid out as their source needs them.
struct Panel {
    std::vector<Index> genes;
    std::shared_ptr<float> packed;
    bool has_gaps = false;
};

/// Makes the similarities between genes on demand. Genes are numbered as the rows of the table.
class TileSource {
public:
    virtual ~TileSource() = default;

    /// For every gene of the table.
    virtual const std::vector<Exclusion>& get_exclusions() const = 0;
    /// The genes that are not excluded, by name.
    virtual const std::vector<Index>& get_usable_genes() const = 0;

    virtual Panel pack_panel(std::span<const Index> genes) const = 0;
    /// Sets `tile[i * tile_size + j]` for each row gene i and column gene j; NaN where a pair has no similarity.
    /// The rest of the tile may be overwritten.
    virtual void fill_tile(const Panel& rows, const Panel& columns, float* tile) const = 0;
    /// One similarity in double precision.
    virtual double compute_exact(Index a, Index b) const = 0;

    /// A faster, lower-precision source for the usable genes, or this one. It has the lifetime of this source.
    virtual const TileSource& get_approximate_source() const { return *this; }
    /// The error of a tile's values: its standard deviation, and its maximum.
    virtual double get_typical_error() const { return float_typical_error; }
    virtual double get_max_error() const { return float_max_error; }

    /// The profiles behind the similarities; null for a given matrix, which has no samples.
    virtual const Profiles* get_profiles() const { return nullptr; }

    /// Receives the progress of each pass over the tiles.
    Progress progress;
};

/// The approximate source if `genes` is large enough to repay rechecking borderline pairs; otherwise `source`.
const TileSource& select_screening_source(const TileSource& source, std::size_t genes);

/// Throws a DataError unless two genes are usable.
void require_two_usable_genes(const TileSource& source);

// A source owns its profiles, and they hold a view of the table. So nothing has to outlive a source, but the table's
// values must not be changed while it is in use.

/// The correlations of a table's genes.
std::unique_ptr<TileSource> correlation_source(const TableView& table, Method method = Method::pearson);
/// The same from profiles made for `method`.
std::unique_ptr<TileSource> correlation_source(Profiles profiles, Method method);

/// Each pair's covariance over its shared samples, divided by both genes' own deviations. Without gaps this is r.
std::unique_ptr<TileSource> make_scaled_covariance_source(Profiles profiles);

/// A symmetric matrix as a source, with its rows in the order of their names. A row that is all missing is excluded.
std::unique_ptr<TileSource> make_matrix_source(Matrix square, std::vector<Index> by_name);

/// Two genes with at least this strength are duplicates.
inline constexpr double min_duplicate_correlation = 1 - 1e-6;

/// What methods compare pairs by: |r|, or r itself if opposed genes are to be kept apart.
template <class Number>
Number get_strength(Number r, bool is_signed) {
    return is_signed ? r : std::abs(r);
}

}  // namespace gclust
