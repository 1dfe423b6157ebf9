#include "gclust/cohorts/preservation.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <numeric>

#include "cohorts/shared_rows.hpp"
#include "core/parallel.hpp"
#include "core/random.hpp"
#include "core/vectors.hpp"
#include "gclust/stats/p_values.hpp"
#include "models/covariance/likelihood.hpp"
#include "models/covariance/loadings.hpp"

namespace gclust {
namespace {

/// These give z to within about a twentieth of its value.
constexpr std::size_t random_set_count = 400;

/// A share of the reference's excess coherence means something once that excess is this many standard deviations.
constexpr double min_reference_z = 2;

/// The rows of the shared genes, whose dot products estimate r in spite of gaps.
struct CohortRows {
    CohortRows(const Profiles& profiles, const std::vector<Index>& genes) : squares(genes.size()) {
        GeneRows own = make_gene_rows(profiles, genes, make_index_range(profiles.samples.size()));
        const std::vector<float> seen = rescale_incomplete_rows(own);
        std::ranges::transform(seen, squares.begin(), [](float share) { return 1 / share; });
        rows = own.values;
    }

    PaddedFloatMatrix rows;
    std::vector<double> squares;  // each row's product with itself
};

std::vector<float> compute_loading_signs(const CohortRows& cohort_rows, std::span<const Index> set) {
    std::vector<float> signs = compute_loadings(cohort_rows.rows, set);
    for (float& sign : signs) sign = sign < 0 ? -1 : 1;
    return signs;
}

/// The mean signed r of a set's pairs. Leaves their signed sum in `sum`.
double compute_set_coherence(const CohortRows& cohort_rows, std::span<const Index> set, std::span<const float> signs,
                             std::span<float> sum) {
    std::ranges::fill(sum, 0);
    double squares = 0;
    for (std::size_t i = 0; i < set.size(); ++i) {
        add_scaled(sum, signs[i], cohort_rows.rows[set[i]]);
        squares += cohort_rows.squares[set[i]];
    }
    return (dot(sum, sum) - squares) / static_cast<double>(set.size() * (set.size() - 1));
}

struct NullMoments {
    explicit NullMoments(std::vector<double> values)
        : mean(std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size())),
          deviation(standardise_vector(values) / std::sqrt(static_cast<double>(values.size()) - 1)) {}

    double compute_z(double value) const { return (value - mean) / deviation; }

    double mean;
    double deviation;
};

/// The squared length of a sum is skewed like a chi-square, and its cube root is close to normal (Wilson and Hilferty).
double compute_null_log_p(std::vector<double> null_values, double observed, std::size_t size) {
    const auto apply_cube_root = [&](double r) { return std::cbrt(1 + static_cast<double>(size - 1) * r); };
    std::ranges::transform(null_values, null_values.begin(), apply_cube_root);
    const double t =
        NullMoments(null_values).compute_z(apply_cube_root(observed)) / std::sqrt(1 + 1.0 / random_set_count);
    const double log_tail = compute_log_f_tail(t * t, random_set_count - 1, 1, random_set_count - 1) - std::log(2);
    return t > 0 ? log_tail : std::log1p(-std::exp(log_tail));
}

/// The sum over all pairs of genes, each with itself too, of their r in `a` times their r in `b`.
double sum_products(const PaddedFloatMatrix& a, const PaddedFloatMatrix& b) {
    const bool by_genes = a.size() * (a.get_width() + b.get_width()) < a.get_width() * b.get_width();
    const PaddedFloatMatrix left = by_genes ? multiply_matrices(a, a.make_transpose()) : compute_cross_product(a, b);
    const PaddedFloatMatrix right = by_genes ? multiply_matrices(b, b.make_transpose()) : left;
    double sum = 0;
    for (std::size_t i = 0; i < left.size(); ++i) sum += dot(left[i], right[i]);
    return sum;
}

/// A module in one cohort.
struct ModuleStructure {
    ModuleStructure(const CohortRows& cohort_rows, std::span<const Index> set, std::span<const float> signs)
        : rows(cohort_rows.rows.gather_rows(set)),
          squares(gather_elements(cohort_rows.squares, set)),
          degrees(set.size()) {
        PaddedFloatMatrix sum(1, rows.get_width());
        mean_r = compute_set_coherence(cohort_rows, set, signs, sum[0]);
        for (std::size_t i = 0; i < set.size(); ++i) degrees[i] = signs[i] * dot(rows[i], sum[0]) - squares[i];
    }

    /// Of the pairs' signed r here and there.
    double compute_covariance(const ModuleStructure& other) const {
        const auto pairs = static_cast<double>(rows.size() * (rows.size() - 1));
        return (sum_products(rows, other.rows) - compute_dot(squares, other.squares)) / pairs - mean_r * other.mean_r;
    }

