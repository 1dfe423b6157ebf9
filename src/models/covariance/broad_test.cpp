#include "models/covariance/broad_test.hpp"

#include <algorithm>
#include <boost/math/special_functions/beta.hpp>
#include <cmath>
#include <functional>
#include <numbers>
#include <numeric>
#include <utility>

#include "core/parallel.hpp"
#include "core/vectors.hpp"
#include "models/covariance/core_evidence.hpp"
#include "models/covariance/likelihood.hpp"
#include "models/covariance/near_duplicates.hpp"
#include "models/covariance/outlier_samples.hpp"
#include "stats/ranks.hpp"

namespace gclust {
namespace {

/// The number of genes whose median follower count stands for a typical gene.
constexpr std::size_t typical_gene_count = 64;

/// The |r| that an unrelated gene exceeds with probability `p`, with any fixed factor.
double compute_critical_correlation(double p, double degrees_of_freedom) {
    return std::sqrt(boost::math::ibetac_inv(0.5, std::max(0.5, (degrees_of_freedom - 1) / 2), p));
}

/// `factor` with every other sign flipped, in order of magnitude. It weights each sample as much, so among independent
/// samples of any spreads it has as many followers.
PaddedFloatMatrix scramble_signs(std::span<const float> factor, std::size_t width) {
    std::vector<Index> order = make_index_range(width);
    std::ranges::stable_sort(order, std::greater(), [&](Index i) { return std::abs(factor[i]); });
    PaddedFloatMatrix scrambled(1, width);
    const auto values = scrambled[0].first(width);
    for (std::size_t rank = 0; rank < width; ++rank)
        values[order[rank]] = (rank % 2 == 0 ? 1 : -1) * factor[order[rank]];
    const float mean = std::accumulate(values.begin(), values.end(), 0.0F) / static_cast<float>(width);
    for (float& value : values) value -= mean;
    normalise(scrambled[0]);
    return scrambled;
}

std::vector<float> correlate_each_row(const PaddedFloatMatrix& rows, std::span<const float> factor) {
    std::vector<float> r(rows.size());
    for (std::size_t row = 0; row < r.size(); ++row) r[row] = dot(rows[row], factor);
    return r;
}

}  // namespace

BroadTest::BroadTest(const Profiles& profiles, const SampleModel& model, std::vector<float> sample_scales,
                     const Hyperparameters& hyperparameters)
    : profiles_(profiles),
      model_(model),
      sample_scales_(std::move(sample_scales)),
      hyperparameters_(hyperparameters),
      row_of_(scatter_elements<Index>(make_index_range(get_genes().size()), get_genes(), profiles.get_gene_count(), 0)),
      background_(read_scaled_rows(std::span(get_genes()).first(std::min(get_genes().size(), max_background_genes)))),
      follower_correlation_(static_cast<float>(
          compute_critical_correlation(hyperparameters.max_null_follower_fraction,
                                       std::min(get_degrees_of_freedom(), hyperparameters.null_subject_count - 1)))),
      null_follower_fraction_(estimate_null_follower_fraction()) {}

PaddedFloatMatrix BroadTest::read_scaled_rows(std::span<const Index> genes, float extra_tolerance) const {
    PaddedFloatMatrix rows = read_rows(profiles_, genes, model_.get_rows().columns);
    const std::vector<float> scales = relax_sample_scales(extra_tolerance);
    scale_columns(rows, scales);
    // A gene's mean has the noise of the noisiest samples, which the others would share. This centres by the weighted
    // mean.
    PaddedFloatMatrix constant(1, rows.get_width());
    std::ranges::copy(scales, constant[0].begin());
    normalise(constant[0]);
    parallel_for_chunks(rows.size(), rows_per_block, [&](std::size_t begin, std::size_t end) {
        for (std::size_t row = begin; row < end; ++row) project_out_factor(constant[0], rows[row]);
    });
    return rows;
}

std::vector<float> BroadTest::relax_sample_scales(float extra_tolerance) const {
    std::vector<float> scales = sample_scales_;
    for (float& scale : scales) scale /= std::clamp(scale, 1 / extra_tolerance, extra_tolerance);
    return scales;
}

Profiles BroadTest::make_scaled_profiles(float extra_tolerance) const {
    const std::vector<Index>& columns = model_.get_rows().columns;
    const std::vector<float> scales =
        scatter_elements(relax_sample_scales(extra_tolerance), columns, columns.size(), 1.0F);
    Profiles scaled = profiles_;
    if (std::ranges::all_of(scales, [](float scale) { return scale == 1; })) return scaled;
    const auto read_block = [vectors = profiles_.get_vectors(), scales](std::span<const Index> genes,
                                                                        std::span<double> block) {
        for (std::size_t i = 0; i < genes.size(); ++i) {
            const auto values = block.subspan(i * scales.size(), scales.size());
            vectors.read(genes[i], values);
            std::ranges::transform(values, scales, values.begin(), std::multiplies());
            normalise_vector(values);
        }
    };
    scaled.replace_vectors({profiles_.get_gene_count(), scales.size(), read_block});
    return scaled;
}

FirstComponent BroadTest::compute_component(std::span<const Index> genes) const {
    std::vector<Index> sorted(genes.begin(), genes.end());
    std::ranges::sort(sorted, {}, [&](Index gene) { return row_of_[gene]; });
    return compute_first_component(read_scaled_rows(sorted), make_index_range(sorted.size()));
}

std::vector<double> BroadTest::correlate_with_factor(std::span<const Index> genes,
                                                     std::span<const Index> others) const {
    const PaddedFloatMatrix factor = compute_component(genes).factor;
    const std::vector<float> r = correlate_each_row(read_scaled_rows(others), factor[0]);
    return {r.begin(), r.end()};
}

std::size_t BroadTest::count_followers(std::span<const float> r) const {
    return std::ranges::count_if(r, [&](float own) { return std::abs(own) >= follower_correlation_; });
}

/// Among replicates of independent subjects every direction has as many followers as a typical gene.
double BroadTest::estimate_null_follower_fraction() const {
    const std::size_t gene_count = background_.size();
    const PaddedFloatMatrix r = multiply_matrices(background_.slice_rows(0, std::min(gene_count, typical_gene_count)),
                                                  background_.make_transpose());
    std::vector<double> fractions;
    fractions.reserve(r.size());
    for (std::size_t row = 0; row < r.size(); ++row)
        fractions.push_back((static_cast<double>(count_followers(r[row])) - 1) / static_cast<double>(gene_count - 1));
    return std::clamp(hyperparameters_.min_follower_ratio * compute_median(fractions),
                      hyperparameters_.min_null_follower_fraction, hyperparameters_.max_null_follower_fraction);
}

SignificanceResult BroadTest::test_factor(std::span<const float> factor) const {
    const std::vector<float> r = correlate_each_row(background_, factor);
    const auto gene_count = static_cast<double>(r.size()), follower_count = static_cast<double>(count_followers(r));
    const auto scrambled_count = static_cast<double>(
        count_followers(correlate_each_row(background_, scramble_signs(factor, background_.get_width())[0])));
    const double null_fraction =
        std::clamp(hyperparameters_.min_follower_ratio * scrambled_count / gene_count, null_follower_fraction_, 1.0);
    if (follower_count < min_core_size || boost::math::ibeta(follower_count, gene_count - follower_count + 1,
                                                             null_fraction) > hyperparameters_.max_follower_p)
        return {.evidence = 0, .is_broad = true};

    // The core's genes are rows of the background here.
    Core core = rank_by_loading(make_index_range(r.size()), r);
    core = core.select_members(
        find_distinct_rows(background_.gather_rows(core.genes), get_degrees_of_freedom(), hyperparameters_));
    const PaddedFloatMatrix rows = background_.gather_rows(core.genes);
    std::vector<float> observed_fractions;
    observed_fractions.reserve(core.genes.size());
    for (Index row : core.genes) observed_fractions.push_back(model_.get_observed_fraction(row));
    core = find_best_prefix(std::move(core), rows, observed_fractions, {get_degrees_of_freedom(), gene_count});
    const double evidence = core.log_factor / std::numbers::ln10;
    if (!core.genes.empty() && is_outlier_driven(rows.slice_rows(0, core.genes.size()), core.signs, gene_count, model_))
        return {std::fmin(evidence, 0), RejectionReason::few_samples, true};
    return {.evidence = evidence, .is_broad = true};
}

SignificanceResult BroadTest::test_gene_set(std::span<const Index> genes) const {
    if (genes.size() < min_core_size) return {.is_broad = true};
    const FirstComponent component = compute_component(genes);
    if (static_cast<double>(count_followers(component.loadings)) <
        hyperparameters_.min_following_members * static_cast<double>(genes.size()))
        return {.evidence = 0, .is_broad = true};
    return test_factor(component.factor[0]);
}

}  // namespace gclust
