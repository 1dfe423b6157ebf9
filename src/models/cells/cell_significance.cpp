#include "models/cells/cell_significance.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "models/covariance/likelihood.hpp"

namespace gclust {
namespace {

/// `support` over r * sqrt(cells) is about 1 if all cells contribute to a correlation, as under a batch effect, and
/// below this for the markers of a type that holds under a quarter of the cells.
constexpr double max_marker_support_ratio = 0.6;

/// The evidence that the two closest genes of each module mark a minority of the cells, by module number. Profiles
/// cannot show that, since they take two genes that agree for duplicates.
std::vector<double> test_marker_pairs(const CellModel& cells, const Partition& partition) {
    const std::vector<double> weights = cells.compute_gene_weights(partition);
    auto members = partition.get_members();
    Partition pairs{std::vector<Index>(partition.module.size())};
    for (Index module = 1; module < members.size(); ++module) {
        std::erase_if(members[module], [&](Index gene) { return !cells.is_usable(gene); });
        if (members[module].size() < 2) continue;
        std::ranges::stable_sort(members[module], std::greater(), [&](Index gene) { return weights[gene]; });
        pairs.module[members[module][0]] = pairs.module[members[module][1]] = module;
    }
    const GeneFits fits = cells.fit_members(pairs, std::vector<double>(weights.size(), 1));
    const auto cell_count = static_cast<double>(cells.get_nonempty_count());
    const double penalty = compute_selection_penalty(2, 0, static_cast<double>(cells.get_usable_count()), cell_count);
    std::vector<double> evidence(members.size(), missing);
    for (Index module = 1; module < members.size(); ++module) {
        if (members[module].size() < 2) continue;
        const Index gene = members[module][0];
        const double r = fits.leave_one_out_r(gene, module - 1), z = fits.z(gene, module - 1);
        if (r >= min_marker_correlation &&
            fits.support(gene, module - 1) < max_marker_support_ratio * r * std::sqrt(cell_count))
            evidence[module] = (z * z / 2 - penalty) / std::numbers::ln10;
    }
    return evidence;
}

}  // namespace

std::vector<SignificanceResult> test_cell_profiles(const CellModel& cells, const SignificanceTest& test,
                                                   const Partition& partition) {
    std::vector<SignificanceResult> results = test.test_gene_set(partition);
    if (!cells.is_panel()) return results;
    const std::vector<double> of_pairs = test_marker_pairs(cells, partition);
    for (std::size_t module = 1; module < results.size(); ++module) {
        if (!is_significant(results[module].evidence) && is_significant(of_pairs[module]))
            results[module] = {of_pairs[module]};
    }
    return results;
}

std::vector<SignificanceResult> test_cell_modules(const CellModel& cells, const SignificanceTest& test,
                                                  const Partition& partition) {
    std::vector<SignificanceResult> results = test_cell_profiles(cells, test, partition);
    std::vector<Index> passing = make_index_range(results.size());
    std::erase_if(passing, [&](Index module) { return !is_significant(results[module].evidence); });
    const auto members = gather_elements(partition.get_members(), passing);
    const Partition tested = make_partition_from_groups(members, partition.module.size());
    const GeneFits fits = cells.fit_members(tested, cells.compute_gene_weights(tested));
    for (Index i = 0; i < passing.size(); ++i) {
        if (!has_support(fits, i + 1, members[i])) results[passing[i]] = {0, RejectionReason::few_cells};
    }
    return results;
}

}  // namespace gclust