    PaddedFloatMatrix rows;
    std::vector<double> squares;
    std::vector<double> degrees;  // each gene's summed r with the others
    double mean_r = 0;
};

void compare_structures(ModuleStructure before, ModuleStructure after, Preservation& found) {
    const double variances = before.compute_covariance(before) * after.compute_covariance(after);
    if (variances > 0) found.pattern_r = std::clamp(before.compute_covariance(after) / std::sqrt(variances), -1.0, 1.0);
    if (standardise_vector(before.degrees) * standardise_vector(after.degrees) > 0)
        found.hubs_r = compute_dot(before.degrees, after.degrees);
}

/// The coherences of random sets of one size, in the reference and in the cohort.
struct RandomCoherences {
    std::vector<double> before;
    std::vector<double> after;
};

/// Random sets take their signs from the reference too, and so share in any structure that both cohorts have.
RandomCoherences draw_random_coherences(const CohortRows& reference, const CohortRows& cohort, std::size_t size,
                                        std::uint64_t seed) {
    RandomCoherences drawn;
    std::vector<Index> pool = make_index_range(reference.rows.size());
    PaddedFloatMatrix sum_before(1, reference.rows.get_width()), sum_after(1, cohort.rows.get_width());
    Random random(seed, size);
    for (std::size_t draw = 0; draw < random_set_count; ++draw) {
        for (std::size_t i = 0; i < size; ++i) std::swap(pool[i], pool[i + random.draw_below(pool.size() - i)]);
        const auto set = std::span(pool).first(size);
        const std::vector<float> own_signs = compute_loading_signs(reference, set);
        drawn.before.push_back(compute_set_coherence(reference, set, own_signs, sum_before[0]));
        drawn.after.push_back(compute_set_coherence(cohort, set, own_signs, sum_after[0]));
    }
    return drawn;
}

/// The result's `genes` are row indices of `reference` and `cohort`.
Preservation measure_module(const CohortRows& reference, const CohortRows& cohort, const std::vector<Index>& members,
                            const std::map<std::size_t, RandomCoherences>& random_coherences) {
    const std::size_t size = members.size();
    if (size < min_core_size) return {.genes = members, .note = too_few_shared_note};
    if (size + min_core_size > reference.rows.size())
        return {.genes = members, .note = "no other genes to draw random sets from"};
    const std::vector<float> signs = compute_loading_signs(reference, members);
    const ModuleStructure before(reference, members, signs), after(cohort, members, signs);
    std::vector<Index> order = make_index_range(size);
    std::ranges::stable_sort(order, std::greater(), [&](Index i) { return before.degrees[i]; });
    Preservation found{.genes = gather_elements(members, order), .signs = gather_elements(signs, order)};
    compare_structures(before, after, found);

    const RandomCoherences& drawn = random_coherences.at(size);
    const NullMoments chance_before(drawn.before), chance_after(drawn.after);
    if (!(chance_after.deviation > 0)) {
        found.note = "all sets of genes are alike";
        return found;
    }
    found.z = chance_after.compute_z(after.mean_r);
    found.log_p = compute_null_log_p(drawn.after, after.mean_r, size);
    if (chance_before.compute_z(before.mean_r) >= min_reference_z) {
        found.kept = (after.mean_r - chance_after.mean) / (before.mean_r - chance_before.mean);
    } else {
        found.note = "no closer than random sets in the reference";
    }
    return found;
}

}  // namespace

std::string_view format_preservation_class(PreservationClass classification) {
    constexpr auto names = std::to_array<std::string_view>({"NA", "lost", "weak", "preserved"});
    return names.at(static_cast<std::size_t>(classification));
}

std::vector<Preservation> measure_preservation(const Profiles& reference, const Profiles& cohort,
                                               const Partition& partition, std::uint64_t seed) {
    const std::vector<Index> genes = find_genes_usable_in_all(std::array{&reference, &cohort});
    const CohortRows before(reference, genes), after(cohort, genes);
    const auto members = find_member_indices(partition, genes), all_members = partition.get_members();
    // Modules of one size share their random sets.
    std::map<std::size_t, RandomCoherences> random_coherences;
    std::vector<std::size_t> sizes;
    for (const std::vector<Index>& module : std::span(members).subspan(1)) {
        if (module.size() >= min_core_size && random_coherences.try_emplace(module.size()).second)
            sizes.push_back(module.size());
    }
    parallel_for(sizes.size(), [&](std::size_t i) {
        random_coherences.at(sizes[i]) = draw_random_coherences(before, after, sizes[i], seed);
    });
    std::vector<Preservation> modules(members.size());
    std::vector<double> log_p(members.size(), missing);
    parallel_for(members.size() - 1, [&](std::size_t index) {
        Preservation& found = modules[index + 1] = measure_module(before, after, members[index + 1], random_coherences);
        found.size = all_members[index + 1].size();
        found.genes = gather_elements(genes, found.genes);
        log_p[index + 1] = found.log_p;
    });
    const std::vector<double> log_q = adjust_benjamini_hochberg(log_p);
    for (std::size_t module = 1; module < modules.size(); ++module) {
        Preservation& found = modules[module];
        if (std::isnan(found.log_q = log_q[module])) continue;
        const bool is_above_random = is_significant_q(found.log_q), is_kept = found.kept >= min_kept_fraction;
        found.classification = is_above_random != is_kept ? PreservationClass::weak
                               : is_above_random          ? PreservationClass::preserved
                                                          : PreservationClass::lost;
    }
    return modules;
}

}  // namespace gclust
