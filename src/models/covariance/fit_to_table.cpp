#include "models/covariance/fit_to_table.hpp"

#include <algorithm>
#include <cmath>

#include "core/disjoint_sets.hpp"
#include "core/parallel.hpp"
#include "gclust/core/partition.hpp"
#include "models/covariance/likelihood.hpp"

namespace gclust {
namespace {

/// Assigns each row to the factor of its highest |loading|. An existing module is split by factor and sign.
std::vector<Index> partition_by_dominant_factors(const SampleModel& model, const FactorModel& so_far,
                                                 std::span<const DominantFactor> found, std::vector<float>& signs) {
    PaddedFloatMatrix factors = PaddedFloatMatrix::make_uninitialised(found.size(), so_far.factors.get_width());
    for (std::size_t i = 0; i < found.size(); ++i) std::ranges::copy(found[i].measure[0], factors[i].begin());
    const PaddedFloatMatrix measures = factors.make_transpose();
    const auto choices = static_cast<Index>(found.size() + 1);
    std::vector<Index> labels(signs.size());
    parallel_for_chunks(labels.size(), rows_per_block, [&](std::size_t begin, std::size_t end) {
        const PaddedFloatMatrix loadings = multiply_matrices(model.compute_residuals(so_far, begin, end), measures);
        for (std::size_t row = begin; row < end; ++row) {
            float best = 0;
            Index followed = 0;
            for (Index factor = 1; factor < choices; ++factor) {
                const float loading = loadings[row - begin][factor - 1];
                if (std::abs(loading) < std::max(std::abs(best), found[factor - 1].threshold)) continue;
                best = loading;
                followed = factor;
            }
            const Index before = so_far.module[row];
            if (before == 0) signs[row] = best < 0 ? -1 : 1;
            labels[row] = 2 * (before * choices + followed) + (best * signs[row] < 0 ? 1 : 0);
        }
    });
    auto groups = group_by_label(labels, min_core_size);
    std::erase_if(groups, [&](const std::vector<Index>& group) { return labels[group.front()] == 0; });
    return make_partition_from_groups(groups, labels.size()).module;
}

PaddedFloatMatrix sum_members(const PaddedFloatMatrix& rows, std::span<const Index> module,
                              std::span<const float> signs) {
    PaddedFloatMatrix sums(std::ranges::max(module), rows.get_width());
    for (std::size_t row = 0; row < rows.size(); ++row) {
        if (module[row] != 0) add_scaled(sums[module[row] - 1], signs[row], rows[row]);
    }
    for (std::size_t i = 0; i < sums.size(); ++i) normalise(sums[i]);
    return sums;
}

/// Whether a factor is the samples' level: nearly all rows follow it, and several modules lie under it. Without those
/// it is the table's one module, and with one or two it may be only their blend.
bool is_sample_level_factor(const DominantFactor& factor, const PaddedFloatMatrix& rows, const SampleModel& model) {
    const Hyperparameters& hyperparameters = model.get_hyperparameters();
    PaddedFloatMatrix rest = rows.gather_rows(make_index_range(rows.size())), sum(1, rows.get_width());
    double followers = 0;
    for (std::size_t row = 0; row < rest.size(); ++row) {
        const float loading = dot(rest[row], factor.measure[0]);
        followers += std::abs(loading) >= factor.threshold ? 1 : 0;
        add_scaled(sum[0], loading, rest[row]);
    }
    if (followers < hyperparameters.min_level_fraction * static_cast<double>(rest.size())) return false;
    normalise(sum[0]);
    for (std::size_t row = 0; row < rest.size(); ++row) project_out_factor(sum[0], rest[row]);
    const PaddedFloatMatrix r = multiply_matrices(rest, rest.make_transpose());
    const double min_correlation = std::tanh(hyperparameters.level_link_z / std::sqrt(model.get_degrees_of_freedom()));
    DisjointSets linked(rest.size());
    for (Index a = 0; a < r.size(); ++a) {
        for (Index b = 0; b < a; ++b) {
            if (std::abs(r[a][b]) > min_correlation) linked.merge_sets(a, b);
        }
    }
    return static_cast<double>(group_by_label(linked.find_roots(), min_core_size).size()) >=
           hyperparameters.min_level_modules;
}

}  // namespace

TableFit fit_to_table(SampleModel& model, const TableFit* confirming) {
    const PaddedFloatMatrix& rows = model.get_rows().values;
    TableFit fit{{}, {std::vector<Index>(rows.size()), {}, true}};
    FactorModel& dominant = fit.dominant;
    std::vector<float> signs(rows.size(), 1);
    const auto refit_model = [&] {
        for (int step = 0; step < 2; ++step) {
            dominant.factors = sum_members(rows, dominant.module, signs);
            model.update_covariance(dominant);
        }
        dominant.factors = sum_members(rows, dominant.module, signs);
    };
    refit_model();
    // A factor that loads on most genes may be a mixture of modules, which a second pass over its residuals splits.
    const auto has_majority = [&] {
        const auto members = Partition{dominant.module}.get_members();
        return std::ranges::any_of(std::span(members).subspan(1),
                                   [&](const auto& own) { return 2 * own.size() > rows.size(); });
    };
    for (int pass = 0; pass == 0 || (pass == 1 && has_majority()); ++pass) {
        const PaddedFloatMatrix rest =
            model.compute_residuals(dominant, 0, std::min(rows.size(), dominant_search_row_count));
        std::vector<DominantFactor> found = find_dominant_factors(rest, model);
        std::erase_if(found, [&](const DominantFactor& factor) {
            const auto is_confirming = [&](const DominantFactor& other) {
                return std::abs(dot(factor.direction[0], other.direction[0])) >
                       model.get_hyperparameters().min_confirming_correlation;
            };
            return confirming == nullptr ? is_sample_level_factor(factor, rest, model)
                                         : std::ranges::none_of(confirming->factors, is_confirming);
        });
        if (found.empty()) break;
        fit.factors.insert(fit.factors.end(), found.begin(), found.end());
        dominant.module = partition_by_dominant_factors(model, dominant, found, signs);
        refit_model();
    }
    return fit;
}

}  // namespace gclust
