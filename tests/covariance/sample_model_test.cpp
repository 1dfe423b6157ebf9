#include "models/covariance/sample_model.hpp"

#include <gmock/gmock.h>

#include <cmath>

#include "gclust/simulate/nuisance.hpp"
#include "models/covariance/fit_to_table.hpp"
#include "support/tables.hpp"

namespace gclust::test {
namespace {

constexpr std::size_t model_sample_count = 30;

GeneRows draw_null_rows(Nuisance nuisance) {
    Table table = make_noise_table(2000, model_sample_count);
    add_nuisance(table.values, nuisance, 1);
    return make_gene_rows(make_profiles(table));
}

TEST(SampleModel, WhitenedGenesCorrelateAsInIndependentSamples) {
    for (const Nuisance nuisance : {Nuisance::none, Nuisance::time, Nuisance::batches, Nuisance::uneven}) {
        SampleModel model(draw_null_rows(nuisance), {});
        fit_to_table(model);
        // In n independent samples the mean r^2 is 1 / (n - 1).
        const double degrees_of_freedom = 1 / compute_mean_squared_r(model.get_rows().values.slice_rows(0, 400));
        EXPECT_NEAR(degrees_of_freedom, model_sample_count - 1, 2) << static_cast<int>(nuisance);
        EXPECT_NEAR(model.get_degrees_of_freedom(), degrees_of_freedom, 1) << static_cast<int>(nuisance);
    }
}

TEST(SampleModel, ResidualsOfPairsHaveHalfTheDimensions) {
    SampleModel model(draw_null_rows(Nuisance::paired), {});
    fit_to_table(model);
    EXPECT_EQ(model.count_dimensions(), model_sample_count / 2);
}

TEST(SampleModel, UnwhiteningRestoresEachRowsDirection) {
    SampleModel model(draw_null_rows(Nuisance::time), {});
    const PaddedFloatMatrix before = model.get_rows().values.gather_rows(make_index_range(50));
    fit_to_table(model);
    PaddedFloatMatrix restored = model.unwhiten_rows(model.get_rows().values.slice_rows(0, before.size()));
    for (std::size_t row = 0; row < before.size(); ++row) {
        EXPECT_LT(dot(model.get_rows().values[row], before[row]), 0.99);
        normalise(restored[row]);
        EXPECT_NEAR(dot(restored[row], before[row]), 1, 1e-4);
    }
}

TEST(SampleModel, ALargeModuleStaysOutOfTheCovariance) {
    SampleModel model(make_gene_rows(make_profiles(make_block_table({300}, 0.6, 700, 40))), {});
    const TableFit fit = fit_to_table(model);
    EXPECT_EQ(fit.factors.size(), 1U);
    std::vector<Index> members = make_index_range(1000);
    std::erase_if(members, [&](Index row) { return model.get_rows().genes[row] >= 300; });
    EXPECT_GT(std::sqrt(compute_mean_squared_r(model.get_rows().values.gather_rows(members))), 0.45);
}

}  // namespace
}  // namespace gclust::test
