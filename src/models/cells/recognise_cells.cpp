#include "models/cells/recognise_cells.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <cmath>
#include <string_view>

#include "core/fields.hpp"

namespace gclust {
namespace {

constexpr std::size_t min_cell_columns = 200;
/// A cohort's metabolites or proteins can be mostly zero too, so fractions need more columns.
constexpr std::size_t min_normalised_cell_columns = 500;
/// Columns that are named by barcodes are cells whatever they hold, if there are this many. A sample's index is
/// shorter.
constexpr std::size_t min_barcode_columns = 50;
constexpr std::size_t min_barcode_length = 12;
/// A file made for cells, with this many columns and negative values, holds scaled cells.
constexpr std::size_t min_scaled_cell_columns = 1000;
/// No bulk study is this large and stored sparse, and deep cells can have few zeros.
constexpr std::size_t unconditional_cell_columns = 5000;
/// A gene is sparse if it is detected in less than this fraction of the columns.
constexpr double sparse_gene_detection_rate = 2.0 / 3;

/// After filtering, the genes left may be seen in most cells. Their counts are still mostly no higher than this, while
/// at least this share of them is zero.
constexpr double low_count = 8;
constexpr double min_zero_fraction = 1.0 / 3;

/// A targeted panel can have high counts of few genes, as a microbiome has, but seldom so few columns.
constexpr std::size_t min_panel_cell_columns = 1000;
/// A plate has fewer cells than a droplet run, and more reads in each.
constexpr std::size_t min_plate_columns = 48;
/// A cell that is sequenced to high counts shows at least this many genes, and a microbiome sample fewer taxa.
constexpr double min_deep_cell_genes = 1000;
/// Cells share housekeeping genes, which are detected in nearly all of them. Few taxa are that prevalent.
constexpr std::size_t min_housekeeping_genes = 100;
constexpr double housekeeping_detection_rate = 0.9;
/// The fraction of the detected values that lie in sparse genes is at most 0.16 in bulk tables of one tissue, and over
/// 0.5 in plates of cells.
constexpr double min_dropout_fraction = 1.0 / 3;

/// Whether `name` is an OTU, an ASV, a lineage such as `k__Bacteria|p__Firmicutes`, or QIIME 2's hash of a sequence.
bool is_taxon_name(std::string_view name) {
    constexpr std::size_t md5_length = 32;
    if (name.size() == md5_length && name.find_first_not_of("0123456789abcdef") == std::string_view::npos) return true;
    const std::string lower = to_lower_case(name);
    return std::ranges::any_of(std::array{"otu", "zotu", "asv", "k__", "d__", "g__", "s__"},
                               [&](const char* prefix) { return lower.starts_with(prefix); });
}

bool is_sparse_gene(std::size_t nonzero_count, std::size_t column_count) {
    return static_cast<double>(nonzero_count) < sparse_gene_detection_rate * static_cast<double>(column_count);
}

bool has_barcode(std::string_view name) {
    std::size_t run = 0;
    return std::ranges::any_of(name, [&](char letter) {
        run = std::string_view("ACGT").find(letter) == std::string_view::npos ? 0 : run + 1;
        return run >= min_barcode_length;
    });
}

/// Statistics of one gene's values.
struct GeneStatistics {
    std::size_t nonzero_count = 0;
    std::size_t low = 0;
    bool has_fractions = false;
    bool has_missing_or_negative = false;

    void add_value(double value) {
        nonzero_count += value != 0 ? 1 : 0;
        low += value != 0 && value <= low_count ? 1 : 0;
        has_missing_or_negative |= !(value >= 0);
        has_fractions = has_fractions || value != std::floor(value);
    }
};

std::vector<GeneStatistics> collect_gene_statistics(const MatrixView& values) {
    std::vector<GeneStatistics> genes(values.get_row_count());
    if (values.is_sparse()) {
        for_each_sparse_block(values, [&](std::size_t, const SparseBlock& block) {
            for (std::size_t at = 0; at < block.rows.size(); ++at) genes[block.rows[at]].add_value(block.values[at]);
        });
        return genes;
    }
    std::atomic<bool> is_settled = false;
    for_each_block(values, [&](Index first, Matrix& block) {
        for (Index row = 0; row < block.get_row_count() && !is_settled; ++row) {
            GeneStatistics gene;
            for (double value : block.get_row(row)) gene.add_value(value);
            genes[first + row] = gene;
            if (gene.has_missing_or_negative ||
                (gene.has_fractions && values.get_column_count() < min_normalised_cell_columns))
                is_settled = true;
        }
    });
    return is_settled ? std::vector<GeneStatistics>() : genes;
}

}  // namespace

bool has_cell_like_dropout(std::span<const std::size_t> nonzero_counts, std::size_t column_count) {
    const auto columns = static_cast<double>(column_count);
    double total = 0, in_sparse_genes = 0;
    std::size_t housekeeping_count = 0;
    for (const std::size_t count : nonzero_counts) {
        total += static_cast<double>(count);
        if (is_sparse_gene(count, column_count)) in_sparse_genes += static_cast<double>(count);
        if (static_cast<double>(count) >= housekeeping_detection_rate * columns) ++housekeeping_count;
    }
    return total >= min_deep_cell_genes * columns && housekeeping_count >= min_housekeeping_genes &&
           in_sparse_genes > min_dropout_fraction * total;
}

bool is_single_cells(const TableView& table) {
    const MatrixView& values = table.values;
    if (values.get_column_count() >= min_barcode_columns && std::ranges::all_of(table.samples, has_barcode))
        return true;
    if (values.get_column_count() < min_plate_columns) return false;
    if (2 * std::ranges::count_if(table.genes, is_taxon_name) > std::ssize(table.genes)) return false;
    if (values.is_sparse() && values.get_column_count() >= unconditional_cell_columns) return true;
    const std::vector<GeneStatistics> genes = collect_gene_statistics(values);
    if (std::ranges::any_of(genes, &GeneStatistics::has_missing_or_negative))
        return values.is_sparse() && values.get_column_count() >= min_scaled_cell_columns;
    const bool has_fractions = std::ranges::any_of(genes, &GeneStatistics::has_fractions);
    if (has_fractions && values.get_column_count() < min_normalised_cell_columns) return false;
    const auto columns = static_cast<double>(values.get_column_count());
    std::size_t all = 0, low = 0, in_sparse_genes = 0;
    std::vector<std::size_t> nonzero_counts;
    for (const GeneStatistics& gene : genes) {
        all += nonzero_counts.emplace_back(gene.nonzero_count);
        low += gene.low;
        if (is_sparse_gene(gene.nonzero_count, values.get_column_count())) in_sparse_genes += gene.nonzero_count;
    }
    if (has_fractions) return 2 * in_sparse_genes > all;
    // High counts with many zeros are reads without UMIs, or else taxa.
    if (2 * low <= all) {
        return has_cell_like_dropout(nonzero_counts, values.get_column_count()) ||
               (values.get_column_count() >= min_panel_cell_columns && 2 * in_sparse_genes > all);
    }
    return values.get_column_count() >= min_cell_columns &&
           (2 * in_sparse_genes > all ||
            static_cast<double>(all) <= (1 - min_zero_fraction) * columns * static_cast<double>(genes.size()));
}

}  // namespace gclust
