#pragma once

#include "gclust/analysis/clustering.hpp"
#include "gclust/correlation/overlap.hpp"
#include "gclust/mmc/cluster_by_mmc.hpp"

namespace gclust::analysis {

struct MmcRequest {
    ClusteringRequest clustering = {};
    Search search = Search::fast;
    std::optional<double> sigma = {};  // searched if empty
    bool power = false;                // weighs pairs by |r|^beta in place of the Gaussian
    std::optional<double> beta = {};   // searched if empty; implies `power`
    bool overlap = false;
    double overlap_power = OverlapOptions().power;

    Kernel get_kernel() const { return power || beta ? Kernel::power : Kernel::gaussian; }
    /// The kernel's own parameter: its name, and its value at a sigma of the search.
    std::string get_parameter_name() const { return get_kernel() == Kernel::power ? "beta" : "sigma"; }
    double get_parameter(double at_sigma) const {
        return get_kernel() == Kernel::power ? beta.value_or(compute_beta(at_sigma)) : at_sigma;
    }
};

struct MmcResult : Clustering {
    MmcModules found = {};
    MmcRequest options = {};
};

/// Throws the UsageError that `mmc` would, for a caller that has yet to read its table.
void check(const MmcRequest& request);

/// `gclust mmc`: every gene in a module, by Modulated Modularity Clustering.
MmcResult mmc(TableView table, const MmcRequest& request = {}, const Observer& observer = {});

}  // namespace gclust::analysis
