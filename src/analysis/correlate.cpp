#include "gclust/analysis/correlate.hpp"

#include "analysis/check_input.hpp"
#include "analysis/open_cells.hpp"
#include "models/cells/recognise_cells.hpp"

namespace gclust::analysis {

CorrelateResult correlate(TableView table, const InputRequest& request, const Observer& observer) {
    if (request.is_similarity) throw UsageError("a similarity matrix is correlated already");
    if (is_single_cell_input(table, request) || (table.values.is_sparse() && is_single_cells(table)))
        throw DataError(
            "in single cells, r between two genes is mostly noise and depth; gclust modules finds the genes that go "
            "together, and gclust prepare ‹pseudobulk› sums the cells into samples that can be correlated");
    Job job(observer);
    return {open_correlations(job, open_table(job, std::move(table), request, AutoTransformPolicy::nothing), request),
            job.get_diagnostics()};
}

}  // namespace gclust::analysis
