#pragma once

#include "gclust/cohorts/preservation.hpp"
#include "gclust/plot/figure.hpp"
#include "gclust/plot/figure_style.hpp"

namespace gclust {

/// The share of each module that is kept, with a panel for each cohort.
Figure plot_preservation(const PreservationTable& table, const FigureStyle& style = {});

/// One module's correlations in the reference and in each cohort, with the genes in the same order.
Figure plot_side_by_side(const PreservationTable& table, Index module, const FigureStyle& style = {});

/// Returns the correlations among up to `max_genes` evenly spaced genes of `module`, multiplied by their signs: in the
/// reference, and then in each cohort. Empty if no cohort could test the module.
std::vector<Matrix> correlate_in_each_cohort(const PreservationTable& table, Index module, std::size_t max_genes);

/// Up to `count` modules that could be tested, by their worst class in any cohort and then by `kept`.
std::vector<Index> find_least_preserved_modules(const PreservationTable& table, std::size_t count);

}  // namespace gclust
