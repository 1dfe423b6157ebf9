#include "models/cells/residuals.hpp"

#include <algorithm>
#include <cmath>

#include "core/memory.hpp"
#include "core/parallel.hpp"
#include "core/vectors.hpp"
#include "models/cells/sparse_kernel.hpp"

namespace gclust {
namespace {

/// Enough genes to amortise loading a block's scores into the cache.
constexpr std::size_t genes_per_chunk = 512;

/// A gene whose residual sum of squares is below this fraction is fully explained by depth and design.
constexpr double min_residual_fraction = 1e-5;

/// Calls `work(gene chunk, block index)`. Each gene visits the blocks in order, so rounding is independent of the
/// thread count.
template <class Work>
void for_each_gene_chunk(std::span<const Index> genes, std::size_t blocks, Work work) {
    parallel_for_chunks(genes.size(), genes_per_chunk, [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = 0; i < blocks; ++i) work(genes.subspan(begin, end - begin), i);
    });
}

void scale_row(std::span<float> row, float factor) {
    for (float& value : row) value *= factor;
}

/// Molecule counts that are estimated from reads have errors, which depend on the number of genes detected.
CellDesign add_detection_covariate(CellDesign design, const CellStore& store) {
    if (!store.has_estimated_molecules()) return design;
    std::vector<double>& values = design.numeric_covariates.emplace_back();
    for (Index detected : store.get_detected_gene_counts()) values.push_back(std::log1p(detected));
    return design;
}

}  // namespace

struct Residuals::ScoredBlock {
    PaddedFloatMatrix scaled;  // the scores times what turns a level into a scaled log count
    PaddedFloatMatrix sums;    // of their squares

    // Only with `Request::with_variances`.
    PaddedFloatMatrix squared;
    // (value - fit)^2 - fit^2, which unlike the squared residual is zero where the count is.
    std::vector<float> beyond_fit = {};
    std::vector<float> own_part = {};  // of each gene's spread, in the cells that have it
};

Residuals::Residuals(CellStore store, const CellDesign& design, const CellFilters& filters)
    : store_(std::move(store)),
      design_(design),
      basis_(store_.get_depths(), add_detection_covariate(design, store_)),
      usable_(make_index_range(store_.get_gene_count())),
      means_(store_.get_gene_count()),
      inverse_lengths_(store_.get_gene_count()) {
    std::vector<bool> is_excluded(usable_.size());
    for (Index gene : filters.excluded_genes) is_excluded[store_.get_rows()[gene]] = true;
    std::erase_if(usable_, [&](Index gene) {
        return is_excluded[gene] || store_.get_detection_counts()[gene] < filters.min_gene_cells;
    });
    require_memory(12.0 * static_cast<double>(store_.get_gene_count() * basis_.size()),
                   "a fit within so many groups of cells", "give ‹regress› fewer columns");
    fit_genes();
}

void Residuals::fit_genes() {
    Matrix coefficients(store_.get_gene_count(), basis_.size());
    std::vector<double> squares(store_.get_gene_count());
    store_.for_each_batch("fitting depth", [&](CellBatch batch) {
        for_each_gene_chunk(usable_, batch.size(), [&](std::span<const Index> genes, std::size_t i) {
            const CellBlock& block = *batch[i];
            for (Index gene : genes) {
                double sum = 0, square = 0;
                for (std::size_t at = block.starts[gene]; at < block.starts[gene + 1]; ++at) {
                    const std::size_t cell = block.first + block.cells[at];
                    const double log_count = CellBlock::step * static_cast<float>(block.levels[at]);
                    const double value = log_count * basis_.get_scale(cell);
                    sum += basis_.get_scale(cell) > 0 ? log_count : 0;
                    square += value * value;
                    double* own = &coefficients(gene, basis_.get_offset(cell));
                    for (double term : basis_.get_values(cell)) *own++ += value * term;
                }
                means_[gene] += sum / static_cast<double>(store_.get_nonempty_count());
                squares[gene] += square;
            }
        });
    });
    coefficients_ = PaddedFloatMatrix(coefficients.get_row_count(), coefficients.get_column_count());
    for (Index gene : usable_) {
        const double left = squares[gene] - compute_dot(coefficients.get_row(gene), coefficients.get_row(gene));
        if (left <= min_residual_fraction * squares[gene]) continue;
        inverse_lengths_[gene] = static_cast<float>(1 / std::sqrt(left));
        std::ranges::copy(coefficients.get_row(gene), coefficients_[gene].begin());
    }
    std::erase_if(usable_, [&](Index gene) { return !is_usable(gene); });
}

