#pragma once

#include <span>
#include <string>

#include "gclust/clustering/curvature/cluster_by_curvature.hpp"
#include "gclust/mmc/cluster_by_mmc.hpp"
#include "gclust/plot/figure.hpp"
#include "gclust/plot/figure_style.hpp"

namespace gclust {

// The figures that show how a stage made its choice.

struct FilterScores {
    std::string criterion;
    std::span<const double> scores;  // NaN for an excluded gene
    /// From `compute_mean_null_scores`, with one for each score that is not NaN. If empty, scores are set against their
    /// ranks.
    std::span<const double> null_scores;
    double cut = missing;  // the lowest score that passed
};

/// The q-q plot of Tritchler, Parkhomenko and Beyene (2009), with the count of genes above each height on the right.
Figure plot_filter_scores(const FilterScores& input, const FigureStyle& style = {});

/// Q against sigma, or against beta for the power kernel.
Figure plot_modularity_curve(const MmcModules& found, Kernel kernel = Kernel::gaussian, const FigureStyle& style = {});

/// The genes' curvature beside the null's, and the sweep over both thresholds if one was made.
Figure plot_curvature(const CurvatureClusters& found, const FigureStyle& style = {});

}  // namespace gclust
