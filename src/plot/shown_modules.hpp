#pragma once

#include <string>
#include <utility>
#include <vector>

#include "gclust/plot/module_figures.hpp"

namespace gclust {

/// The modules that the options choose, by number and in the order of their tree.
std::vector<Index> get_selected_modules(const ModuleView& view, const ModuleFigureOptions& options);
std::vector<Index> get_ordered_modules(const ModuleView& view, const ModuleFigureOptions& options);

/// The `count` largest of `modules`, in the order that they had.
std::vector<Index> select_largest_modules(const ModuleView& view, std::vector<Index> modules, std::size_t count);

/// Up to `count` usable genes from the hub down, and what they are called. Of the probes of one gene only
/// the first counts, and a probe without a symbol only if none has one.
std::vector<Index> get_top_genes(const ModuleView& view, Index module, std::size_t count);
std::vector<std::string> get_top_gene_labels(const ModuleView& view, Index module, std::size_t count);

/// "38 samples", or "3000 of 12000 cells".
std::string format_sample_count(const ModuleView& view, std::size_t shown);

/// A sort key that puts the lowest p first, and then the largest |r|.
std::pair<double, double> get_association_rank(const Association& association);

}  // namespace gclust