void Residuals::prepare_variances(const CellBlock& block, const PaddedFloatMatrix& weights, const Request& request,
                                  ScoredBlock& scored) const {
    scored.beyond_fit.resize(block.levels.size());
    scored.own_part.resize(request.own.size());
    for (Index gene : request.output_genes) {
        const Index column = request.own.empty() ? 0 : request.own[gene];
        for (std::size_t at = block.starts[gene]; at < block.starts[gene + 1]; ++at) {
            const std::size_t cell = block.first + block.cells[at];
            const double value = CellBlock::step * static_cast<float>(block.levels[at]) * basis_.get_scale(cell);
            const float* own = &coefficients_[gene][basis_.get_offset(cell)];
            double fit = 0;
            for (double term : basis_.get_values(cell)) fit += *own++ * term;
            scored.beyond_fit[at] = static_cast<float>(value * (value - 2 * fit));
            if (column == 0) continue;
            const double residual = value - fit, part = weights[gene][column - 1] * residual;
            scored.own_part[gene] += static_cast<float>(residual * residual * part *
                                                        (2 * scored.scaled[block.cells[at]][column - 1] - part));
        }
    }
}

Residuals::ScoredBlock Residuals::score_block(const CellBlock& block, const PaddedFloatMatrix& weights,
                                              const PaddedFloatMatrix& in_basis, const Request& request) const {
    ScoredBlock scored{PaddedFloatMatrix(block.count, weights.get_width()),
                       PaddedFloatMatrix(1, weights.get_width()),
                       PaddedFloatMatrix(block.count, weights.get_width()),
                       {}};
    PaddedFloatMatrix& scores = scored.scaled;
    const auto get_level_scale = [&](std::size_t i) {
        return CellBlock::step * static_cast<float>(basis_.get_scale(block.first + i));
    };
    scatter_to_cells(block, request.weighted_genes, weights, scores);
    for (std::size_t i = 0; i < block.count; ++i) {
        scale_row(scores[i], get_level_scale(i));
        std::size_t term = basis_.get_offset(block.first + i);
        for (double value : basis_.get_values(block.first + i))
            add_scaled(scores[i], static_cast<float>(-value), in_basis[term++]);
        std::ranges::transform(scores[i], scored.squared[i].begin(), [](float score) { return score * score; });
        add_scaled(scored.sums[0], 1, scored.squared[i]);
    }

    if (request.with_variances) prepare_variances(block, weights, request, scored);
    // The scores are orthogonal to the basis, so their product with the counts is that with the residuals.
    for (std::size_t i = 0; i < block.count; ++i) scale_row(scores[i], get_level_scale(i));

    return scored;
}

/// Adds the sum of fit^2 score^2. `by_pair` has the sum of score^2 times each two terms of a group.
void Residuals::add_fitted_squares(const PaddedFloatMatrix& by_pair, std::span<const Index> genes,
                                   PaddedFloatMatrix& variances) const {
    const std::size_t terms = basis_.get_term_count();
    parallel_for_chunks(genes.size(), rows_per_block, [&](std::size_t begin, std::size_t end) {
        PaddedFloatMatrix pairs(end - begin, by_pair.size());
        for (std::size_t i = begin; i < end; ++i) {
            const auto own = coefficients_[genes[i]];
            for (std::size_t term = 0; term < basis_.size(); ++term) {
                for (std::size_t other = 0; other < terms; ++other)
                    pairs[i - begin][term * terms + other] = own[term] * own[term - term % terms + other];
            }
        }
        const PaddedFloatMatrix sums = multiply_matrices(pairs, by_pair);
        for (std::size_t i = begin; i < end; ++i) add_scaled(variances[genes[i]], 1, sums[i - begin]);
    });
}

