#pragma once

#include <functional>
#include <vector>

#include "gclust/annotate/enrich.hpp"
#include "gclust/annotate/traits.hpp"
#include "gclust/core/module_table.hpp"

// Results as the tables that the commands write.
namespace gclust {

std::vector<Column> make_enrichment_columns(const Enrichments& found, const MatchedSets& sets,
                                            const ModuleTable& modules);

std::vector<Column> make_trait_columns(const TraitTests& tests, const SampleSheet& sheet, const ModuleTable& modules);

/// As a sample sheet has it.
Column convert_trait_to_column(const Trait& trait);

/// n, r, p and q.
std::vector<Column> make_association_columns(const std::vector<Association>& associations,
                                             const std::vector<double>& log_q);

/// A row for each of `count` partitions, with the enrichment of lowest p among all of its modules.
std::vector<Column> make_best_enrichment_columns(const MatchedSets& sets, std::size_t count,
                                                 const std::function<Partition(std::size_t)>& partition_at);

}  // namespace gclust
