#include "plot/cohort_figures.hpp"
#include "report/get_names.hpp"
#include "report/page_data.hpp"

namespace gclust::page {
namespace {

/// The page draws a module's correlations about 200 pixels wide.
constexpr std::size_t max_side_by_side_genes = 50;

/// Returns the lower triangle of each cohort's matrix, in hundredths.
std::string pack_correlations(const PreservationTable& table, Index module) {
    Json triangles = Json::array();
    for (const Matrix& r : correlate_in_each_cohort(table, module, max_side_by_side_genes)) {
        Json& triangle = triangles.emplace_back();
        for (std::size_t i = 0; i < r.get_row_count(); ++i) {
            for (std::size_t j = 0; j <= i; ++j) triangle[i].push_back(round_to_decimals(100 * r(i, j), 0));
        }
    }
    return pack_json(triangles);
}

}  // namespace

Json describe_cohorts(const PreservationTable& table) {
    Json rows = Json::array(), correlations = Json::array();
    for (Index module = 1; module < table.module_names.size(); ++module) {
        correlations.push_back(pack_correlations(table, module));
        for (const CohortPreservation& cohort : table.cohorts) {
            const Preservation& found = cohort.modules[module];
            rows.push_back({{"module", module - 1},
                            {"cohort", cohort.name},
                            {"verdict", format_preservation_class(found.classification)},
                            {"note", found.note},
                            {"shared", found.genes.size()},
                            {"kept", found.kept},
                            {"logQ", found.log_q},
                            {"z", found.z},
                            {"hubs", found.hubs_r},
                            {"pattern", found.pattern_r},
                            {"differsLogQ", found.differs_log_q}});
        }
    }
    return {{"reference", table.reference},
            {"names", get_names(table.cohorts)},
            {"rows", std::move(rows)},
            {"correlations", std::move(correlations)}};
}

}  // namespace gclust::page
