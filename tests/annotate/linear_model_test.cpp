#include "gclust/annotate/linear_model.hpp"

#include <gmock/gmock.h>

#include <cmath>
#include <numeric>

#include "annotate/levels.hpp"
#include "core/random.hpp"
#include "gclust/core/error.hpp"
#include "gclust/stats/p_values.hpp"
#include "support/tables.hpp"

namespace gclust {
namespace {

Matrix make_row_matrix(const std::vector<double>& values) {
    Matrix row(1, values.size());
    std::ranges::copy(values, row.values().begin());
    return row;
}

const std::vector<double> response{1.5, 0.25, 3, 2.5, 6, 4.75, 5, 9};
const Trait dose{"dose", {1, 3, 2, 5, 4, 8, 6, 7}};
const Trait batch{"batch", {0, 0, 0, 1, 1, 1, 2, 2}, {"a", "b", "c"}};

TEST(LinearModel, OffsetsScalesAndRedundantCovariatesChangeNothing) {
    const Association plain = test_association(make_row_matrix(response), dose, {&batch, 1})[0];
    Trait far = dose;
    for (double& value : far.values) value += 1e9;
    std::vector<double> tiny = response;
    for (double& value : tiny) value *= 1e-30;
    const std::vector<Trait> redundant{
        batch, {"in_a", {1, 1, 1, 0, 0, 0, 0, 0}}, {"same", std::vector<double>(8, 0.1)}};
    const Association other = test_association(make_row_matrix(tiny), far, redundant)[0];
    EXPECT_NEAR(other.r, plain.r, 1e-12);
    EXPECT_NEAR(other.log_p, plain.log_p, 1e-12);
    EXPECT_NEAR(other.effect * 1e30, plain.effect, 1e-12);
}

TEST(LinearModel, RowsWithNothingToTestHaveNoP) {
    const double gap = missing;
    for (const std::vector<double>& row : {std::vector<double>(8, 0.1),
                                           std::vector<double>(8, gap),
                                           {1, 2, gap, gap, gap, gap, gap, gap},
                                           {0.1, 0.1, 0.1, 0.7, 0.7, 0.7, 0.3, 0.3}}) {
        EXPECT_TRUE(std::isnan(test_association(make_row_matrix(row), dose, {&batch, 1})[0].log_p));
    }
}

TEST(LinearModel, NamesEachObstacle) {
    EXPECT_EQ(find_skip_reason(dose, {&batch, 1}), SkipReason::none);
    EXPECT_EQ(find_skip_reason({"x", {1, 1, missing, 1}}, {}), SkipReason::constant);
    EXPECT_EQ(find_skip_reason({"x", {0, 1, 2, 3}, {"a", "b", "c", "d"}}, {}), SkipReason::identifier);
    EXPECT_EQ(find_skip_reason({"x", {1, missing, missing, 2}}, {}), SkipReason::too_few_samples);
    EXPECT_EQ(find_skip_reason({"x", {4, 4, 4, 4, 4, 4, 9, 9}}, {&batch, 1}), SkipReason::confounded);
}

/// A fit by plain Gram-Schmidt on every level's indicator, over the samples where the row has a value.
struct PlainFit {
    std::vector<double> residuals;
    std::size_t freedom = 0;
    double squares = 0;

