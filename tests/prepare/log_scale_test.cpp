#include "prepare/log_scale.hpp"

#include <gmock/gmock.h>

#include <cmath>
#include <ranges>

#include "gclust/core/error.hpp"
#include "prepare/classify_values.hpp"
#include "prepare/draw_measurements.hpp"
#include "prepare/sample_levels.hpp"

namespace gclust::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

double get_true_level(std::size_t sample) { return static_cast<double>(sample % 3) - 1; }

/// Normal values as intensities around a million, in samples whose log2 loading is `spread` times -1, 0 and 1.
Table make_intensities(Table table, double spread) {
    for (std::size_t gene = 0; gene < table.genes.size(); ++gene) {
        for (std::size_t sample = 0; sample < table.samples.size(); ++sample) {
            double& value = table.values(gene, sample);
            value = std::exp2(16.0 + static_cast<double>(gene % 9) + value / 2 + spread * get_true_level(sample));
        }
    }
    return table;
}

Table take_logs(const Table& table, double pseudocount = 0) {
    return map_values(table, [&](double x) { return std::log2(x + pseudocount); });
}

Values classify_mapped(const Table& table, const std::function<double(double)>& transform) {
    return classify_values(survey_values(map_values(table, transform)), table.samples.size());
}

SampleLevels estimate_levels(const Table& table) { return estimate_sample_levels(table, survey_values(table)); }

LogScale scale_automatically(const Table& table) { return to_log_scale(table, Values::automatic); }

void expect_same_scale(const LogScale& actual, const LogScale& expected, double tolerance) {
    const Matrix a = to_matrix(actual.table.values), b = to_matrix(expected.table.values);
    std::size_t mismatch_count = 0;
    for (const auto [x, y] : std::views::zip(a.values(), b.values()))
        mismatch_count += std::isnan(x) != std::isnan(y) || std::abs(x - y) > tolerance ? 1 : 0;
    EXPECT_EQ(mismatch_count, 0);
    EXPECT_EQ(actual.hardly_expressed, expected.hardly_expressed);
}

/// Makes the first 20 genes missing outside `samples`.
Table restrict_to_samples(Table table, const std::vector<std::size_t>& samples) {
    for (std::size_t gene = 0; gene < 20; ++gene) {
        for (std::size_t sample = 0; sample < table.samples.size(); ++sample) {
            if (!std::ranges::contains(samples, sample)) table.values(gene, sample) = missing;
        }
    }
    return table;
}

TEST(ClassifyValues, RecognisesAmountsInAnyUnit) {
    const Table amounts = make_intensities(make_noise_table(200, 24), 1);
    for (const double unit : {1e-3, 1.0, 1e5, 1e6, 1e7, 1e12})
        EXPECT_EQ(classify_mapped(amounts, [&](double x) { return x / unit; }), Values::intensities) << unit;
    EXPECT_EQ(classify_mapped(amounts, [](double x) { return x - 1e5; }), Values::intensities);
    EXPECT_EQ(classify_mapped(amounts, [](double x) { return std::floor(x); }), Values::intensities);
    EXPECT_EQ(classify_mapped(amounts, [](double x) { return std::floor(x / 1e5); }), Values::counts);
}

TEST(ClassifyValues, RecognisesLogarithmsInAnyBase) {
    const Table normal = make_noise_table(200, 24), amounts = make_intensities(normal, 1);
    EXPECT_EQ(classify_mapped(amounts, [](double x) { return std::log2(x); }), Values::logs);
    EXPECT_EQ(classify_mapped(amounts, [](double x) { return std::log10(x); }), Values::logs);
    EXPECT_EQ(classify_mapped(amounts, [](double x) { return std::log2(x / 1e6 + 1); }), Values::logs);
    // As on microarrays, the noise of these logarithms grows with their mean.
    EXPECT_EQ(classify_mapped(amounts, [](double x) { return std::pow(x, 0.2); }), Values::logs);
}

TEST(ClassifyValues, LeavesCentredValuesPercentagesAndScores) {
    const Table normal = make_noise_table(200, 24), percentages = draw_percentages(normal, 1);
    EXPECT_EQ(classify_mapped(percentages, [](double x) { return x; }), Values::as_given);
    EXPECT_EQ(classify_mapped(percentages, [](double x) { return x / 100; }), Values::as_given);
    EXPECT_EQ(classify_mapped(percentages, [](double x) { return std::round(x); }), Values::as_given);
    EXPECT_EQ(classify_mapped(make_intensities(normal, 1), [](double x) { return std::round(std::log2(x) - 14); }),
              Values::as_given);
    for (const double scale : {1.0, 10.0, 1000.0})
        EXPECT_EQ(classify_mapped(normal, [&](double x) { return scale * x; }), Values::as_given);
    EXPECT_EQ(classify_mapped(normal, [](double x) { return 1e9 + x; }), Values::as_given);
}

