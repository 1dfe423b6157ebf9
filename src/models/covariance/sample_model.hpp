#pragma once

#include <span>
#include <vector>

#include "models/covariance/decompose.hpp"
#include "models/covariance/gene_rows.hpp"
#include "models/covariance/hyperparameters.hpp"

namespace gclust {

/// Each row's module (0 for none), and the unit factor of module m in row m - 1.
struct FactorModel {
    std::vector<Index> module;
    PaddedFloatMatrix factors;
    /// Whether the modules are known to be no broad structure, so that any whitening along their factors is undone.
    bool is_certain = false;
};

/// The sample covariance of the noise of all genes. The model owns the rows and keeps them whitened by its latest
/// estimate, so that unrelated genes correlate as in `get_degrees_of_freedom()` independent samples.
class SampleModel {
public:
    /// Initialises a diagonal covariance. `max_dimensions` bounds the rank of rows that were derived from rows of known
    /// rank.
    SampleModel(GeneRows rows, const Hyperparameters& hyperparameters, std::size_t max_dimensions = SIZE_MAX);

    const GeneRows& get_rows() const { return rows_; }
    const Hyperparameters& get_hyperparameters() const { return hyperparameters_; }
    /// The degrees of freedom of a whitened gene without gaps.
    double get_degrees_of_freedom() const { return degrees_of_freedom_; }
    /// The directions in which the genes vary at all. Regressing covariates out leaves fewer than there are samples.
    std::size_t count_dimensions() const;
    /// The fraction of the row's values that are not missing.
    float get_observed_fraction(Index row) const;

    /// One step of Tyler's iteration towards the covariance of what the modules leave.
    void update_covariance(const FactorModel& factor_model);
    /// Applies this power of the whitening until the next update: 0 for none, 1 for all.
    void apply_partial_whitening(double power);

    /// Whitened rows, back among the samples as they were at the start.
    PaddedFloatMatrix unwhiten_rows(const PaddedFloatMatrix& rows) const;
    /// What each sample was multiplied by at the start.
    const std::vector<float>& get_sample_scales() const { return scales_; }
    /// Whitened rows less their modules' factors, at unit length.
    PaddedFloatMatrix compute_residuals(const FactorModel& factor_model, std::size_t begin, std::size_t end) const;

private:
    /// A symmetric map of the rows, by what it adds to their coordinates in the basis.
    PaddedFloatMatrix transform_rows(const PaddedFloatMatrix& rows, const PaddedFloatMatrix& addition) const;
    PaddedFloatMatrix project_onto_basis(const PaddedFloatMatrix& rows) const;
    void scale_samples();
    void find_basis();
    double restore_factor_noise(const FactorModel& factor_model, PaddedFloatMatrix& scatter) const;
    void apply_whitening(PaddedFloatMatrix whitening, PaddedFloatMatrix inverse);
    void impute_missing_values(PaddedFloatMatrix& block, std::size_t first, const PaddedFloatMatrix& precision) const;
    double estimate_degrees_of_freedom(const FactorModel& factor_model) const;

    GeneRows rows_;
    Hyperparameters hyperparameters_;
    std::vector<float> scales_;
    Spectrum spectrum_;   // of the covariance, in the basis
    double ceiling_ = 0;  // the variance to which larger ones are whitened
    std::size_t fitted_rows_;
    std::size_t max_dimensions_;
    // The directions that are modelled one by one, in rows, and again in columns. Empty if those are all.
    PaddedFloatMatrix basis_, basis_columns_;
    double remainder_peak_ = 0;              // the largest variance outside the basis, as a multiple of the mean there
    PaddedFloatMatrix whitening_, inverse_;  // in the basis
    bool is_white_ = true;                   // whether those are the identity
    double degrees_of_freedom_;
};

}  // namespace gclust
