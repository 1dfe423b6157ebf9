#pragma once

#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "gclust/core/table.hpp"

namespace gclust {

enum class Method { pearson, spearman, kendall, bicor };

/// Why a gene has no correlations.
enum class Exclusion : std::uint8_t { none, flat, too_few_values };

/// The words for a module table's `note` column; empty for `none`.
std::string_view describe_exclusion(Exclusion exclusion);

/// Each gene's missing columns, ascending. Copies share the storage, and a complete table allocates none.
class MissingIndices {
public:
    MissingIndices() = default;
    /// `columns` holds the first gene's `counts[0]` gaps, then the second's, and so on.
    MissingIndices(std::span<const Index> counts, std::vector<Index> columns);

    std::span<const Index> operator[](std::size_t gene) const {
        if (lists_ == nullptr) return {};
        return {lists_->columns.data() + lists_->starts[gene], lists_->columns.data() + lists_->starts[gene + 1]};
    }

private:
    struct Lists {
        std::vector<std::size_t> starts;
        std::vector<Index> columns;
    };

    std::shared_ptr<const Lists> lists_;
};

/// Genes as unit vectors, whose dot products are the correlations if no value is missing. Missing values and excluded
/// genes are 0. The vectors are computed from a view of the table on read, which is thread-safe.
class Profiles {
public:
    MissingIndices gaps;
    std::vector<double> deviation;  // the standard deviation of each gene's own values
    std::vector<Exclusion> exclusion;
    std::vector<Index> samples;  // the table's column behind each column of a vector: by name, without the empty ones
    std::vector<Index> usable;   // the genes that are not excluded, by name
    std::size_t bicor_fallbacks = 0;  // genes that fall back to Pearson, since over half of their values are equal

    std::size_t get_gene_count() const { return vectors_.get_row_count(); }
    /// The minimum number of shared samples for a defined r: half of the samples, and at least 3.
    std::size_t get_min_shared_samples() const;

    /// Fills `vector`, which has one element for each of `samples`.
    void read(Index gene, std::span<double> vector) const { vectors_.read(gene, vector); }
    /// A row for each of `genes`.
    Matrix read(std::span<const Index> genes) const { return vectors_.read(genes); }

    /// All the vectors, to read in blocks or to derive others from.
    const MatrixView& get_vectors() const { return vectors_; }
    /// Substitutes other unit vectors, such as whitened ones. `gaps` and `samples` must match them.
    void replace_vectors(MatrixView vectors) { vectors_ = std::move(vectors); }

private:
    MatrixView vectors_;
};

/// Centres and scales each gene over the values that it has, after ranking (Spearman, Kendall) or weighting (bicor).
/// Only ranks are stored, in two bytes each. Throws a DataError for an infinite value.
Profiles make_profiles(const TableView& table, Method method = Method::pearson);

}  // namespace gclust