TEST(SampleLevels, AreNotBiasedByAModuleOfNearlyHalfTheGenes) {
    for (std::uint64_t seed = 1; seed <= 5; ++seed) {
        const SampleLevels levels = estimate_levels(make_intensities(make_block_table({450}, 0.8, 550, 30, seed), 1));
        EXPECT_TRUE(levels.is_followed());
        EXPECT_FALSE(levels.is_module_factor);
        // The medians would be off by about 0.25, and the noise of the other genes alone gives 0.02.
        double squares = 0;
        for (std::size_t sample = 0; sample < 30; ++sample)
            squares += std::pow(levels.log2[sample] - get_true_level(sample), 2);
        EXPECT_LT(std::sqrt(squares / 30), 0.05);
    }
}

TEST(SampleLevels, AreNotFollowedWhereLoadingIsEqual) {
    for (const std::size_t size : {0, 200, 450, 600})
        EXPECT_FALSE(
            estimate_levels(make_intensities(make_block_table({size}, 0.8, 1000 - size, 30), 0)).is_followed());
}

TEST(SampleLevels, DoNotDependOnTheOrderOfTheFile) {
    const Table table = add_missing_values(make_intensities(make_block_table({50}, 0.8, 150, 12), 1), 0.02);
    const Table shuffled = shuffle_table(table);
    EXPECT_EQ(gather_elements(estimate_levels(shuffled).log2, order_by_name(shuffled.samples)),
              estimate_levels(table).log2);
}

TEST(LogScale, LogarithmsOfCountsGiveTheValuesOfTheCounts) {
    const Table counts = draw_rna_counts(make_noise_table(2000, 12), false, 1);
    const LogScale expected = scale_automatically(counts);
    ASSERT_EQ(expected.kind, Values::counts);
    for (const Table& logs : {take_logs(counts, 1), take_logs(counts, 2), take_logs(divide_by_totals(counts, 1e6, 0.5)),
                              map_values(counts, [](double x) { return std::log1p(x); }),
                              map_values(counts, [](double x) { return std::log10(x + 1); })}) {
        const LogScale actual = scale_automatically(logs);
        EXPECT_EQ(actual.kind, Values::logs);
        expect_same_scale(actual, expected, 1e-3);
    }
}

TEST(LogScale, RelativeAbundancesGiveTheValuesOfTheCounts) {
    const Table counts = draw_taxon_counts(make_noise_table(600, 24), 1);
    const LogScale actual = scale_automatically(divide_by_totals(counts, 1));
    EXPECT_EQ(actual.kind, Values::intensities);
    expect_same_scale(actual, scale_automatically(counts), 1e-3);
}

TEST(LogScale, TpmAndItsLogarithmGiveTheSameValues) {
    Table counts = draw_rna_counts(make_noise_table(2000, 12), false, 1);
    Random random(1);
    for (std::size_t gene = 0; gene < counts.genes.size(); ++gene) {
        const double length = std::exp(0.7 * random.draw_normal());
        for (double& value : counts.values.get_row(gene)) value /= length;
    }
    const Table tpm = divide_by_totals(counts, 1e6);
    const LogScale expected = scale_automatically(tpm);
    EXPECT_FALSE(expected.has_zeros_as_missing);
    expect_same_scale(scale_automatically(take_logs(tpm, 1)), expected, 1e-5);
}

TEST(LogScale, AZeroThatMeansMissingIsMissingInAnyUnit) {
    const Table logs = draw_protein_logs(make_noise_table(600, 24), 0.3, 1);
    for (const double shift : {0, -30}) {
        const Table amounts = map_values(logs, [&](double x) { return std::exp2(x + shift); });
        const LogScale actual =
            scale_automatically(map_values(amounts, [](double x) { return std::isnan(x) ? 0 : x; }));
        EXPECT_TRUE(actual.has_zeros_as_missing);
        expect_same_scale(actual, scale_automatically(amounts), 1e-5);
    }
}

TEST(LogScale, ItsOwnOutputIsLeftAsGiven) {
    const Table normal = make_block_table({100}, 0.8, 900, 24), counts = draw_rna_counts(normal, false, 1);
    for (const Table& table : {counts, divide_by_totals(counts, 1), draw_protein_logs(normal, 0.3, 1)}) {
        const LogScale first = scale_automatically(table);
        ASSERT_NE(first.kind, Values::as_given);
        EXPECT_EQ(to_log_scale(first.table, Values::automatic).kind, Values::as_given);
    }
}

