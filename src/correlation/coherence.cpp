#include "gclust/correlation/coherence.hpp"

#include <algorithm>
#include <numeric>

#include "core/parallel.hpp"
#include "correlation/row_sums.hpp"

namespace gclust {
namespace {

/// Initialises each sign from the correlation with `hub`, then updates it from the signed sum over all members.
std::vector<double> find_signs(const TileSource& source, std::span<const Index> genes, std::size_t hub) {
    const auto get_sign = [](double value) { return value < 0 ? -1.0 : 1.0; };
    std::vector<double> signs;
    for (Index gene : genes) signs.push_back(get_sign(source.compute_exact(gene, genes[hub])));
    signs = sum_strengths(source, genes, signs, true);
    std::transform(signs.begin(), signs.end(), signs.begin(), get_sign);
    if (std::reduce(signs.begin(), signs.end()) < 0)
        std::transform(signs.begin(), signs.end(), signs.begin(), std::negate());
    return signs;
}

}  // namespace

std::vector<std::vector<Index>> sort_members_by_name(const Partition& partition, std::span<const Index> usable) {
    std::vector<std::vector<Index>> members(partition.module_count() + 1);
    for (Index gene : usable) members[partition.module[gene]].push_back(gene);
    return members;
}

Coherence measure_coherence(const TileSource& source, const Partition& partition) {
    const auto members = sort_members_by_name(partition, source.get_usable_genes());
    const std::vector<double> undefined(partition.module.size(), missing);
    Coherence coherence{undefined, std::vector<double>(members.size(), missing), undefined};
    parallel_for(members.size() - 1, [&](std::size_t index) {
        const std::vector<Index>& genes = members[index + 1];
        if (genes.empty()) return;
        const std::vector<Moments> moments =
            compute_strength_moments(source, genes, std::vector<double>(genes.size(), 1));
        const auto hub =
            std::max_element(moments.begin(), moments.end(), [](auto& a, auto& b) { return a.sum < b.sum; });
        const std::vector<double> signs = find_signs(source, genes, hub - moments.begin());
        Moments all;
        for (std::size_t i = 0; i < genes.size(); ++i) {
            all += moments[i];
            coherence.gene_mean[genes[i]] = std::min(moments[i].get_mean(), 1.0);
            coherence.sign[genes[i]] = signs[i];
        }
        coherence.module_mean[index + 1] = std::min(all.get_mean(), 1.0);
    });
    return coherence;
}

}  // namespace gclust
