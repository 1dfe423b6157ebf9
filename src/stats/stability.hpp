#pragma once

#include <vector>

#include "gclust/core/partition.hpp"

namespace gclust {

/// How well the modules of `reference` are reproduced by other partitions of the same genes, in [0, 1].
class Stability {
public:
    explicit Stability(Partition reference);

    void add_rerun(const Partition& rerun);

    /// For a gene in a module, the mean Jaccard index of that module and the gene's module in each rerun (0 where it
    /// has none). For a gene in no module, the share of the reruns that leave it out too.
    std::vector<double> get_gene_stability() const;
    /// The mean over each module's genes, by module number.
    std::vector<double> get_module_stability() const;

private:
    Partition reference_;
    std::vector<double> sums_;
    std::size_t reruns_ = 0;
};

}  // namespace gclust
