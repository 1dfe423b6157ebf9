#pragma once

#include <optional>
#include <span>

#include "gclust/annotate/enrich.hpp"
#include "gclust/annotate/module_view.hpp"
#include "gclust/annotate/traits.hpp"
#include "gclust/plot/figure.hpp"
#include "gclust/plot/figure_style.hpp"

namespace gclust {

/// For the figures of many modules, which set them in the order of their tree.
struct ModuleFigureOptions {
    FigureStyle style = {};
    std::vector<Index> modules = {};  // empty for all
    bool is_signed = false;           // only positive correlations are strong, in the tree and the network
    /// The heatmap also has the genes in no module, which are otherwise shown only if there are no modules.
    bool all_genes = false;
    std::optional<double> threshold = {};  // the network links every pair of genes at least this strong
    bool shows_q = false;                  // the traits heatmap prints each q under its r
};

/// The correlations of genes in the order of their modules, averaged in bins where there are many.
Figure plot_correlations(const ModuleView& view, const ModuleFigureOptions& options = {});

/// The mean |r| within and between modules.
Figure plot_module_correlations(const ModuleView& view, const ModuleFigureOptions& options = {});

/// The hierarchy of modules, with the size and top genes of each.
Figure plot_tree(const ModuleView& view, const ModuleFigureOptions& options = {});

/// Modules in a ring, linked to those that they correlate with. Each is a disc of linked genes, with its top ones
/// named.
Figure plot_network(const ModuleView& view, const ModuleFigureOptions& options = {});

/// The r of each module's eigengene with each numeric trait, and with each text trait and its levels.
Figure plot_traits(const ModuleView& view, const SampleSheet& sheet, const TraitTests& tests,
                   const ModuleFigureOptions& options = {});

/// Each module's best gene sets.
Figure plot_gene_sets(const ModuleView& view, const MatchedSets& sets, const ModuleFigureOptions& options = {});

// The rest need an expression table, and take traits that go by its columns.

/// The samples on the first two principal components of all genes, or of those of the options' modules, with the
/// outliers of the whole table named. They are coloured by the one of `traits` that fits the components best.
Figure plot_samples(const ModuleView& view, std::span<const Trait> traits, const ModuleFigureOptions& options = {});

/// A module's expression under its eigengene. Samples go by the levels of `trait`, or by its values if it is numeric,
/// and then by the eigengene. `trait` may be null.
Figure plot_expression(const ModuleView& view, Index module, const Trait* trait, const FigureStyle& style = {});

/// Each gene's r with a trait, after the covariates, against its membership of the module.
Figure plot_membership(const ModuleView& view, Index module, const Trait& trait, std::span<const Trait> covariates,
                       const FigureStyle& style = {});

/// The trait that goes best with a module: that of the lowest p, or without any p of the largest r. It may be null.
const Trait* find_best_trait(Index module, const SampleSheet& sheet, const TraitTests& tests);

/// The same among the text traits with few enough levels for colours to tell apart.
const Trait* find_best_grouping(Index module, const SampleSheet& sheet, const TraitTests& tests);

}  // namespace gclust
