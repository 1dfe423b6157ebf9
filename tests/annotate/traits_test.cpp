#include "gclust/annotate/traits.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <cmath>

#include "core/random.hpp"

namespace gclust::test {
namespace {

using testing::IsNan;

template <class Value>
Trait make_trait(std::string name, std::size_t count, Value value, std::size_t levels = 0) {
    Trait trait{std::move(name), {}};
    for (std::size_t i = 0; i < count; ++i) trait.values.push_back(static_cast<double>(value(i)));
    for (std::size_t level = 0; level < levels; ++level) trait.levels.push_back(fmt::format("{:03}", level));
    return trait;
}

/// As in tests/expected/make_units.R, which gives the expected values.
struct Balanced {
    static constexpr std::size_t count = 96;
    Trait donor = make_trait("donor", count, [](auto i) { return i / 12; }, 8);
    Trait type = make_trait("type", count, [](auto i) { return i % 3; }, 3);
    Trait treated = make_trait("treated", count, [](auto i) { return i / 3 % 2; }, 2);
    Trait dose = make_trait("dose", count, [](auto i) { return i / 3 % 4; });
    Trait sick = make_trait("sick", count, [](auto i) { return i / 12 % 2; }, 2);
    Trait age = make_trait("age", count, [](auto i) { return 20 + (i / 12) * (i / 12); });
    Matrix scores{1, count};

    Balanced() {
        for (std::size_t i = 0; i < count; ++i) {
            scores(0, i) = std::sin(i * i) + std::cos(3 * donor.values[i]) * (i % 3 == 0 ? 3 : 1) +
                           0.4 * type.values[i] + 0.1 * dose.values[i] + 0.5 * sick.values[i];
        }
    }

