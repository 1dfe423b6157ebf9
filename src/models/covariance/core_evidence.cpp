#include "models/covariance/core_evidence.hpp"

#include <algorithm>
#include <cmath>

#include "models/covariance/likelihood.hpp"

namespace gclust {

Core rank_by_loading(std::span<const Index> genes, std::span<const float> loadings) {
    std::vector<Index> order = make_index_range(genes.size());
    std::ranges::stable_sort(order, std::greater(), [&](Index i) { return std::abs(loadings[i]); });
    order.resize(std::min(order.size(), max_tested_genes));
    Core core;
    for (Index i : order) {
        core.genes.push_back(genes[i]);
        core.signs.push_back(loadings[i] < 0 ? -1 : 1);
    }
    return core;
}

Core find_best_prefix(Core core, const PaddedFloatMatrix& rows, std::span<const float> observed_fractions,
                      const NullModel& null_model) {
    PaddedFloatMatrix sum(1, rows.get_width());
    double observed = 0, opposed = 0;
    std::size_t best_size = 0;
    for (std::size_t i = 0; i < core.genes.size(); ++i) {
        add_scaled(sum[0], core.signs[i], rows[i]);
        opposed += core.signs[i] < 0 ? 1 : 0;
        observed += observed_fractions[i];
        if (i + 1 < min_core_size) continue;
        const auto size = static_cast<double>(i + 1);
        const double mean_r = null_model.max_correlation * compute_mean_correlation(size, dot(sum[0], sum[0]));
        const double log_factor =
            compute_shared_information(size, mean_r, (null_model.degrees_of_freedom - 1) * observed / size) -
            compute_selection_penalty(size, opposed, null_model.candidate_count, null_model.degrees_of_freedom);
        if (log_factor <= core.log_factor) continue;
        core.log_factor = log_factor;
        best_size = i + 1;
    }
    core.genes.resize(best_size);
    return core;
}

}  // namespace gclust
