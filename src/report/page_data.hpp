#pragma once

#include <nlohmann/json.hpp>

#include "gclust/annotate/enrich.hpp"
#include "gclust/annotate/traits.hpp"
#include "plot/module_graph.hpp"
#include "report/make_report.hpp"

namespace gclust::page {

// The parts of the data that the page's script reads. web/src/types.d.ts lists their fields. NaN becomes null.

using Json = nlohmann::json;

/// A column of single cells with more levels, such as their barcodes or clones, is tested only as a whole.
inline constexpr std::size_t max_cell_trait_levels = 200;

/// For values that are only drawn, or displayed with exactly `decimals`. Others would be rounded twice.
double round_to_decimals(double value, int decimals);
/// Rounds to the digits that a command writes for a float.
double round_to_float_digits(double value);

/// Gives a table without `next_module` its own.
Json describe_genes(const ModuleView& view, bool is_signed);
/// The genes in no module, by reason.
Json describe_unassigned_genes(const ModuleView& view);
Json describe_graph(const Graph& graph);
Json describe_cohorts(const PreservationTable& table);
Json describe_modules(const ModuleView& view, const ReportContents& contents, const TraitTests& tests);
/// The families of modules, largest first, with what each follows, its best gene set and its profile.
Json describe_families(const ModuleView& view, const ReportContents& contents, bool is_signed);
/// The clusters at each stop of the Tcurv slider.
Json describe_threshold_slider(const ModuleView& view, const ReportContents& contents);

/// Adds the modules' scores in single cells, and the few expression values that the page has of those.
void add_cells(Json& data, const ModuleView& view, const ReportContents& contents);
/// Returns the columns that the page can group by: the traits at their own indices, then the covariates and, if the
/// observations are no replicates, the unit.
std::vector<Trait> list_sheet_columns(const ModuleView& view, const SampleSheet& sheet);
Json describe_sheet(const ModuleView& view, const SampleSheet& sheet, const TraitTests& tests);

/// For each module from 1, all of its enriched sets, the best first.
Json list_enriched_sets(const MatchedSets& sets, const Partition& partition);
/// For each of `modules` from 1, its tests of traits, the best first.
Json list_trait_tests(const ModuleView& view, const SampleSheet& sheet, const TraitTests& tests, Index modules);
/// Every set, with those of its genes that the graph shows.
std::string pack_sets(const MatchedSets& sets, const Graph& graph);

/// For each module from 1, the modules whose eigengenes are closest to its own.
Json list_closest_modules(const ModuleView& view, bool is_signed);
/// Each gene's closest genes.
Json describe_closest_genes(const ModuleView& view, bool is_signed);

/// As gzip, and then in base64.
std::string pack_text(std::string_view text);
std::string pack_json(const Json& data);
/// The rows of the genes in `groups`, as packed lines of TSV. Where they would not fit, each group keeps its first
/// ones.
Json pack_expression(const TableView& table, const std::vector<std::vector<Index>>& groups, std::size_t max_bytes);

}  // namespace gclust::page
