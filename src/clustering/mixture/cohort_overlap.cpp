#include "clustering/mixture/cohort_overlap.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace gclust {
namespace {

/// Each cohort's gene set is cut at these quantiles of the members' ranks, so that a few weak members cannot hide an
/// overlap of the others.
constexpr std::array member_quantiles{0.5, 0.75, 1.0};
/// The probability that unrelated cohorts give any module.
constexpr double overlap_error_rate = 0.01;

Index get_rank_quantile(std::vector<Index> ranks, double quantile) {
    const auto nth =
        ranks.begin() + static_cast<std::ptrdiff_t>(std::ceil(quantile * static_cast<double>(ranks.size()))) - 1;
    std::ranges::nth_element(ranks, nth);
    return *nth;
}

}  // namespace

bool CohortOverlapTest::is_pair_above_chance(const std::vector<Index>& first, const std::vector<Index>& second) const {
    return std::ranges::any_of(member_quantiles, [&](double quantile) {
        const Index first_size = get_rank_quantile(first, quantile), second_size = get_rank_quantile(second, quantile);
        std::size_t overlap = 0;
        for (std::size_t i = 0; i < first.size(); ++i)
            overlap += first[i] <= first_size && second[i] <= second_size ? 1 : 0;
        // Bonferroni's correction. In each cohort every gene has such a set of nearest neighbours, and the search
        // can combine any set of one cohort with any of the other.
        const double comparison_count = static_cast<double>(member_quantiles.size() * gene_count_ * gene_count_);
        return tail_.compute_log_p(overlap, first_size, second_size) <= std::log(overlap_error_rate / comparison_count);
    });
}

bool CohortOverlapTest::is_above_chance(std::span<const std::vector<Index>> ranks, std::size_t min_cohorts) const {
    return std::ranges::any_of(ranks, [&](const std::vector<Index>& anchor) {
        const std::size_t partner_count = std::ranges::count_if(ranks, [&](const std::vector<Index>& other) {
            return &other != &anchor && is_pair_above_chance(anchor, other);
        });
        return partner_count + 1 >= min_cohorts;
    });
}

}  // namespace gclust