    TraitTests test(const Trait& trait, std::vector<Trait> covariates = {}) const {
        return test_traits(scores, {.traits = {trait}, .covariates = std::move(covariates), .unit = donor});
    }
};

void expect_test(const TraitTest& row, double effect, double p) {
    EXPECT_EQ(row.association.n, 8U);
    EXPECT_THAT(row.association.effect, testing::NanSensitiveDoubleNear(effect, 1e-8));
    EXPECT_NEAR(row.association.log_p, std::log(p), 1e-7);
    EXPECT_THAT(row.score, IsNan());
}

TEST(TraitsByUnit, AConstantTraitIsTestedOnTheMeans) {
    const Balanced study;
    const std::vector<TraitTest> sick = study.test(study.sick).rows;
    expect_test(sick.at(0), missing, 1.978378441e-05);
    expect_test(sick.at(2), -1.456392781, 1.978378441e-05);
    EXPECT_EQ(sick[2].level_n, 4U);
    expect_test(study.test(study.age, {study.sick, study.type}).rows.at(0), 0.00748677294, 0.02228242084);
}

TEST(TraitsByUnit, AVaryingTraitIsPaired) {
    const Balanced study;
    const std::vector<TraitTest> treated = study.test(study.treated, {study.age}).rows;
    expect_test(treated.at(0), missing, 0.3440002394);
    expect_test(treated.at(2), 0.05313135464, 0.3440002394);
    expect_test(study.test(study.dose).rows.at(0), 0.1433521572, 0.0008917844596);
    const std::vector<TraitTest> type = study.test(study.type).rows;
    expect_test(type.at(0), missing, 0.7461803851);
    expect_test(type.at(3), 0.3021827002, 0.2768898723);
}

TEST(TraitsByUnit, WhatCannotBeTestedIsSkipped) {
    const Balanced study;
    const auto get_skip_reason = [&](const Trait& trait, std::vector<Trait> covariates = {}) {
        return study.test(trait, std::move(covariates)).skipped.at(0).skip_reason;
    };
    EXPECT_EQ(get_skip_reason(study.donor), SkipReason::own_level);
    EXPECT_EQ(get_skip_reason(study.sick, {study.donor}), SkipReason::confounded);
    EXPECT_EQ(get_skip_reason(study.dose, {study.dose}), SkipReason::confounded);
    EXPECT_EQ(get_skip_reason(make_trait("one", 96, [](auto i) { return i < 12; }, 2)), SkipReason::rare_units);
    EXPECT_EQ(get_skip_reason(make_trait("once", 96, [](auto i) { return i == 0; }, 2)), SkipReason::too_few_units);
}

TEST(TraitsByUnit, AGapCostsOnlyItsModule) {
    const Balanced study;
    Matrix scores(2, 96);
    for (std::size_t i = 0; i < 96; ++i) {
        scores(0, i) = study.scores(0, i);
        scores(1, i) = i < 12 ? missing : study.scores(0, i);
    }
    const auto rows = test_traits(scores, {.traits = {study.dose}, .covariates = {}, .unit = study.donor}).rows;
    expect_test(rows.at(0), 0.1433521572, 0.0008917844596);
    EXPECT_EQ(rows.at(1).association.n, 7U);
}

TEST(TraitsOfCells, HaveTheEffectsOfSamplesAndNoP) {
    Random random(1);
    const auto draw_normal = [&](auto) { return random.draw_normal(); };
    const auto draw_label = [&](auto) { return random.draw_below(4); };
    Matrix scores(3, 300);
    for (double& value : scores.values()) value = random.draw_uniform() < 0.02 ? missing : 5 + 3 * random.draw_normal();
    SampleSheet sheet{{make_trait("x", 300, draw_normal), make_trait("type", 300, draw_label, 4)},
                      {make_trait("depth", 300, draw_normal), make_trait("batch", 300, draw_label, 4)}};
    sheet.traits[1].values[7] = sheet.covariates[0].values[9] = missing;
    sheet.traits.push_back(sheet.covariates[1]);
    const TraitTests cells = test_traits(scores, sheet, {.are_cells = true}), samples = test_traits(scores, sheet);
    EXPECT_EQ(cells.skipped.at(0).skip_reason, SkipReason::confounded);
    ASSERT_EQ(cells.rows.size(), 18U);
    for (std::size_t i = 0; i < cells.rows.size(); ++i) {
        const Association &found = cells.rows[i].association, &expected = samples.rows.at(i).association;
        EXPECT_EQ(found.n, expected.n);
        EXPECT_EQ(cells.rows[i].level_n, samples.rows[i].level_n);
        EXPECT_NEAR(found.r, expected.r, 1e-9);
        EXPECT_THAT(found.effect, testing::NanSensitiveDoubleNear(expected.effect, 1e-9));
        EXPECT_THAT(found.log_p, IsNan());
        EXPECT_THAT(cells.rows[i].log_q, IsNan());
    }
}

/// Cells of uneven donors. In each of many modules, every donor has a level of its own and its own response to type.
struct Uneven {
    Trait donor{"donor", {}};
    Trait type;
    Matrix scores;

    Uneven(const std::vector<std::size_t>& sizes, double donor_effect, Random& random, std::size_t modules) {
        for (std::size_t i = 0; i < sizes.size(); ++i) {
            donor.values.insert(donor.values.end(), sizes[i], static_cast<double>(i));
            donor.levels.push_back(fmt::format("{:02}", i));
        }
        type = make_trait("type", donor.values.size(), [&](auto) { return random.draw_below(7) / 2; }, 4);
        scores = Matrix(modules, donor.values.size());
        for (std::size_t module = 0; module < modules; ++module) {
            Matrix own(sizes.size(), 2);
            for (double& value : own.values()) value = donor_effect * random.draw_normal();
            for (std::size_t i = 0; i < scores.get_column_count(); ++i) {
                const auto row = own.get_row(static_cast<std::size_t>(donor.values[i]));
                scores(module, i) = row[0] + (type.values[i] == 0 ? row[1] : 0) + random.draw_normal();
            }
        }
    }

