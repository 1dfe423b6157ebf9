#include "gclust/analysis/module_data.hpp"

#include <algorithm>

#include "analysis/check_input.hpp"
#include "analysis/expression_model.hpp"
#include "annotate/mismatch.hpp"

namespace gclust::analysis {

const ModelDescription& Correlations::describe_model() const { return model->get_description(); }

ValueScale reindex_scale(const ValueScale& scale, const ModuleTable& modules, const std::vector<Index>& rows) {
    ValueScale reindexed = scale;
    reindexed.hardly_expressed = reindexed.excluded_on_request = {};
    for (Index gene = 0; gene < rows.size(); ++gene) {
        if (modules.partition.module[gene] == 0 && std::ranges::binary_search(scale.hardly_expressed, rows[gene]))
            reindexed.hardly_expressed.push_back(gene);
    }
    return reindexed;
}

std::vector<std::string> report_absent_genes(Job& job, const ModuleTable& modules,
                                             const std::function<bool(Index)>& is_absent,
                                             std::string_view message_prefix) {
    std::vector<std::string> absent;
    for (Index gene = 0; gene < modules.genes.size(); ++gene) {
        if (modules.partition.module[gene] != 0 && is_absent(gene)) absent.push_back(modules.genes[gene]);
    }
    if (absent.empty()) return absent;
    job.add_warning(Topic::genes_not_found,
                    fmt::format("{} {} of the modules: {}", message_prefix, format_count(absent.size(), "gene"),
                                format_name_list(absent)),
                    absent);
    return absent;
}

ModuleView ModuleData::make_view() const { return correlations.model->make_view(*this); }

JoinedModules join_expression(ModuleTable modules, TableView table, const InputRequest& request,
                              const Observer& observer, const std::vector<Trait>& covariates) {
    if (request.is_similarity) throw UsageError("modules are described by an expression table, not by similarities");
    Job job(observer);
    // The scale comes from the whole table, as it did when the modules were found.
    const std::vector<std::string> table_genes = table.genes;
    const ScaledTable scaled =
        open_table(job, std::move(table), request, AutoTransformPolicy::counts_and_intensities, covariates);
    const std::vector<Index> rows = find_genes(job, modules.genes, table_genes);
    if (std::ranges::count(rows, unmatched) == std::ssize(rows))
        throw_mismatch("gene", "the module table", modules.genes, "the expression table", table_genes, 0,
                       "both must use the same names, and ‹id-column› takes the table's from another of its columns");
    JoinedModules joined = scaled.model->join_modules(job, std::move(modules), scaled, rows, request.method);
    joined.correlations.method = request.method;
    for (const Trait& covariate : covariates) joined.correlations.regressed.push_back(covariate.name);
    return joined;
}

std::vector<Index> choose_modules(const ModuleTable& modules, const std::vector<std::string>& names) {
    const std::vector<std::string>& known = modules.module_names;
    for (const std::string& name : names) {
        if (std::ranges::count(known, name) > 0) continue;
        throw DataError(fmt::format("no module is named '{}'; there are {}", name, format_name_list(known)));
    }
    std::vector<Index> chosen = make_index_range(known.size());
    std::erase_if(chosen, [&](Index module) {
        return names.empty() ? module == 0 : std::ranges::count(names, known[module]) == 0;
    });
    return chosen;
}

}  // namespace gclust::analysis