TEST(LogScale, AFactorOfAllGenesIsKeptUnlessItActsAsLoading) {
    const Table factor = make_block_table({300}, 0.7, 0, 24);
    const auto draw_mean = [](Random& random) { return 8 + 2 * random.draw_normal(); };
    EXPECT_EQ(scale_automatically(factor).kind, Values::as_given) << "centred";
    EXPECT_EQ(scale_automatically(draw_logs(factor, draw_mean, 0.3, 1, 0, 1)).kind, Values::as_given) << "one module";
    const Table loaded = draw_logs(make_noise_table(300, 24), draw_mean, 0.3, 1, 0.8, 1);
    EXPECT_EQ(scale_automatically(loaded).kind, Values::logs);
    const Table panel = select_genes(loaded, make_index_range(60));
    EXPECT_TRUE(scale_automatically(panel).has_ambiguous_factor);
    EXPECT_EQ(to_log_scale(panel, Values::logs).levels.size(), 24);
}

TEST(LogScale, RejectsValuesThatCannotBeOfTheRequestedKind) {
    const Table normal = make_noise_table(30, 6);
    EXPECT_THROW(to_log_scale(normal, Values::counts), DataError);
    EXPECT_THROW(to_log_scale(make_intensities(normal, 0), Values::logs), DataError);
}

TEST(LogScale, BlanksAreMissingAlsoAmongLogarithms) {
    Table amounts = make_intensities(make_noise_table(300, 12), 0.3);
    for (Index gene = 0; gene < 300; ++gene) amounts.values(gene, 4) /= 200;
    for (const Table& table : {amounts, take_logs(amounts)}) {
        const LogScale scale = scale_automatically(table);
        EXPECT_THAT(scale.blank_samples, ElementsAre(4));
        EXPECT_TRUE(std::isnan(to_matrix(scale.table.values)(0, 4)));
    }
}

TEST(LogScale, AConstantRowDoesNotMirrorTheLevels) {
    Table table = make_intensities(make_noise_table(100, 12), 1);
    std::ranges::fill(table.values.get_row(3), 1024);
    const Matrix logs = to_matrix(scale_automatically(table).table.values);
    EXPECT_THAT(std::ranges::to<std::vector>(logs.get_row(3)), testing::Each(10));
}

TEST(LogScale, SetsAsideEmptyLibrariesAndGenesOfOneOrTwoSamples) {
    Table table =
        map_values(make_intensities(make_noise_table(100, 12), 1), [](double x) { return std::floor(x / 1e3); });
    for (Index gene = 0; gene < 100; ++gene) table.values(gene, 11) = 0;
    std::ranges::fill(table.values.get_row(5).subspan(2), 0);
    std::ranges::fill(table.values.get_row(6).subspan(3), 0);
    const LogScale scale = to_log_scale(table, Values::counts);
    EXPECT_THAT(scale.blank_samples, ElementsAre(11));
    EXPECT_THAT(scale.hardly_expressed, ElementsAre(5));
    const Matrix logs = to_matrix(scale.table.values);
    EXPECT_TRUE(std::isnan(logs(0, 11)));
    EXPECT_EQ(logs(6, 3), logs(6, 5)) << "a zero must not show its library's size";
}

TEST(OnOffGenes, AreFoundAmongProteinsThatAreMissingByChance) {
    const Table normal = make_noise_table(1000, 12);
    EXPECT_THAT(scale_automatically(draw_protein_logs(normal, 0.2, 1)).on_off_genes, IsEmpty());
    Table table = draw_protein_logs(normal, 0.2, 1);
    for (double& value : table.values.values().first(20 * table.samples.size())) value = std::isnan(value) ? 24 : value;
    EXPECT_THAT(scale_automatically(restrict_to_samples(table, {0, 1, 2, 3})).on_off_genes,
                testing::IsSupersetOf(make_index_range(20)));
}

TEST(OnOffGenes, AreNotThoseOfTheMostLoadedSamples) {
    const Table table = make_intensities(make_noise_table(300, 9), 1);
    EXPECT_THAT(scale_automatically(restrict_to_samples(table, {2, 5, 8})).on_off_genes, IsEmpty());
    EXPECT_EQ(scale_automatically(restrict_to_samples(table, {0, 1, 2})).on_off_genes, make_index_range(20));
}

TEST(OnOffGenes, AreNotThoseOfOneMultiplexedRun) {
    Table table = restrict_to_samples(make_intensities(make_noise_table(300, 12), 0), {0, 1, 2, 3});
    for (std::size_t gene = 20; gene < 80; ++gene)
        std::ranges::fill(table.values.get_row(gene).subspan(gene % 3 * 4, 4), missing);
    EXPECT_THAT(scale_automatically(table).on_off_genes, IsEmpty());
}

}  // namespace
}  // namespace gclust::test
