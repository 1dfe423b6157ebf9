#include "gclust/annotate/module_eigengenes.hpp"

#include <algorithm>
#include <cmath>

#include "core/derived_views.hpp"
#include "core/parallel.hpp"
#include "correlation/eigengene.hpp"
#include "gclust/correlation/coherence.hpp"

namespace gclust {
namespace {

/// Positive if `eigengene` runs with the genes whose sign is 1.
double compute_sign_agreement(const Eigengene& eigengene, std::span<const Index> members,
                              std::span<const double> signs) {
    double sum = 0;
    for (std::size_t i = 0; i < members.size(); ++i) sum += signs[members[i]] * eigengene.loadings[i];
    return sum;
}

}  // namespace

ModuleEigengenes find_module_eigengenes(const TableView& table, const Profiles& profiles, const Partition& partition,
                                        std::span<const double> signs) {
    const Index count = partition.module_count();
    const std::vector<std::vector<Index>> usable = sort_members_by_name(partition, profiles.usable);
    ModuleEigengenes result{Matrix(count, table.samples.size(), missing), std::vector<double>(count, missing),
                            std::vector<double>(table.genes.size(), missing)};
    parallel_for(count, [&](std::size_t row) {
        const std::vector<Index>& members = usable[row + 1];
        if (members.empty()) return;
        Eigengene eigengene = find_eigengene(profiles, members);
        if (!signs.empty() && compute_sign_agreement(eigengene, members, signs) < 0) {
            for (double& value : eigengene.values) value = -value;
        }
        std::vector<std::size_t> gaps(profiles.samples.size());
        for (Index gene : members) {
            result.membership[gene] = correlate_with(profiles, gene, eigengene.values);
            for (Index column : profiles.gaps[gene]) ++gaps[column];
        }
        for (std::size_t column = 0; column < gaps.size(); ++column) {
            if (gaps[column] < members.size()) result.values(row, profiles.samples[column]) = eigengene.values[column];
        }
        result.variance_explained[row] = eigengene.variance_explained;
    });
    return result;
}

MatrixView compute_all_memberships(const Profiles& profiles, const ModuleEigengenes& eigengenes) {
    return correlate_with_each(profiles, to_matrix(select_columns(eigengenes.values, profiles.samples)));
}

}  // namespace gclust
