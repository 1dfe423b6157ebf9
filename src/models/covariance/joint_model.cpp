#include "models/covariance/joint_model.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/parallel.hpp"
#include "models/covariance/fit_to_table.hpp"

namespace gclust {
namespace {

/// Some columns of each factor, at unit length.
PaddedFloatMatrix slice_factors(const PaddedFloatMatrix& factors, std::size_t first, std::size_t width) {
    if (width == factors.get_width()) return factors;
    PaddedFloatMatrix part(factors.size(), width);
    for (std::size_t i = 0; i < factors.size(); ++i) {
        std::ranges::copy(factors[i].subspan(first, width), part[i].begin());
        normalise(part[i]);
    }
    return part;
}

}  // namespace

JointModel::JointModel(std::span<const Profiles* const> cohorts, const Hyperparameters& hyperparameters) {
    std::size_t width = 0;
    for (GeneRows& rows : make_shared_rows(cohorts)) {
        width += rows.values.get_width();
        fit_to_table(cohorts_.emplace_back(std::move(rows), hyperparameters));
    }
    const std::vector<Index>& genes = cohorts_.front().get_rows().genes;
    if (cohorts_.size() > 1) joined_ = {PaddedFloatMatrix(genes.size(), width), genes, {}, {}};
    join_rows();
}

float JointModel::get_observed_fraction(Index row) const {
    float seen = 0;
    for (const SampleModel& cohort : cohorts_)
        seen += cohort.get_observed_fraction(row) *
                static_cast<float>(cohort.get_degrees_of_freedom() / degrees_of_freedom_);
    return seen;
}

void JointModel::update_covariance(const FactorModel& explained) {
    std::size_t first = 0;
    for (SampleModel& cohort : cohorts_) {
        const std::size_t width = cohort.get_rows().values.get_width();
        cohort.update_covariance(
            {explained.module, slice_factors(explained.factors, first, width), explained.is_certain});
        first += width;
    }
    join_rows();
}

void JointModel::apply_partial_whitening(double power) {
    for (SampleModel& cohort : cohorts_) cohort.apply_partial_whitening(power);
    join_rows();
}

void JointModel::join_rows() {
    std::vector<PaddedFloatMatrix> parts;
    std::vector<double> part_degrees_of_freedom;
    degrees_of_freedom_ = 0;
    for (const SampleModel& cohort : cohorts_) {
        parts.push_back(cohort.get_rows().values);
        degrees_of_freedom_ += part_degrees_of_freedom.emplace_back(cohort.get_degrees_of_freedom());
    }
    concatenate_rows(parts, part_degrees_of_freedom, joined_.values);
}

void concatenate_rows(std::span<const PaddedFloatMatrix> parts, std::span<const double> degrees_of_freedom,
                      PaddedFloatMatrix& joined) {
    const double total = std::accumulate(degrees_of_freedom.begin(), degrees_of_freedom.end(), 0.0);
    parallel_for_chunks(joined.size(), rows_per_block, [&](std::size_t begin, std::size_t end) {
        for (std::size_t row = begin; row < end; ++row) {
            auto next = joined[row].begin();
            for (std::size_t part = 0; part < parts.size(); ++part) {
                const auto weight = static_cast<float>(std::sqrt(degrees_of_freedom[part] / total));
                for (float value : parts[part][row].first(parts[part].get_width())) *next++ = weight * value;
            }
        }
    });
}

}  // namespace gclust
