#pragma once

#include "models/covariance/sample_model.hpp"

namespace gclust {

/// The models of one or more cohorts with the same genes. Each cohort is whitened by its own covariance. A gene's row
/// is then its rows in all cohorts end to end, each weighted by its degrees of freedom.
class JointModel {
public:
    /// Fits each cohort's model to its table alone, for the genes that all have.
    JointModel(std::span<const Profiles* const> cohorts, const Hyperparameters& hyperparameters);

    std::span<const SampleModel> get_cohorts() const { return cohorts_; }

    // These are as in `SampleModel`, over the samples of all cohorts.
    const GeneRows& get_rows() const { return cohorts_.size() == 1 ? cohorts_.front().get_rows() : joined_; }
    double get_degrees_of_freedom() const { return degrees_of_freedom_; }
    float get_observed_fraction(Index row) const;
    void update_covariance(const FactorModel& explained);
    void apply_partial_whitening(double power);

private:
    void join_rows();

    std::vector<SampleModel> cohorts_;
    GeneRows joined_;  // one cohort needs no copy
    double degrees_of_freedom_ = 0;
};

/// Fills each row of `joined` with the unit rows of `parts` end to end, weighted by their `degrees_of_freedom`.
void concatenate_rows(std::span<const PaddedFloatMatrix> parts, std::span<const double> degrees_of_freedom,
                      PaddedFloatMatrix& joined);

}  // namespace gclust
