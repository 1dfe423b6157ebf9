#include "clustering/mixture/find_cell_modules.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "clustering/mixture/marker_seeds.hpp"
#include "clustering/mixture/search.hpp"
#include "models/cells/cell_significance.hpp"
#include "stats/ranks.hpp"

namespace gclust {
namespace {

/// Profiles exclude count noise, so a gradient between cell states would be split into several modules. A higher
/// overlap penalty prevents that, and a lower module penalty retains the few markers of a rare cell type.
constexpr Hyperparameters cell_profile_hyperparameters{
    .module_penalty = 13, .overlap_penalty = 12.5, .max_overlap_penalty = 3.25};
/// At this z, a gene is about as likely to be a weak member as one of some thousands of others.
constexpr double min_member_z = 3.5;
/// In real cells most genes follow each score a little. A member lies this many of their deviations out.
constexpr double min_member_deviations = 3;
/// This r is always enough, since a panel of markers or a filtered table has no ordinary genes.
constexpr double sufficient_correlation = 0.12;
/// Under this r a gene shares less than a thousandth of its variance, however many cells make that certain.
constexpr double min_cell_correlation = 0.03;
/// A core gene's z would not come up once among all pairs of genes and modules.
constexpr double min_core_z = 5;
/// The first iteration adds the weak genes; the second assigns them by scores that include them.
constexpr int assignment_iterations = 2;

/// A type that the first seeds set apart can reveal a further one.
constexpr int max_seed_rounds = 2;

/// Each gene's module, and its r with the others there.
struct WeightedAssignment {
    Partition partition;
    std::vector<double> weights;
    std::vector<SignificanceResult> test_results = {};  // entry m - 1 is of module m, as of the last test
};

/// Keeps these modules, numbered by falling size, and returns their old numbers.
std::vector<Index> filter_and_renumber_modules(
    Partition& partition, const std::function<bool(Index, const std::vector<Index>&)>& is_retained) {
    const auto members = partition.get_members();
    std::vector<Index> order = make_index_range(members.size());
    std::erase_if(order, [&](Index module) {
        return module == 0 || members[module].empty() || !is_retained(module, members[module]);
    });
    std::ranges::stable_sort(order, std::greater(), [&](Index module) { return members[module].size(); });
    partition = make_partition_from_groups(gather_elements(members, order), partition.module.size());
    return order;
}

/// The deviation of ordinary genes' r with the median module's score.
double estimate_background_deviation(const GeneFits& fits, std::span<const Index> genes) {
    constexpr double deviations_per_median = 1.4826;
    std::vector<double> spreads(fits.r.get_column_count()), values(genes.size());
    for (std::size_t module = 0; module < spreads.size(); ++module) {
        std::ranges::transform(genes, values.begin(), [&](Index gene) { return fits.leave_one_out_r(gene, module); });
        const double middle = compute_median(values);
        for (double& value : values) value = std::abs(value - middle);
        spreads[module] = deviations_per_median * compute_median(values);
    }
    return compute_median(spreads);
}

void assign_genes(const CellModel& cells, std::span<const Index> genes, const ModuleOptions& options,
                  WeightedAssignment& assignment, std::vector<RejectionReason>& rejection_reasons) {
    const GeneFits fits = cells.fit_genes(assignment.partition, assignment.weights);
    const double root_of_cells = std::sqrt(static_cast<double>(cells.get_nonempty_count()));
    const double z_threshold = std::max(
        min_member_z, root_of_cells * std::min(sufficient_correlation,
                                               min_member_deviations * estimate_background_deviation(fits, genes)));
    const auto before = assignment.partition.get_members();
    for (Index gene : genes) {
        double best = min_cell_correlation;
        assignment.partition.module[gene] = 0;
        for (Index module = 1; module < before.size(); ++module) {
            const double r = fits.leave_one_out_r(gene, module - 1);
            // The z of a rare type's marker is limited by the number of its cells, however large the table is.
            const double min_z =
                std::abs(r) >= min_marker_correlation ? std::min(z_threshold, min_core_z) : z_threshold;
            if (get_strength(fits.z(gene, module - 1), options.is_signed) < min_z || !(std::abs(r) > best)) continue;
            best = std::abs(assignment.weights[gene] = r);
            assignment.partition.module[gene] = module;
        }
    }
    filter_and_renumber_modules(assignment.partition, [&](Index module, const std::vector<Index>& members) {
        if (has_support(fits, module, members)) return members.size() >= options.min_size;
        for (Index gene : before[module]) rejection_reasons[gene] = RejectionReason::few_cells;
        return false;
    });
}

void remove_insignificant_modules(const CellModel& cells, const SignificanceTest& test,
                                  WeightedAssignment& assignment) {
    const std::vector<SignificanceResult> results = test_cell_profiles(cells, test, assignment.partition);
    assignment.test_results = gather_elements(
        results, filter_and_renumber_modules(assignment.partition, [&](Index module, const std::vector<Index>&) {
            return is_significant(results[module].evidence);
        }));
}

/// Recomputes the weights from their signs, as for the scores of any module table, and fits all genes.
GeneFits refit_assignment(const CellModel& cells, WeightedAssignment& assignment) {
    for (double& weight : assignment.weights) weight = weight < 0 ? -1 : 1;
    assignment.weights = cells.compute_gene_weights(assignment.partition, assignment.weights);
    return cells.fit_genes(assignment.partition, assignment.weights);
}

/// Makes a module of each seed. Its genes leave their former modules.
void add_seed_modules(const std::vector<std::vector<Index>>& seeds, WeightedAssignment& assignment) {
    Index module = assignment.partition.module_count();
    for (const std::vector<Index>& seed : seeds) {
        ++module;
        for (Index gene : seed) {
            assignment.partition.module[gene] = module;
            assignment.weights[gene] = 1;
        }
    }
    filter_and_renumber_modules(assignment.partition, [](Index, const std::vector<Index>&) { return true; });
}

/// `columns` has each module's number in the fits.
void describe_genes(const GeneFits& fits, const std::vector<Index>& columns, bool is_signed, Modules& result) {
    const std::size_t genes = result.partition.module.size();
    result.membership = result.sign = result.next_membership = std::vector<double>(genes, missing);
    result.next_module = result.core = std::vector<Index>(genes);
    for (Index gene = 0; gene < genes; ++gene) {
        const Index own = result.partition.module[gene];
        for (Index module = 1; module <= columns.size(); ++module) {
            const double score = get_strength(fits.r(gene, columns[module - 1] - 1), is_signed);
            if (module == own || std::isnan(score) || score <= result.next_membership[gene]) continue;
            result.next_module[gene] = module;
            result.next_membership[gene] = score;
        }
        if (own == 0) continue;
        const Index column = columns[own - 1] - 1;
        result.membership[gene] = std::abs(fits.r(gene, column));
        result.sign[gene] = fits.r(gene, column) < 0 ? -1 : 1;
        const bool is_shared = result.next_membership[gene] >= max_core_next_r_ratio * result.membership[gene];
        result.core[gene] = std::abs(fits.z(gene, column)) >= min_core_z && !is_shared ? 1 : 0;
        result.rejection_reasons[gene] = RejectionReason::none;
    }
}

}  // namespace

Modules find_cell_modules(const CellModel& cells, const Profiles& profiles, const SignificanceTest& test,
                          const ModuleOptions& options, const Progress& progress) {
    const auto [gene_assignments, converged] =
        search_modules(std::array{&profiles}, 1, options, cell_profile_hyperparameters, progress);
    WeightedAssignment assignment{make_assignment_partition(gene_assignments), {}};
    for (const GeneAssignment& gene_assignment : gene_assignments)
        assignment.weights.push_back(gene_assignment.r < 0 ? -1 : 1);

    Modules result;
    result.converged = converged;
    result.rejection_reasons.resize(gene_assignments.size());
    // Returns whether the significance test removed a module.
    const auto reassign_genes = [&](WeightedAssignment& current) {
        for (int round = 0; round < assignment_iterations && current.partition.module_count() > 0; ++round)
            assign_genes(cells, profiles.usable, options, current, result.rejection_reasons);
        const Index tested_count = current.partition.module_count();
        remove_insignificant_modules(cells, test, current);
        return current.partition.module_count() < tested_count;
    };
    remove_insignificant_modules(cells, test, assignment);
    reassign_genes(assignment);
    GeneFits fits = refit_assignment(cells, assignment);
    for (int round = 0; round < max_seed_rounds; ++round) {
        const auto seeds = find_marker_seeds(cells, profiles, assignment.partition, assignment.weights, fits);
        if (seeds.empty()) break;
        WeightedAssignment extended = assignment;
        add_seed_modules(seeds, extended);
        const auto has_grown = [&] { return extended.partition.module_count() > assignment.partition.module_count(); };
        // The second call returns the genes of a rejected seed to their former modules.
        if (reassign_genes(extended) && has_grown()) reassign_genes(extended);
        if (!has_grown()) break;
        assignment = std::move(extended);
        fits = refit_assignment(cells, assignment);
    }

    const std::vector<Index> columns =
        filter_and_renumber_modules(assignment.partition, [&](Index module, const std::vector<Index>& genes) {
            const bool is_retained = has_support(fits, module, genes);
            if (!is_retained)
                for (Index gene : genes) result.rejection_reasons[gene] = RejectionReason::few_cells;
            return is_retained;
        });
    result.partition = std::move(assignment.partition);
    describe_genes(fits, columns, options.is_signed, result);
    const auto members = result.partition.get_members();
    result.modules.resize(members.size());
    for (Index module = 1; module < members.size(); ++module) {
        const Index column = columns[module - 1];
        result.modules[module] = {compute_variance_explained(fits, column, members[module]),
                                  assignment.test_results[column - 1].evidence};
    }
    return result;
}

}  // namespace gclust
