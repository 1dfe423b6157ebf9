#include "clustering/mixture/scaled_rows.hpp"

#include <algorithm>
#include <cmath>

#include "core/parallel.hpp"
#include "models/covariance/broad_test.hpp"
#include "models/covariance/gene_rows.hpp"
#include "models/covariance/joint_model.hpp"
#include "models/covariance/likelihood.hpp"
#include "models/covariance/loadings.hpp"

namespace gclust {

float ScaledRows::compute_threshold(Index row, double min_correlation, double min_z) const {
    const double fraction = observed_fractions[row] * required_fraction;
    const double r = std::max(min_correlation, compute_correlation_at_z(min_z, degrees_of_freedom * fraction));
    return static_cast<float>(r * std::sqrt(fraction));
}

PaddedFloatMatrix ScaledRows::compute_factors(const std::vector<GeneAssignment>& assignments) const {
    const auto members = make_assignment_partition(assignments).get_members();
    PaddedFloatMatrix factors(members.size() - 1, values.get_width());
    parallel_for(factors.size(), [&](std::size_t index) {
        const std::vector<Index>& rows = members[index + 1];
        const FirstComponent component = compute_first_component(values, rows);
        float agreement = 0;
        for (std::size_t i = 0; i < rows.size(); ++i) agreement += component.loadings[i] * assignments[rows[i]].r;
        add_scaled(factors[index], agreement < 0 ? -1 : 1, component.factor[0]);
    });
    return factors;
}

ScaledRows read_scaled_rows(std::span<const Profiles* const> cohorts, std::span<const SignificanceTest> tests,
                            std::size_t min_cohorts, const Hyperparameters& hyperparameters) {
    ScaledRows rows;
    rows.genes = filter_usable_genes(tests.front().get_broad_test().get_genes(), cohorts);
    rows.required_fraction = static_cast<double>(min_cohorts) / static_cast<double>(cohorts.size());
    std::vector<PaddedFloatMatrix> parts;
    std::vector<double> part_degrees_of_freedom;
    std::size_t width = 0;
    for (const SignificanceTest& test : tests) {
        width += parts
                     .emplace_back(test.get_broad_test().read_scaled_rows(
                         rows.genes, static_cast<float>(hyperparameters.extra_scale_tolerance)))
                     .get_width();
        rows.degrees_of_freedom += part_degrees_of_freedom.emplace_back(test.get_broad_test().get_degrees_of_freedom());
    }
    rows.values = parts.size() == 1 ? parts.front() : PaddedFloatMatrix(rows.genes.size(), width);
    if (parts.size() > 1) concatenate_rows(parts, part_degrees_of_freedom, rows.values);
    for (Index gene : rows.genes) {
        std::size_t observed_count = width;
        for (const Profiles* cohort : cohorts) observed_count -= cohort->gaps[gene].size();
        rows.observed_fractions.push_back(static_cast<float>(observed_count) / static_cast<float>(width));
    }
    return rows;
}

}  // namespace gclust