    Trait split(Random& random) const {
        std::vector<Index> order = make_index_range(donor.levels.size());
        random.shuffle(order);
        return make_trait(
            "split", donor.values.size(), [&](auto i) { return order[static_cast<Index>(donor.values[i])] % 2; }, 2);
    }
};

TEST(TraitsByUnit, RandomSplitsOfDonorsGiveUniformP) {
    Random random(1);
    using Sizes = std::vector<std::size_t>;
    for (const Sizes& sizes : {Sizes{30, 60, 100, 250, 500}, Sizes{1, 2, 3, 10, 30, 40, 60, 80, 100, 150, 200, 400}}) {
        for (const double donor_effect : {0.0, 0.15, 1.0}) {
            std::array<std::vector<double>, 3> p;
            for (int draw_normal = 0; draw_normal < 20; ++draw_normal) {
                const Uneven study(sizes, donor_effect, random, 100);
                Trait graded{"graded", study.type.values};
                const SampleSheet sheet{
                    .traits = {study.split(random), study.type, graded}, .covariates = {}, .unit = study.donor};
                for (const TraitTest& row : test_traits(study.scores, sheet).rows) {
                    if (!row.level) p[row.trait].push_back(std::exp(row.association.log_p));
                }
            }
            for (std::size_t trait = 0; trait < p.size(); ++trait) {
                SCOPED_TRACE(fmt::format("{} donors, effect {}, trait {}", sizes.size(), donor_effect, trait));
                const auto compute_fraction_below = [&](double level) {
                    return std::ranges::count_if(p[trait], [&](double one) { return one <= level; }) / 2000.0;
                };
                EXPECT_LT(compute_fraction_below(0.01), 0.02);
                EXPECT_LT(compute_fraction_below(0.05), 0.07);
                // Simes' rule is cautious, and so is the test of donors that do not differ at all.
                if (trait == 1 || donor_effect == 0) continue;
                EXPECT_GT(compute_fraction_below(0.05), 0.035);
                EXPECT_NEAR(compute_fraction_below(0.5), 0.5, 0.04);
            }
        }
    }
}

TEST(TraitsByUnit, DonorsOfOneCellDoNotHideAnEffect) {
    Random random(2);
    Uneven study({200, 200, 200, 200, 200, 200, 200, 200, 1, 1, 1, 1}, 0.05, random, 50);
    const Trait sick = make_trait("sick", study.scores.get_column_count(),
                                  [&](auto i) { return std::fmod(study.donor.values[i], 2); });
    for (std::size_t i = 0; i < study.scores.values().size(); ++i)
        study.scores.values()[i] += 0.4 * sick.values[i % sick.values.size()];
    const auto rows = test_traits(study.scores, {.traits = {sick}, .covariates = {}, .unit = study.donor}).rows;
    EXPECT_GE(std::ranges::count_if(rows, [](const TraitTest& row) { return row.association.log_p < std::log(0.05); }),
              45);
}

TEST(TraitsByUnit, AdjustingForTypeTakesOutTheDonorsMixtureOfTypes) {
    Random random(3);
    Uneven study(std::vector<std::size_t>(6, 400), 0.02, random, 40);
    const Trait sick = make_trait("sick", 2400, [&](auto i) { return i >= 1200; });
    const Trait type = make_trait(
        "type", 2400,
        [&](auto i) { return random.draw_uniform() < (i >= 1200 ? 0.7 : 0.3) ? 0 : 1 + random.draw_below(7); }, 8);
    for (std::size_t i = 0; i < study.scores.values().size(); ++i)
        study.scores.values()[i] += type.values[i % 2400] == 0 ? 2 : 0;
    const auto count_found = [&](std::vector<Trait> covariates) {
        const auto rows =
            test_traits(study.scores, {.traits = {sick}, .covariates = std::move(covariates), .unit = study.donor})
                .rows;
        return std::ranges::count_if(rows, [](const TraitTest& row) { return row.association.log_p < std::log(0.05); });
    };
    EXPECT_EQ(count_found({}), 40);
    EXPECT_LE(count_found({type}), 7);
    const Trait is_first = make_trait("is_first", 2400, [&](auto i) { return type.values[i] == 0; });
    EXPECT_EQ(
        test_traits(study.scores, {.traits = {is_first}, .covariates = {type}, .unit = study.donor}).skipped.size(),
        1U);
}

}  // namespace
}  // namespace gclust::test