double Residuals::get_count_slope(Index gene) const { return inverse_lengths_[gene] / std::exp(means_[gene]); }

Matrix Residuals::sum_count_fractions(std::span<const Term> terms, std::size_t modules) const {
    Matrix shares(modules, store_.get_cell_count());
    store_.for_each_batch("scoring cells", [&](CellBatch batch) {
        parallel_for(batch.size(), [&](std::size_t i) {
            const CellBlock& block = *batch[i];
            for (const Term& term : terms) {
                double* const sums = &shares(term.module, block.first);
                for (std::size_t at = block.starts[term.gene]; at < block.starts[term.gene + 1]; ++at)
                    sums[block.cells[at]] += term.coefficient * store_.decode_count(block.levels[at]);
            }
        });
    });
    parallel_for(modules, [&](std::size_t module) {
        std::ranges::transform(shares.get_row(module), store_.get_totals(), shares.get_row(module).begin(),
                               [](double sum, double total) { return total > 0 ? sum / total : missing; });
    });
    return shares;
}

Residuals::Products Residuals::multiply_weights(const PaddedFloatMatrix& weights, const Request& request) const {
    const std::size_t genes = weights.size(), width = weights.get_width(), terms = basis_.get_term_count();
    PaddedFloatMatrix scaled(genes, width);
    for (Index gene : request.weighted_genes) add_scaled(scaled[gene], inverse_lengths_[gene], weights[gene]);
    const PaddedFloatMatrix in_basis = compute_cross_product(coefficients_, scaled);

    Products result{PaddedFloatMatrix(genes, width), std::vector<double>(width),
                    PaddedFloatMatrix(request.with_variances ? genes : 0, width)};
    PaddedFloatMatrix by_pair(request.with_variances ? basis_.size() * terms : 0, width);
    store_.for_each_batch(request.stage, [&](CellBatch batch) {
        std::vector<ScoredBlock> scored(batch.size());
        parallel_for(batch.size(),
                     [&](std::size_t i) { scored[i] = score_block(*batch[i], scaled, in_basis, request); });
        for_each_gene_chunk(request.output_genes, batch.size(), [&](std::span<const Index> some, std::size_t i) {
            sum_over_cells(*batch[i], some, scored[i].scaled, result.products);
            if (request.with_variances)
                sum_over_cells(*batch[i], scored[i].beyond_fit, some, scored[i].squared, result.variances);
        });
        for (std::size_t i = 0; i < batch.size(); ++i) {
            for (std::size_t column = 0; column < width; ++column) result.squares[column] += scored[i].sums[0][column];
            for (std::size_t gene = 0; gene < scored[i].own_part.size(); ++gene) {
                if (request.own[gene] != 0) result.variances[gene][request.own[gene] - 1] -= scored[i].own_part[gene];
            }
            for (std::size_t row = 0; request.with_variances && row < batch[i]->count; ++row) {
                const std::size_t cell = batch[i]->first + row;
                std::size_t pair = basis_.get_offset(cell) * terms;
                for (double first : basis_.get_values(cell)) {
                    for (double second : basis_.get_values(cell))
                        add_scaled(by_pair[pair++], static_cast<float>(first * second), scored[i].squared[row]);
                }
            }
        }
    });
    if (request.with_variances) add_fitted_squares(by_pair, request.output_genes, result.variances);
    for (Index gene : request.output_genes) {
        scale_row(result.products[gene], inverse_lengths_[gene]);
        if (request.with_variances) scale_row(result.variances[gene], inverse_lengths_[gene] * inverse_lengths_[gene]);
    }
    return result;
}

}  // namespace gclust