    PlainFit(std::span<const double> row, const std::vector<Trait>& terms) {
        std::vector<std::vector<double>> basis;
        const auto product = [](auto& a, auto& b) { return std::inner_product(a.begin(), a.end(), b.begin(), 0.0); };
        const auto compute_residuals = [&](std::span<const double> values) {
            std::vector<double> left;
            for (std::size_t i = 0; i < row.size(); ++i) {
                if (!std::isnan(row[i])) left.push_back(values[i]);
            }
            for (std::size_t step = 0; step < 2 * basis.size(); ++step) {
                const std::vector<double>& unit = basis[step % basis.size()];
                const double along = product(unit, left);
                for (std::size_t i = 0; i < left.size(); ++i) left[i] -= along * unit[i];
            }
            return left;
        };
        const auto add = [&](std::span<const double> values) {
            std::vector<double> left = compute_residuals(values);
            const double length = std::sqrt(product(left, left));
            for (double& value : left) value /= length;
            if (length > 1e-8) basis.push_back(left);
        };
        add(std::vector<double>(row.size(), 1));
        for (const Trait& term : terms) {
            if (!term.is_text()) add(term.values);
            for (Index level = 0; level < term.levels.size(); ++level) add(make_indicator(term, level).values);
        }
        residuals = compute_residuals(row);
        freedom = residuals.size() - basis.size();
        squares = product(residuals, residuals);
    }
};

void expect_reference_test(const Association& found, std::span<const double> row, const Trait& trait,
                           std::vector<Trait> terms) {
    const PlainFit without(row, terms);
    terms.push_back(trait);
    const PlainFit with(row, terms);
    EXPECT_EQ(found.n, with.residuals.size());
    if (with.freedom == without.freedom || with.freedom == 0) {
        EXPECT_TRUE(std::isnan(found.log_p));
    } else {
        EXPECT_NEAR(found.log_p,
                    compute_log_f_tail(without.squares - with.squares, with.squares, without.freedom - with.freedom,
                                       with.freedom),
                    1e-7);
    }
}

TEST(LinearModel, EqualsAPlainFitOfEachRowWithFewGapsOrMany) {
    constexpr std::size_t samples = 48;
    Random random(3);
    const auto term = [](std::size_t levels, const std::function<double(std::size_t)>& value) {
        Trait made{"term", {}, std::vector<std::string>(levels)};
        for (std::size_t i = 0; i < samples; ++i) made.values.push_back(value(i));
        return made;
    };
    const Trait subject = term(16, [](auto i) { return i / 3; }), family = term(8, [](auto i) { return i / 6; }),
                plate = term(6, [](auto i) { return i == 7 ? 5 : i % 5; }),
                age = term(0, [&](auto) { return random.draw_normal(); }),
                spike = term(0, [&](auto i) { return i == 4 ? 1e5 : random.draw_normal(); });
    for (const double share : {0.0, 0.08, 0.4}) {
        Matrix rows = test::add_missing_values(test::make_noise_table(8, samples), share).values;
        // One row lacks a whole subject and the sample that holds a covariate, and another a plate's only sample.
        rows(0, 3) = rows(0, 4) = rows(0, 5) = rows(1, 7) = rows(2, 0) = rows(2, 1) = rows(2, 2) = missing;
        for (const std::vector<Trait>& covariates :
             {std::vector<Trait>{}, {subject}, {plate, subject, family}, {spike, plate}, {family, age}}) {
            const Matrix left = regress_out_covariates(rows, covariates);
            const std::vector<Association> levels = test_level_associations(rows, plate, covariates);
            for (std::size_t i = 0; i < rows.get_row_count(); ++i) {
                std::vector<double> found(left.get_row(i).begin(), left.get_row(i).end());
                std::erase_if(found, [](double value) { return std::isnan(value); });
                EXPECT_THAT(found, testing::Pointwise(testing::DoubleNear(1e-9),
                                                      PlainFit(rows.get_row(i), covariates).residuals));
                for (Index level : {0, 5})
                    expect_reference_test(levels[6 * i + level], rows.get_row(i), make_indicator(plate, level),
                                          covariates);
            }
            for (const Trait& trait : {age, subject, plate}) {
                const std::vector<Association> found = test_association(rows, trait, covariates);
                for (std::size_t i = 0; i < rows.get_row_count(); ++i)
                    expect_reference_test(found[i], rows.get_row(i), trait, covariates);
            }
        }
    }
}

TEST(RegressOut, LeavesExactZerosOfARowThatIsAllBatch) {
    const Matrix left = regress_out_covariates(make_row_matrix({0.1, 0.1, 0.1, 0.7, 0.7, 0.7, 0.3, 0.3}), {&batch, 1});
    EXPECT_THAT(std::vector(left.values().begin(), left.values().end()), testing::Each(0));
}

TEST(RegressOut, RefusesCovariatesThatExplainEverything) {
    const Trait id{"id", {0, 1, 2, 3}, {"a", "b", "c", "d"}};
    EXPECT_THROW(regress_out_covariates(make_row_matrix({1, 5, 2, 4}), {&id, 1}), DataError);
}

}  // namespace
}  // namespace gclust
