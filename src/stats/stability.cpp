#include "stats/stability.hpp"

#include "stats/ranks.hpp"

namespace gclust {

Stability::Stability(Partition reference) : reference_(std::move(reference)), sums_(reference_.module.size()) {}

void Stability::add_rerun(const Partition& rerun) {
    ++reruns_;
    const auto own = reference_.get_members(), other = rerun.get_members();
    for (Index gene : own[0]) sums_[gene] += rerun.module[gene] == 0 ? 1 : 0;
    std::vector<double> shared(other.size());
    for (const auto& genes : std::span(own).subspan(1)) {
        for (Index gene : genes) ++shared[rerun.module[gene]];
        for (Index gene : genes) {
            if (const Index module = rerun.module[gene]; module != 0) {
                sums_[gene] +=
                    shared[module] / (static_cast<double>(genes.size() + other[module].size()) - shared[module]);
            }
        }
        for (Index gene : genes) shared[rerun.module[gene]] = 0;
    }
}

std::vector<double> Stability::get_gene_stability() const {
    std::vector<double> means = sums_;
    for (double& mean : means) mean /= static_cast<double>(reruns_);
    return means;
}

std::vector<double> Stability::get_module_stability() const {
    const std::vector<double> genes = get_gene_stability();
    std::vector<double> means;
    for (const auto& members : reference_.get_members()) {
        std::vector<double> values = gather_elements(genes, members);
        means.push_back(compute_sorted_sum(values) / static_cast<double>(values.size()));
    }
    return means;
}

}  // namespace gclust
