#include <algorithm>
#include <cmath>
#include <vector>

#include "core/memory.hpp"
#include "core/parallel.hpp"
#include "linalg/least_squares.hpp"
#include "models/cells/fitted_cells.hpp"

namespace gclust {
namespace {

struct ScoreMoments {
    double count = 0;  // of the non-missing scores
    double mean = 0;
    double deviation = 0;
};

ScoreMoments compute_score_moments(std::span<const double> scores) {
    ScoreMoments moments;
    for (double score : scores) {
        if (std::isnan(score)) continue;
        ++moments.count;
        moments.mean += score;
    }
    moments.mean /= moments.count;
    for (double score : scores) moments.deviation += std::isnan(score) ? 0 : std::pow(score - moments.mean, 2);
    moments.deviation = std::sqrt(moments.deviation / (moments.count - 1));
    return moments;
}

/// Standardises `scores` by `reference`, and divides them by sqrt(count - 1). By their own moments, that gives a unit
/// vector. All become missing if the reference is constant.
void scale_scores(std::span<double> scores, const ScoreMoments& reference) {
    const double length = reference.deviation * std::sqrt(std::max(1.0, compute_score_moments(scores).count - 1));
    for (double& score : scores) score = length > 0 ? (score - reference.mean) / length : missing;
}

/// Removes each group's mean and slopes from every row of `scores`, and keeps the mean over all cells.
void regress_scores(const CellDesign& design, const std::vector<double>& totals, Matrix& scores) {
    if (design.groups.empty() && design.numeric_covariates.empty()) return;
    std::vector<double> means(scores.get_row_count());
    for (std::size_t module = 0; module < means.size(); ++module)
        means[module] = compute_score_moments(scores.get_row(module)).mean;
    auto groups = Partition{design.groups.empty() ? std::vector<Index>(totals.size()) : design.groups}.get_members();
    parallel_for(groups.size(), [&](std::size_t group) {
        std::vector<Index>& cells = groups[group];
        std::erase_if(cells, [&](Index cell) { return totals[cell] == 0; });
        if (cells.empty()) return;
        Eigen::VectorXd column = Eigen::VectorXd::Ones(std::ssize(cells));
        const auto gather_column = [&](std::span<const double> values) {
            std::ranges::transform(cells, column.data(), [&](Index cell) { return values[cell]; });
        };
        OrthonormalBasis basis(column.size(), 1 + std::ssize(design.numeric_covariates));
        basis.add_column(column, column.norm());
        for (const std::vector<double>& covariate : design.numeric_covariates) {
            gather_column(covariate);
            basis.add_column(column, column.norm());
        }
        for (std::size_t module = 0; module < means.size(); ++module) {
            gather_column(scores.get_row(module));
            basis.subtract_projection(column);
            for (Index i = 0; i < cells.size(); ++i) scores(module, cells[i]) = means[module] + column[i];
        }
    });
}

}  // namespace

std::vector<double> CellModel::compute_score_coefficients(std::span<const double> weights) const {
    std::vector<double> coefficients(rows_.size());
    for (Index gene = 0; gene < rows_.size(); ++gene) {
        if (is_usable(gene)) coefficients[gene] = weights[gene] * fitted_->get_count_slope(rows_[gene]);
    }
    return coefficients;
}

Matrix CellModel::sum_count_fractions(const Partition& partition, std::span<const double> coefficients) const {
    const std::size_t module_count = partition.module_count();
    require_memory(8.0 * static_cast<double>(module_count * get_cell_count()), "a score for each module and cell",
                   "keep fewer modules");
    std::vector<Residuals::Term> terms;
    for (Index gene = 0; gene < rows_.size(); ++gene) {
        if (partition.module[gene] != 0 && coefficients[gene] != 0)
            terms.push_back({rows_[gene], partition.module[gene] - 1, coefficients[gene]});
    }
    std::ranges::stable_sort(terms, {}, &Residuals::Term::gene);
    Matrix scores = fitted_->sum_count_fractions(terms, module_count);
    regress_scores(fitted_->get_design(), fitted_->get_store().get_totals(), scores);
    return scores;
}

Matrix CellModel::restore_cell_order(Matrix scores) const {
    parallel_for(scores.get_row_count(), [&](std::size_t module) {
        const auto row = scores.get_row(module);
        std::ranges::copy(scatter_elements<double>({row.begin(), row.end()}, order_, row.size(), missing), row.begin());
    });
    return scores;
}

Matrix CellModel::score_cells(const Partition& partition, std::span<const double> weights) const {
    Matrix scores = sum_count_fractions(partition, compute_score_coefficients(weights));
    parallel_for(scores.get_row_count(), [&](std::size_t module) {
        scale_scores(scores.get_row(module), compute_score_moments(scores.get_row(module)));
    });
    return restore_cell_order(std::move(scores));
}

Matrix CellModel::score_cells(const Partition& partition, std::span<const double> weights,
                              const CellModel& reference) const {
    // A gene that this table lacks is dropped from both scores. One that is only rare here is evidence of absence.
    std::vector<double> coefficients = reference.compute_score_coefficients(weights);
    for (Index gene = 0; gene < rows_.size(); ++gene) {
        if (rows_[gene] >= fitted_->get_store().get_gene_count()) coefficients[gene] = 0;
    }
    const Matrix reference_scores = reference.sum_count_fractions(partition, coefficients);
    Matrix scores = sum_count_fractions(partition, coefficients);
    parallel_for(scores.get_row_count(), [&](std::size_t module) {
        scale_scores(scores.get_row(module), compute_score_moments(reference_scores.get_row(module)));
    });
    return restore_cell_order(std::move(scores));
}

Matrix CellModel::get_cell_statistics() const {
    const CellStore& store = fitted_->get_store();
    Matrix statistics(2, store.get_cell_count(), missing);
    for (std::size_t cell = 0; cell < store.get_cell_count(); ++cell) {
        if (store.get_totals()[cell] == 0) continue;
        statistics(0, cell) = std::log(store.get_totals()[cell]);
        statistics(1, cell) = store.get_detected_gene_counts()[cell];
    }
    return restore_cell_order(std::move(statistics));
}

}  // namespace gclust
