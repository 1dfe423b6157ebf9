#include "gclust/models/cells/cell_model.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/parallel.hpp"
#include "gclust/core/error.hpp"
#include "models/cells/cell_order.hpp"
#include "models/cells/coordinates.hpp"
#include "models/cells/fitted_cells.hpp"
#include "models/covariance/likelihood.hpp"
#include "stats/ranks.hpp"

namespace gclust {
namespace {

constexpr std::size_t min_usable_genes = 8;
/// At least eight cells must contribute to reach this.
constexpr double min_support = 2.8;
/// Starting from equal weights, further iterations change a score only by rounding error.
constexpr int weight_iterations = 2;
/// The weight of a gene that is uncorrelated with its module in other data, so that the score keeps its definition
/// where the module is not preserved.
constexpr double min_gene_weight = 0.01;

/// `z` uses the variance under the null, and `support` the empirical variance. For a count their ratio is observed over
/// expected, which gives the Poisson likelihood ratio. Its signed root lies between the two, and is close to normal in
/// the tail.
double compute_signed_root_likelihood_ratio(double z, double support) {
    const double ratio = support == 0 ? 1 : z * z / (support * support);
    return ratio < 1.01 ? z : z * std::sqrt(2 * (ratio * std::log(ratio) - ratio + 1)) / (ratio - 1);
}

}  // namespace

GeneFits CellModel::Fitted::fit_factors(std::span<const Index> rows, const Partition& partition,
                                        std::span<const double> weights, Request request) const {
    const std::size_t modules = partition.module_count();
    const Matrix none(rows.size(), modules, missing);
    GeneFits fits{none, none, none, none, get_store().is_panel() ? 2 : min_core_size};
    if (modules == 0) return fits;
    PaddedFloatMatrix by_row(get_store().get_gene_count(), modules);
    std::vector<Index> members, own(by_row.size());
    for (Index gene = 0; gene < rows.size(); ++gene) {
        if (partition.module[gene] == 0 || !is_usable(rows[gene])) continue;
        by_row[rows[gene]][partition.module[gene] - 1] = static_cast<float>(weights[gene]);
        members.push_back(rows[gene]);
        own[rows[gene]] = partition.module[gene];
    }
    std::ranges::sort(members);
    members.erase(std::unique(members.begin(), members.end()), members.end());
    request.weighted_genes = members;
    request.own = own;
    if (request.output_genes.empty()) request.output_genes = members;
    const Products sums = multiply_weights(by_row, request);

    const double root_of_cells = std::sqrt(static_cast<double>(get_store().get_nonempty_count()));
    parallel_for(rows.size(), [&](std::size_t gene) {
        const Index row = rows[gene];
        for (std::size_t i = 0; is_usable(row) && i < modules; ++i) {
            if (!(sums.squares[i] > 0)) continue;
            const auto length = static_cast<float>(std::sqrt(sums.squares[i]));
            const float product = sums.products[row][i], weight = by_row[row][i];
            fits.r(gene, i) = std::clamp(product / length, -1.0F, 1.0F);
            fits.leave_one_out_r(gene, i) =
                std::clamp(compute_leave_one_out_r(product / length, weight, length), -1.0F, 1.0F);
            if (!request.with_variances) continue;
            fits.support(gene, i) = (product - weight) / std::sqrt(std::max(1e-30F, sums.variances[row][i]));
            fits.z(gene, i) = compute_signed_root_likelihood_ratio(fits.leave_one_out_r(gene, i) * root_of_cells,
                                                                   fits.support(gene, i));
        }
    });
    return fits;
}

CellModel::CellModel(const TableView& counts, const CellDesign& design, const Progress& progress,
                     const CellFilters& filters)
    : filters_(filters),
      order_(order_cells(counts.samples)),
      fitted_(std::make_shared<Fitted>(CellStore(reorder_cells(counts, order_), progress,
                                                 CellStore::get_default_cache_bytes(), filters.min_cell_counts),
                                       select_cells(design, order_), filters)),
      genes_(counts.genes),
      rows_(fitted_->get_store().get_rows()) {
    if (get_nonempty_count() == 0 && filters.min_cell_counts)
        throw DataError(fmt::format("no cell has {} counts; lower ‹min-cell-counts›", *filters.min_cell_counts));
    if (get_usable_count() >= min_usable_genes) return;
    throw DataError(
        fmt::format("fewer than {} genes are detected in at least {} cells; give more cells, or lower ‹min-gene-cells›",
                    min_usable_genes, filters.min_gene_cells));
}

CellModel CellModel::reindex_genes(std::vector<std::string> genes, std::span<const Index> positions) const {
    CellModel other = *this;
    other.genes_ = std::move(genes);
    other.rows_.clear();
    for (Index position : positions) other.rows_.push_back(position < rows_.size() ? rows_[position] : position);
    return other;
}

CellValues CellModel::get_value_kind() const { return fitted_->get_store().get_value_kind(); }

bool CellModel::is_amplified() const { return fitted_->get_store().has_estimated_molecules(); }

bool CellModel::is_panel() const { return fitted_->get_store().is_panel(); }

std::size_t CellModel::get_usable_count() const { return fitted_->get_usable_genes().size(); }

std::size_t CellModel::get_nonempty_count() const { return fitted_->get_store().get_nonempty_count(); }

std::size_t CellModel::get_cell_count() const { return fitted_->get_store().get_cell_count(); }

std::vector<Index> CellModel::get_empty_cells() const {
    std::vector<Index> cells = make_index_range(get_cell_count());
    std::erase_if(cells, [&](Index cell) { return fitted_->get_store().get_depths()[cell] > 0; });
    cells = gather_elements(order_, cells);
    std::ranges::sort(cells);
    return cells;
}

bool CellModel::is_usable(Index gene) const { return fitted_->is_usable(rows_[gene]); }

GeneProfiles CellModel::find_profiles() const {
    const auto make_profile_table = [&](const PaddedFloatMatrix& coordinates) -> TableView {
        const PaddedFloatMatrix samples = convert_to_pseudo_samples(coordinates, *fitted_);
        Table table{genes_, {}, Matrix(genes_.size(), samples.get_width())};
        for (std::size_t column = 0; column < samples.get_width(); ++column)
            table.samples.push_back(fmt::format("component {:03}", column + 1));
        for (Index gene = 0; gene < genes_.size(); ++gene) {
            if (is_usable(gene))
                std::ranges::copy(samples[rows_[gene]].first(samples.get_width()), table.values.get_row(gene).begin());
        }
        return table;
    };
    const PaddedFloatMatrix coordinates = find_coordinates(*fitted_);
    return {make_profile_table(coordinates), make_profile_table(equalize_variances(coordinates, *fitted_))};
}

GeneFits CellModel::fit_genes(const Partition& partition, std::span<const double> weights) const {
    return fitted_->fit_factors(rows_, partition, weights, {"fitting genes", {}, fitted_->get_usable_genes(), true});
}

GeneFits CellModel::fit_members(const Partition& partition, std::span<const double> weights) const {
    return fitted_->fit_factors(rows_, partition, weights, {"fitting genes", {}, {}, true});
}

Matrix CellModel::correlate_genes(std::span<const Index> genes) const {
    const std::vector<Index> rows = gather_elements(rows_, genes);
    PaddedFloatMatrix indicators(fitted_->get_store().get_gene_count(), rows.size());
    for (std::size_t i = 0; i < rows.size(); ++i) indicators[rows[i]][i] = 1;
    const PaddedFloatMatrix products =
        fitted_->multiply_weights(indicators, {"correlating genes", rows, rows}).products;
    Matrix r(rows.size(), rows.size());
    for (std::size_t i = 0; i < rows.size(); ++i)
        std::ranges::copy(products[rows[i]].first(rows.size()), r.get_row(i).begin());
    return r;
}

std::vector<double> CellModel::compute_gene_weights(const Partition& partition, std::span<const double> signs) const {
    const auto get_fixed_sign = [&](Index gene) {
        return signs.empty() || std::abs(signs[gene]) != 1 ? 0 : signs[gene];
    };
    std::vector<double> weights(genes_.size());
    for (Index gene = 0; gene < weights.size(); ++gene) weights[gene] = get_fixed_sign(gene) < 0 ? -1 : 1;
    for (int round = 0; round < weight_iterations; ++round) {
        const GeneFits fits = fitted_->fit_factors(rows_, partition, weights, {"weighing genes", {}, {}});
        for (Index gene = 0; gene < weights.size(); ++gene) {
            if (partition.module[gene] == 0 || !is_usable(gene)) continue;
            const double r = fits.leave_one_out_r(gene, partition.module[gene] - 1);
            const double sign = get_fixed_sign(gene) != 0 ? get_fixed_sign(gene) : r < -min_gene_weight ? -1 : 1;
            weights[gene] = sign * std::max(min_gene_weight, sign * r);
        }
    }
    return weights;
}

MatrixView CellModel::get_log_expression(std::span<const Index> cells) const {
    struct Value {
        Index column;
        float expression;
    };
    const auto by_row = std::make_shared<std::vector<std::vector<Value>>>(fitted_->get_store().get_gene_count());
    const auto none = static_cast<Index>(cells.size());
    const std::vector<Index> column_of =
        gather_elements(scatter_elements(make_index_range(cells.size()), cells, get_cell_count(), none), order_);
    fitted_->get_store().for_each_batch("collecting cells", [&](CellBatch batch) {
        parallel_for(by_row->size(), [&](std::size_t row) {
            for (const auto& block : batch) {
                for (std::size_t at = block->starts[row]; at < block->starts[row + 1]; ++at) {
                    const std::size_t cell = block->first + block->cells[at];
                    if (column_of[cell] == none) continue;
                    const double count = std::expm1(CellBlock::step * static_cast<float>(block->levels[at]));
                    const double scale = fitted_->get_basis().get_scale(cell);
                    (*by_row)[row].push_back(
                        {column_of[cell], static_cast<float>(std::log2(1 + count * scale * scale))});
                }
            }
        });
    });
    return {rows_.size(), cells.size(),
            [by_row, rows = rows_, none](std::span<const Index> genes, std::span<double> block) {
                for (std::size_t i = 0; i < genes.size(); ++i) {
                    const auto values = block.subspan(i * none, none);
                    const bool is_absent = rows[genes[i]] >= by_row->size();
                    std::ranges::fill(values, is_absent ? missing : 0);
                    if (is_absent) continue;
                    for (const auto [column, expression] : (*by_row)[rows[genes[i]]]) values[column] = expression;
                }
            }};
}

CellDesign select_cells(CellDesign design, std::span<const Index> cells) {
    if (!design.groups.empty()) design.groups = gather_elements(design.groups, cells);
    for (std::vector<double>& values : design.numeric_covariates) values = gather_elements(values, cells);
    return design;
}

double compute_variance_explained(const GeneFits& fits, Index module, std::span<const Index> members) {
    std::vector<double> squares;
    for (Index gene : members) {
        if (const double r = fits.r(gene, module - 1); !std::isnan(r)) squares.push_back(r * r);
    }
    return squares.empty() ? missing : compute_sorted_sum(squares) / static_cast<double>(squares.size());
}

bool has_support(const GeneFits& fits, Index module, std::span<const Index> members) {
    const auto is_supported = [&](Index gene) { return std::abs(fits.support(gene, module - 1)) > min_support; };
    return static_cast<std::size_t>(std::ranges::count_if(members, is_supported)) >= fits.min_supported_genes;
}

}  // namespace gclust
