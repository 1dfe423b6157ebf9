#include "gclust/stats/p_values.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <boost/math/distributions/hypergeometric.hpp>
#include <cmath>

#include "core/random.hpp"
#include "gclust/core/matrix.hpp"

#include "gclust/stats/hypergeometric.hpp"

namespace gclust {
namespace {

TEST(HypergeometricTail, GivesTheTrixyPapersFigure) {
    EXPECT_EQ(format_p(HypergeometricTail(6221).compute_log_p(17, 66, 17), 3), "2.92e-35");
}

TEST(HypergeometricTail, AgreesWithBoost) {
    Random random(1);
    for (const unsigned population : {1U, 2U, 7U, 60U, 900U}) {
        const HypergeometricTail tail(population);
        for (int draw = 0; draw < 200; ++draw) {
            const unsigned marked = random.draw_below(population + 1);
            const unsigned drawn = random.draw_below(population + 1);
            const boost::math::hypergeometric oracle(marked, drawn, population);
            const auto [fewest, most] = support(oracle);
            const unsigned hits = fewest + random.draw_below(most - fewest + 1);
            const double expected = hits == fewest ? 1 : cdf(complement(oracle, hits - 1));
            EXPECT_NEAR(tail.compute_log_p(hits, marked, drawn), std::log(expected), 1e-9)
                << hits << ' ' << marked << ' ' << drawn;
        }
    }
}

TEST(HypergeometricTail, GoesBelowTheRangeOfADouble) {
    // phyper(399, 500, 19500, 450, lower.tail = FALSE, log.p = TRUE)
    EXPECT_NEAR(HypergeometricTail(20000).compute_log_p(400, 500, 450), -1555.8858428412, 1e-7);
}

TEST(FTail, AgreesWithR) {
    // pf(explained / term / (residual / freedom), term, freedom, lower.tail = FALSE, log.p = TRUE)
    EXPECT_NEAR(compute_log_f_tail(3, 10, 2, 17), -2.2300962480, 1e-9);
    EXPECT_NEAR(compute_log_f_tail(99, 1, 1, 1000), -2306.2599968988, 1e-7);
    EXPECT_NEAR(compute_log_f_tail(2, 8, 7, 20000), -2213.6327931395, 1e-7);
    EXPECT_EQ(compute_log_f_tail(0, 1, 1, 5), 0);
    EXPECT_EQ(format_p(compute_log_f_tail(1, 0, 1, 5)), "0");
}

TEST(BenjaminiHochberg, FollowsItsDefinition) {
    Random random(2);
    for (const std::size_t certain : {0, 3, 500}) {
        std::vector<double> log_p(200);
        for (double& value : log_p) value = -0.25 * random.draw_below(random.draw_below(4) == 0 ? 60 : 8);
        std::vector<double> sorted = log_p;
        std::ranges::sort(sorted);
        log_p.push_back(missing);
        const std::vector<double> log_q = adjust_benjamini_hochberg(log_p, certain);
        EXPECT_TRUE(std::isnan(log_q.back()));
        for (std::size_t i = 0; i < sorted.size(); ++i) {
            double q = 1;
            for (std::size_t rank = 1; rank <= sorted.size(); ++rank) {
                if (sorted[rank - 1] >= log_p[i]) q = std::min(q, std::exp(sorted[rank - 1]) * (200 + certain) / rank);
            }
            EXPECT_NEAR(log_q[i], std::log(q), 1e-12);
        }
    }
    EXPECT_TRUE(adjust_benjamini_hochberg({}).empty());
}

TEST(FormatP, WritesAnySize) {
    EXPECT_EQ(format_p(0), "1");
    EXPECT_EQ(format_p(std::log(0.012)), "0.012");
    EXPECT_EQ(format_p(std::log(3.1) - 412 * std::log(10)), "3.1e-412");
    EXPECT_EQ(format_p(std::log(9.9999) - 412 * std::log(10), 2), "1e-411");
    EXPECT_EQ(format_p(missing), "NA");
}

}  // namespace
}  // namespace gclust
