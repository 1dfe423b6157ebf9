#include <gmock/gmock.h>

#include <algorithm>

#include "cells/drawn_cells.hpp"
#include "core/parallel.hpp"
#include "core/vectors.hpp"
#include "gclust/analysis/eigengenes.hpp"
#include "gclust/analysis/filter.hpp"
#include "gclust/analysis/mmc.hpp"
#include "gclust/analysis/modules.hpp"
#include "gclust/analysis/preserve.hpp"
#include "gclust/compare/compare_partitions.hpp"
#include "gclust/core/error.hpp"
#include "gclust/models/cells/cell_model.hpp"
#include "models/cells/copy_by_gene.hpp"
#include "support/tables.hpp"

namespace gclust::test {
namespace {

using analysis::modules;
using testing::HasSubstr;

TableView convert_to_sparse(const Table& table) { return {table.genes, table.samples, copy_by_gene(table.values)}; }

double compute_pair_f1(const DrawnCells& drawn, const analysis::ModuleData& found) {
    return compare_partitions(drawn.truth, found.modules.partition).pair_f1;
}

double correlate_vectors(std::span<const double> a, std::span<const double> b) {
    std::vector<double> left(a.begin(), a.end()), right(b.begin(), b.end());
    standardise_vector(left);
    standardise_vector(right);
    return compute_dot(left, right);
}

TEST(CellModules, AreThePlantedProgramsWithOrWithoutBatches) {
    for (const double batch_effect : {0.0, 0.3}) {
        const DrawnCells drawn = draw_cells({.batch_effect = batch_effect});
        const auto found = modules(drawn.counts);
        EXPECT_EQ(found.modules.partition.module_count(), 3);
        EXPECT_GT(compute_pair_f1(drawn, found), 0.95);
        EXPECT_TRUE(found.is_signed);
    }
}

TEST(CellModules, AreNoneInNulls) {
    for (std::uint64_t seed = 1; seed <= 6; ++seed) {
        const CellSimulationOptions plan{.genes = 1500,
                                         .cells = 250 * seed,
                                         .programs = 0,
                                         .batch_effect = seed > 3 ? 0.3 : 0,
                                         .overdispersion = seed % 2 == 0 ? 0.6 : 0,
                                         .seed = seed};
        EXPECT_EQ(modules(draw_cells(plan).counts).modules.partition.module_count(), 0) << seed;
    }
}

TEST(CellProfiles, ShowABatchAlikeInRareAndAbundantGenesOnceEvened) {
    // So many cells for each gene, that the batch outweighs the noise in nearly all of them.
    const Table counts = draw_cells({.genes = 1200, .cells = 6000, .programs = 0, .batch_effect = 0.5}).counts;
    const GeneProfiles profiles = CellModel(counts, {}).find_profiles();
    std::vector<Index> by_total = make_index_range(1200);
    std::ranges::sort(by_total, {}, [&](Index gene) {
        return compute_dot(counts.values.get_row(gene), counts.values.get_row(gene));
    });
    const auto compute_spread = [&](const TableView& table, std::size_t first) {
        const Profiles unit = make_profiles(table);
        const Matrix rows = unit.read(std::span(by_total).subspan(first, 400));
        double squares = 0;
        for (std::size_t i = 0; i < 400; ++i) {
            for (std::size_t j = 0; j < i; ++j) squares += std::pow(compute_dot(rows.get_row(i), rows.get_row(j)), 2);
        }
        return std::sqrt(squares);
    };
    EXPECT_GT(compute_spread(profiles.plain, 800) / compute_spread(profiles.plain, 0), 2);
    EXPECT_LT(compute_spread(profiles.equalized, 800) / compute_spread(profiles.equalized, 0), 1.3);
}

TEST(CellModules, DoNotRestOnAFewCells) {
    DrawnCells drawn = draw_cells({.programs = 0});
    // Three cells have a burst of thirty genes that are otherwise rare.
    Random random(2);
    for (std::size_t gene = 0; gene < 30; ++gene) {
        for (std::size_t cell = 0; cell < 700; ++cell)
            drawn.counts.values(gene, cell) = cell < 3 ? 60 : random.draw_uniform() < 0.04 ? 1 : 0;
    }
    const auto found = modules(drawn.counts);
    EXPECT_EQ(found.modules.partition.module_count(), 0);
    EXPECT_EQ(found.modules.reasons[0], "rests on a few cells");
    const auto by_mmc = analysis::mmc(drawn.counts);
    EXPECT_EQ(by_mmc.weighing.verdicts[by_mmc.modules.partition.module[0]].rejection_reason,
              RejectionReason::few_cells);
}

TEST(CellModules, KeepTheFewMarkersOfARareType) {
    DrawnCells drawn = draw_cells({.programs = 0});
    Random random(2);
    for (std::size_t gene = 0; gene < 5; ++gene) {
        for (std::size_t cell = 0; cell < 700; ++cell)
            drawn.counts.values(gene, cell) = cell < 14                      ? 4 + random.draw_below(8)
                                              : random.draw_uniform() < 0.03 ? 1
                                                                             : 0;
    }
    EXPECT_THAT(modules(drawn.counts).members.at(1), testing::IsSupersetOf(make_index_range(5)));
}

TEST(CellModules, AreTheSameForAnyStorageThreadsAndOrder) {
    const DrawnCells drawn = draw_cells({});
    const auto expected = modules(drawn.counts);
    for (const std::size_t threads : {1, 3}) {
        run_with_threads(threads, [&] {
            const auto found = modules(convert_to_sparse(drawn.counts));
            EXPECT_THAT(found.found.membership,
                        testing::Pointwise(testing::NanSensitiveDoubleNear(0), expected.found.membership));
        });
    }
    const Table shuffled = shuffle_table(drawn.counts);
    const auto found = modules(shuffled);
    EXPECT_THAT(gather_elements(found.found.membership, order_by_name(shuffled.genes)),
                testing::Pointwise(testing::NanSensitiveDoubleNear(0), expected.found.membership));
    const Index last = order_by_name(shuffled.samples).back();
    EXPECT_EQ(analysis::eigengenes(found).eigengenes.values(0, last),
              analysis::eigengenes(expected).eigengenes.values(0, 699));
    const auto shown = [](const analysis::ModuleData& data, Index gene, Index cell) {
        return to_matrix(data.make_view().expression->values)(gene, cell);
    };
    const Index seen =
        std::ranges::max_element(drawn.counts.values.get_row(0)) - drawn.counts.values.get_row(0).begin();
    EXPECT_EQ(shown(found, order_by_name(shuffled.genes)[0], order_by_name(shuffled.samples)[seen]),
              shown(expected, 0, seen));
}

TEST(CellModules, AreTheSameFromNormalisedCounts) {
    const DrawnCells drawn = draw_cells({});
    const auto expected = modules(drawn.counts);
    for (const double base : {0.0, 2.0, std::exp(1.0), 10.0}) {
        Table normalise_count = drawn.counts;
        for (std::size_t cell = 0; cell < 700; ++cell) {
            double total = 0;
            for (std::size_t gene = 0; gene < 600; ++gene) total += normalise_count.values(gene, cell);
            for (std::size_t gene = 0; gene < 600; ++gene) {
                double& value = normalise_count.values(gene, cell) *= 1e4 / total;
                if (base > 0) value = std::log1p(value) / std::log(base);
            }
        }
        EXPECT_THAT(modules(convert_to_sparse(normalise_count)).found.membership,
                    testing::Pointwise(testing::NanSensitiveDoubleNear(1e-6), expected.found.membership))
            << base;
    }
}

TEST(CellModules, AreTheSameWhenOnlySomeCellsWereNormalised) {
    const DrawnCells drawn = draw_cells({});
    const auto transform_cells = [&](std::size_t first, std::size_t last, const auto& change) {
        Table table = drawn.counts;
        for (std::size_t gene = 0; gene < 600; ++gene) {
            for (double& value : table.values.get_row(gene).subspan(first, last - first)) value = change(value, gene);
        }
        return convert_to_sparse(table);
    };
    const auto normalise_count = [](double count, std::size_t) { return std::log1p(3.7 * count); };
    const auto same = testing::Pointwise(testing::NanSensitiveDoubleNear(1e-6), modules(drawn.counts).found.membership);
    EXPECT_THAT(modules(transform_cells(0, 350, normalise_count)).found.membership, same);
    EXPECT_THAT(modules(transform_cells(350, 700, normalise_count)).found.membership, same);
    const auto normalise_by_length = [](double count, std::size_t gene) {
        return std::log1p(count * (1.3 + 0.01 * gene));
    };
    const auto is_refused = testing::ThrowsMessage<DataError>(HasSubstr("raw counts of all"));
    EXPECT_THAT([&] { modules(transform_cells(0, 350, normalise_by_length)); }, is_refused);
    EXPECT_THAT([&] { modules(transform_cells(350, 700, normalise_by_length)); }, is_refused);
}

/// Binomial thinning with probability `chance`, in the cells from index `first` on.
void thin_counts(Table& counts, std::size_t first, double chance) {
    Random random(7);
    for (std::size_t gene = 0; gene < counts.genes.size(); ++gene) {
        for (double& count : counts.values.get_row(gene).subspan(first)) {
            for (auto left = static_cast<int>(count); left > 0; --left) count -= random.draw_uniform() < chance ? 0 : 1;
        }
    }
}

TEST(CellModules, LeaveEmptyDropletsOut) {
    DrawnCells drawn = draw_cells({.cells = 4000});
    thin_counts(drawn.counts, 700, 0.01);
    const auto found = modules(drawn.counts);
    EXPECT_GT(compute_pair_f1(drawn, found), 0.95);
    EXPECT_NEAR(CellModel(drawn.counts, {}).get_empty_cells().size(), 3300, 30);
}

TEST(CellScores, DoNotFollowDepth) {
    DrawnCells drawn = draw_cells({.cells = 3000});
    // The cells that use the first program are also deeper, as large cells are.
    for (std::size_t gene = 0; gene < 600; ++gene) {
        for (std::size_t cell = 0; cell < 3000; ++cell) drawn.counts.values(gene, cell) *= 1 + 2 * drawn.usage(0, cell);
    }
    thin_counts(drawn.counts, 1500, 0.4);
    const auto joined = analysis::join_expression(make_numbered_modules(drawn.counts.genes, drawn.truth), drawn.counts,
                                                  {.needs_correlations = false});
    const Matrix scores = analysis::eigengenes(joined).eigengenes.values;
    std::vector<double> known, is_thinned;
    for (std::size_t cell = 0; cell < 3000; ++cell) {
        if (std::isnan(scores(0, cell)) || drawn.usage(0, cell) == 1) continue;
        known.push_back(scores(0, cell));
        is_thinned.push_back(cell >= 1500 ? 1 : 0);
    }
    EXPECT_NEAR(correlate_vectors(known, is_thinned), 0, 0.06);
}

TEST(CellModules, TakeFewCellsWhenToldAndGroupThoseWithoutALabel) {
    const DrawnCells drawn = draw_cells({.cells = 150});
    EXPECT_TRUE(modules(drawn.counts).correlations.describe_model().has_replicates);
    Trait donor{"donor", std::vector<double>(150), {"a"}};
    std::fill_n(donor.values.begin(), 40, missing);
    EXPECT_GT(
        compute_pair_f1(drawn, modules(drawn.counts, {{.input = {.values = Values::cells}, .covariates = {donor}}})),
        0.85);
    EXPECT_TRUE(modules(draw_cells({}).counts, {{.input = {.values = Values::counts}}})
                    .correlations.describe_model()
                    .has_replicates);
}

TEST(CellModules, LeaveOutWhatIsRegressed) {
    const DrawnCells drawn = draw_cells({});
    const auto first = drawn.usage.get_row(0), second = drawn.usage.get_row(1);
    const Trait type{"type", {first.begin(), first.end()}, {"a", "b"}}, dose{"dose", {second.begin(), second.end()}};
    const auto found = modules(drawn.counts, {{.covariates = {type, dose}, .resamples = 2}});
    ASSERT_EQ(found.modules.partition.module_count(), 1);
    EXPECT_EQ(std::count(found.modules.partition.module.begin() + 40, found.modules.partition.module.begin() + 60, 1),
              20);
    EXPECT_GT(found.module_stability[1], 0.9);
}

TEST(CellModules, KeepOpposedGenesApartUnlessAsked) {
    DrawnCells drawn = draw_cells({.programs = 1});
    Random random(5);
    for (std::size_t gene = 20; gene < 40; ++gene) {
        for (std::size_t cell = 0; cell < 700; ++cell)
            drawn.counts.values(gene, cell) = drawn.usage(0, cell) == 1 ? 0 : random.draw_below(4);
    }
    const auto apart = modules(drawn.counts), together = modules(drawn.counts, {{.is_unsigned = true}});
    EXPECT_EQ(apart.modules.partition.module_count(), 2);
    EXPECT_NE(apart.modules.partition.module[0], apart.modules.partition.module[20]);
    EXPECT_EQ(together.modules.partition.module_count(), 1);
    EXPECT_EQ(together.modules.sign[0], -together.modules.sign[20]);
}

TEST(CellModules, WidenTheSearchForManyPrograms) {
    const DrawnCells drawn = draw_cells({.genes = 2400, .cells = 1500, .programs = 70});
    const auto found = modules(drawn.counts);
    EXPECT_EQ(found.modules.partition.module_count(), 70);
    EXPECT_GT(compute_pair_f1(drawn, found), 0.9);
}

TEST(CellModules, SurviveAFilter) {
    const DrawnCells drawn = draw_cells({.programs = 6});
    const auto filtered = analysis::filter(drawn.counts, {.input = {.cell_filters = {.min_gene_cells = 20}}});
    EXPECT_THAT(filtered.kept,
                testing::AllOf(testing::IsSupersetOf(make_index_range(120)), testing::SizeIs(testing::Lt(130))));
    EXPECT_TRUE(filtered.table.values.is_sparse());
    EXPECT_EQ(to_table(filtered.table).values(7, 9), drawn.counts.values(7, 9));
    EXPECT_THAT(get_module_sizes(modules(filtered.table).modules.partition),
                testing::ElementsAre(20, 20, 20, 20, 20, 20));
}

TEST(CellScores, FollowTheUsageAlsoInOtherCells) {
    const auto found = modules(draw_cells({}).counts);
    DrawnCells other = draw_cells({.seed = 2});
    // The other data lack one of the genes, and have an empty cell at the end.
    std::vector<Index> genes = make_index_range(600);
    genes.erase(genes.begin() + 5);
    for (Index gene : genes) other.counts.values(gene, 699) = 0;
    const auto joined =
        analysis::join_expression(found.modules, select_genes(other.counts, genes), {.needs_correlations = false});
    EXPECT_THAT(joined.absent, testing::ElementsAre("g0005"));
    const Matrix scores = analysis::eigengenes(joined).eigengenes.values;
    for (std::size_t program = 0; program < 3; ++program) {
        const auto score = scores.get_row(found.modules.partition.module[20 * program] - 1);
        EXPECT_GT(correlate_vectors(score.first(699), other.usage.get_row(program).first(699)), 0.9);
        EXPECT_TRUE(std::isnan(score[699]));
    }
}

TEST(CellScores, GiveTheMembershipAndEvidenceOfTheRun) {
    const DrawnCells drawn = draw_cells({});
    const auto found = modules(drawn.counts);
    const auto joined = analysis::join_expression(found.modules, drawn.counts);
    const ModuleView view = joined.make_view();
    EXPECT_THAT(view.membership, testing::Pointwise(testing::NanSensitiveDoubleNear(1e-6), found.found.membership));
    EXPECT_NEAR(analysis::test_module_significance(joined).verdicts[1].evidence / found.weighing.verdicts[1].evidence,
                1, 1e-3);
    ASSERT_EQ(view.expression->samples.size(), 700);
    std::vector<double> shown(700);
    view.expression->values.read(0, shown);
    EXPECT_EQ(std::ranges::count(shown, 0), std::ranges::count(drawn.counts.values.get_row(0), 0));
}

TEST(CellModules, ArePreservedOrLostInOtherCells) {
    const DrawnCells drawn = draw_cells({});
    const auto found = modules(drawn.counts);
    const auto result =
        analysis::preserve(found.modules, {{"a", drawn.counts}, {"b", draw_cells({.programs = 2, .seed = 2}).counts}});
    const auto get_preservation = [&](Index gene) {
        return result.cohorts[0].modules[found.modules.partition.module[gene]];
    };
    EXPECT_EQ(get_preservation(0).classification, PreservationClass::preserved);
    EXPECT_EQ(get_preservation(20).classification, PreservationClass::preserved);
    EXPECT_EQ(get_preservation(40).classification, PreservationClass::lost);
    EXPECT_TRUE(std::isnan(get_preservation(0).differs_log_p));
}

TEST(CellModules, RefuseWhatCellsCannotGiveWithTheWayOn) {
    const Table counts = draw_cells({}).counts;
    const auto throws_with_message = [](const std::string& words) {
        return testing::ThrowsMessage<std::exception>(HasSubstr(words));
    };
    EXPECT_THAT([&] { modules(counts, {{.input = {Method::spearman}}}); }, throws_with_message("leave ‹method› out"));

    EXPECT_THAT([&] { analysis::filter(counts, {.trait = Trait{"age", std::vector<double>(700)}}); },
                throws_with_message("‹pseudobulk›"));
    EXPECT_THAT([&] { modules(convert_to_sparse(make_noise_table(20, 5000))); },
                throws_with_message("raw or log-normalised"));
}

}  // namespace
}  // namespace gclust::test
