#include "gclust/analysis/extract.hpp"

#include <algorithm>

#include "analysis/scale_values.hpp"
#include "gclust/analysis/module_data.hpp"
#include "models/cells/recognise_cells.hpp"

namespace gclust::analysis {
namespace {

std::vector<Index> find_rows(Job& job, const TableView& table, const std::vector<std::string>& requested_genes) {
    std::vector<Index> rows = find_genes(job, requested_genes, table.genes);
    std::vector<std::string> absent;
    for (std::size_t i = 0; i < requested_genes.size(); ++i) {
        if (rows[i] == unmatched) absent.push_back(requested_genes[i]);
    }
    std::erase(rows, unmatched);
    std::ranges::sort(rows);
    if (absent.empty()) return rows;
    const std::string message =
        fmt::format("the expression table lacks {}: {}", format_count(absent.size(), "gene"), format_name_list(absent));
    if (rows.empty()) throw DataError(fmt::format("{}; it has {}", message, format_name_list(table.genes)));
    job.add_warning(Topic::genes_not_found, message, absent);
    return rows;
}

}  // namespace

ExtractResult extract(const ModuleTable& modules, const TableView* expression, const ExtractRequest& request,
                      const Observer& observer) {
    if (expression != nullptr && expression->values.is_sparse() && is_single_cells(*expression))
        throw DataError(
            "the rows of single cells are too long for a table; leave out ‹expression› for a list of the genes, or sum "
            "the cells first with gclust prepare ‹pseudobulk›");
    Job job(observer);
    ExtractResult result;
    auto members = modules.partition.get_members();
    if (request.core) {
        const Partition cores = get_core_partition(modules);
        for (Index module = 1; module < members.size(); ++module)
            std::erase_if(members[module], [&](Index gene) { return cores.module[gene] == 0; });
    }
    for (Index module : choose_modules(modules, request.modules)) {
        const std::vector<std::string> genes = gather_elements(modules.genes, members[module]);
        result.modules.push_back({modules.module_names[module], genes});
        result.genes.insert(result.genes.end(), genes.begin(), genes.end());
    }
    if (expression != nullptr) {
        ScaledTable scaled =
            scale_values(job, *expression, request.values, AutoTransformPolicy::counts_and_intensities);
        result.rows = select_genes(scaled.table, find_rows(job, *expression, result.genes));
        result.scale = std::move(scaled.scale);
    }
    job.add_note(Topic::result, fmt::format("took {} from {}", format_count(result.genes.size(), "gene"),
                                            format_count(result.modules.size(), "module")));
    result.diagnostics = job.get_diagnostics();
    return result;
}

}  // namespace gclust::analysis
