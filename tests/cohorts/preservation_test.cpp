#include "gclust/cohorts/preservation.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "core/vectors.hpp"
#include "gclust/cohorts/differences.hpp"
#include "support/tables.hpp"

namespace gclust::test {
namespace {

/// The first genes in modules of one size, as `make_block_table` draws them.
Partition make_leading_modules(std::size_t modules, std::size_t size, std::size_t genes) {
    Partition partition{std::vector<Index>(genes)};
    for (Index gene = 0; gene < modules * size; ++gene) partition.module[gene] = gene / size + 1;
    return partition;
}

double correlate_vectors(std::vector<double> a, std::vector<double> b) {
    standardise_vector(a);
    standardise_vector(b);
    return compute_dot(a, b);
}

std::vector<double> compute_difference_p_values(const Table& a, const Table& b, const Partition& partition) {
    const Subjects first{make_profiles(a)}, second{make_profiles(b)};
    std::vector<double> p = test_differences(std::array{&first, &second}, partition, {.permutations = 200});
    p.erase(p.begin());
    for (double& value : p) value = std::exp(value);
    return p;
}

TEST(Preservation, HubsAndPatternEqualPlainLoops) {
    // The products go by genes in the small module, and by samples in the large one.
    for (const std::size_t size : {8, 60}) {
        const Table a = make_factor_table({size}, 100, 40, 1), b = make_factor_table({size}, 100, 50, 2);
        const Preservation found =
            measure_preservation(make_profiles(a), make_profiles(b), make_leading_modules(1, size, size + 100))[1];
        std::vector<double> pairs_a, pairs_b, degrees_a(size), degrees_b(size);
        for (std::size_t i = 0; i < size; ++i) {
            for (std::size_t j = 0; j < size; ++j) {
                if (i == j) continue;
                const double sign = found.signs[i] * found.signs[j];
                degrees_a[i] +=
                    pairs_a.emplace_back(sign * compute_reference_correlation(a, found.genes[i], found.genes[j]));
                degrees_b[i] +=
                    pairs_b.emplace_back(sign * compute_reference_correlation(b, found.genes[i], found.genes[j]));
            }
        }
        EXPECT_NEAR(found.pattern_r, correlate_vectors(pairs_a, pairs_b), 1e-3);
        EXPECT_NEAR(found.hubs_r, correlate_vectors(degrees_a, degrees_b), 1e-4);
        EXPECT_TRUE(std::ranges::is_sorted(degrees_a, std::greater()));
    }
}

TEST(Preservation, KeptIsTheShareOfRAtAnySizeAndWithGaps) {
    for (const std::size_t size : {10, 80}) {
        const Profiles reference = make_profiles(make_block_table({size}, 0.6, 1000, 600, 1));
        const auto measure_cohort = [&](const Table& other) {
            return measure_preservation(reference, make_profiles(other), make_leading_modules(1, size, size + 1000))[1];
        };
        const Preservation weakened = measure_cohort(make_block_table({size}, 0.15, 1000, 600, 2));
        EXPECT_NEAR(weakened.kept, 0.25, 0.06);
        EXPECT_EQ(weakened.classification, PreservationClass::weak);
        const Preservation gappy = measure_cohort(add_missing_values(make_block_table({size}, 0.6, 1000, 600, 2), 0.3));
        EXPECT_NEAR(gappy.kept, 1, 0.12);
        EXPECT_EQ(gappy.classification, PreservationClass::preserved);
    }
}

TEST(Preservation, AModuleWhoseSignsAreScrambledIsLost) {
    Table other = make_block_table({40}, 0.6, 400, 60, 2);
    for (std::size_t gene = 0; gene < 40; gene += 2) {
        for (double& value : other.values.get_row(gene)) value = -value;
    }
    const Profiles reference = make_profiles(make_block_table({40}, 0.6, 400, 60, 1));
    EXPECT_EQ(measure_preservation(reference, make_profiles(other), make_leading_modules(1, 40, 440))[1].classification,
              PreservationClass::lost);
}

TEST(Differences, PIsUniformForTightAndLooseModulesInFewSamples) {
    for (const double r : {0.0, 0.6}) {
        const std::vector<std::size_t> sizes(200, 60);
        Table other = make_block_table(sizes, r, 0, 12, 2);
        for (double& value : other.values.values()) value = std::exp(value) + 100;
        const std::vector<double> p = compute_difference_p_values(make_block_table(sizes, r, 0, 10, 1), other,
                                                                  make_leading_modules(200, 60, 12000));
        EXPECT_NEAR(std::ranges::count_if(p, [](double own) { return own <= 0.05; }), 9, 8) << r;
        EXPECT_NEAR(std::ranges::count_if(p, [](double own) { return own <= 0.5; }), 92, 24) << r;
    }
}

TEST(Differences, PIsUniformForASmallCohortBesideALargeOneAlsoWithMissingValues) {
    const std::vector<std::size_t> sizes(400, 10);
    const Table large = make_block_table(sizes, 0.6, 0, 100, 1);
    for (const Table& small :
         {make_block_table(sizes, 0.6, 0, 6, 2), add_missing_values(make_block_table(sizes, 0.6, 0, 15, 3), 0.15)}) {
        const std::vector<double> p = compute_difference_p_values(small, large, make_leading_modules(400, 10, 4000));
        EXPECT_NEAR(std::ranges::count_if(p, [](double own) { return own <= 0.05; }), 20, 12) << small.samples.size();
        EXPECT_NEAR(std::ranges::count_if(p, [](double own) { return own <= 0.5; }), 200, 35) << small.samples.size();
    }
}

TEST(Differences, AWeakerModuleDiffersAndOneWithGapsDoesNot) {
    const std::vector<std::size_t> sizes(20, 20);
    const Table first = make_block_table(sizes, 0.7, 0, 150, 1);
    const Partition partition = make_leading_modules(20, 20, 400);
    EXPECT_LE(std::ranges::max(compute_difference_p_values(first, make_block_table(sizes, 0.3, 0, 150, 2), partition)),
              0.02);
    const std::vector<double> p =
        compute_difference_p_values(first, add_missing_values(make_block_table(sizes, 0.7, 0, 150, 2), 0.2), partition);
    EXPECT_LE(std::ranges::count_if(p, [](double own) { return own <= 0.05; }), 4);
}

}  // namespace
}  // namespace gclust::test
