#include "gclust/models/covariance/significance_test.hpp"

#include <gmock/gmock.h>

#include <cmath>

#include "core/random.hpp"
#include "correlation/neighbours.hpp"
#include "gclust/simulate/nuisance.hpp"
#include "support/tables.hpp"

namespace gclust::test {
namespace {

/// Whether any gene's nearest neighbours, the most coherent sets that a search could pick, beat chance.
bool has_significant_module(const Table& table, Method method = Method::pearson) {
    const auto source = correlation_source(table, method);
    const SignificanceTest test(*source->get_profiles());
    const Neighbours neighbours = find_neighbours(*source, source->get_usable_genes(), {15});
    for (Index gene = 0; gene < neighbours.size(); ++gene) {
        std::vector<Index> set{gene};
        for (const Neighbour& neighbour : neighbours[gene]) set.push_back(neighbour.gene);
        if (is_significant(test.test_gene_set(gather_elements(source->get_usable_genes(), set)).evidence)) return true;
    }
    return false;
}

Table add_nuisance(Table table, Nuisance nuisance) {
    add_nuisance(table.values, nuisance, 7);
    return table;
}

TEST(SignificanceTest, FindsNothingInNoiseOfAnyShape) {
    int found = 0;
    for (std::size_t samples : {3, 4, 6, 12, 60}) {
        for (std::uint64_t seed = 0; seed < 5; ++seed) {
            Table table = make_noise_table(300, samples, seed);
            for (double& value : table.values.values()) {
                if (seed == 1) value = std::exp(3 * value);
                if (seed == 2) value = value > 1 ? 1 : 0;
                if (seed == 4) value += value > 0 ? 10 : 0;
            }
            found += has_significant_module(seed == 3 ? add_missing_values(table, 0.2) : table) ? 1 : 0;
        }
    }
    EXPECT_LE(found, 1);
    EXPECT_TRUE(has_significant_module(make_block_table({9}, 0.7, 291, 30)));
}

TEST(SignificanceTest, FindsNothingInRelatedSamplesWithGapsOrZeros) {
    for (Nuisance nuisance :
         {Nuisance::paired, Nuisance::uneven, Nuisance::replicates, Nuisance::time, Nuisance::batches}) {
        SCOPED_TRACE(static_cast<int>(nuisance));
        Table table = add_nuisance(make_noise_table(400, 36), nuisance);
        EXPECT_FALSE(has_significant_module(table));
        EXPECT_FALSE(has_significant_module(table, Method::bicor));
        EXPECT_FALSE(has_significant_module(add_missing_values(table, 0.1), Method::spearman));
        for (double& value : table.values.values()) value = std::max(0.0, value - 0.5);
        EXPECT_FALSE(has_significant_module(table));
        EXPECT_FALSE(has_significant_module(add_nuisance(make_noise_table(100, 300), nuisance)));
        EXPECT_TRUE(has_significant_module(add_nuisance(make_block_table({12}, 0.8, 388, 60), nuisance)));
    }
}

TEST(SignificanceTest, TakesTwoBatchesForNoModuleHoweverFarApart) {
    for (double shift : {1, 10}) {
        Table table = make_noise_table(600, 30);
        Random random(1);
        for (std::size_t gene = 0; gene < 600; ++gene) {
            const double own = shift * random.draw_normal();
            for (double& value : table.values.get_row(gene).first(15)) value += own;
        }
        EXPECT_FALSE(has_significant_module(table)) << shift;
    }
}

TEST(SignificanceTest, AGivenSetMustBeatRandomSets) {
    const Profiles profiles = make_profiles(make_block_table(std::vector<std::size_t>(6, 60), 0.7, 40, 80));
    const SignificanceTest test(profiles);
    EXPECT_GT(test.test_gene_set(make_index_range(60)).evidence, 50);
    std::vector<Index> genes = make_index_range(400);
    int passed = 0, objections = 0;
    for (std::uint64_t seed = 0; seed < 40; ++seed) {
        Random(seed).shuffle(genes);
        const SignificanceResult verdict = test.test_gene_set(std::span(genes).first(60));
        passed += is_significant(verdict.evidence) ? 1 : 0;
        objections += verdict.rejection_reason == RejectionReason::like_random_sets ? 1 : 0;
    }
    EXPECT_LE(passed, 2);
    EXPECT_GT(objections, 20);
}

TEST(SignificanceTest, TwinsAndOneOrTwoSamplesAreNoModule) {
    Table table = make_noise_table(300, 30);
    for (std::size_t sample = 0; sample < 30; ++sample)
        table.values(1, sample) = table.values(0, sample) + 0.05 * table.values(1, sample);
    for (std::size_t gene = 100; gene < 200; ++gene) table.values(gene, 3) = table.values(gene, 9) = 30;
    const Profiles profiles = make_profiles(table);
    const SignificanceTest test(profiles);
    EXPECT_FALSE(is_significant(test.test_gene_set(make_index_range(5)).evidence));
    const std::vector<Index> genes = make_index_range(200);
    const SignificanceResult spiked = test.test_gene_set(std::span(genes).last(100));
    EXPECT_FALSE(is_significant(spiked.evidence));
    EXPECT_EQ(spiked.rejection_reason, RejectionReason::few_samples);
}

TEST(SignificanceTest, CountsTheEffectiveSamples) {
    const auto summarise_samples = [](Nuisance nuisance) {
        const Profiles profiles = make_profiles(add_nuisance(make_block_table({30, 20}, 0.6, 1000, 60), nuisance));
        return SignificanceTest(profiles).get_sample_summary();
    };
    EXPECT_NEAR(summarise_samples(Nuisance::none).effective, 60, 4);
    EXPECT_NEAR(summarise_samples(Nuisance::paired).effective, 31, 3);
    EXPECT_NEAR(summarise_samples(Nuisance::paired).independent, 30, 3);
    // (sum of the variances)^2 / sum of their squares
    EXPECT_NEAR(summarise_samples(Nuisance::uneven).effective, 300.0 * 300 / (30 * 82), 3);
    EXPECT_EQ(summarise_samples(Nuisance::replicates).replicated, 60U);
    EXPECT_EQ(summarise_samples(Nuisance::batches).replicated, 0U);
}

}  // namespace
}  // namespace gclust::test
