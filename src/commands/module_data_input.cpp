#include "commands/module_data_input.hpp"

#include <algorithm>

#include "commands/cohort_input.hpp"
#include "commands/correlation_input.hpp"
#include "commands/input.hpp"
#include "gclust/analysis/cohorts.hpp"

namespace gclust::commands {
namespace {

void append_unlisted_genes(const std::vector<std::string>& table_genes, ModuleTable& modules) {
    const std::vector<Index> rows = match_names(modules.genes, table_genes, NameKind::gene).positions;
    // The join reports tables that share no gene.
    if (std::ranges::count(rows, unmatched) == std::ssize(rows)) return;
    const std::size_t listed_count = modules.genes.size();
    std::vector<bool> is_listed(table_genes.size());
    for (Index row : rows) {
        if (row != unmatched) is_listed[row] = true;
    }
    for (std::size_t row = 0; row < table_genes.size(); ++row) {
        if (!is_listed[row]) modules.genes.push_back(table_genes[row]);
    }
    modules.partition.module.resize(modules.genes.size());
    for (std::vector<double>* values : {&modules.sign, &modules.centrality}) {
        if (!values->empty()) values->resize(modules.genes.size(), missing);
    }
    if (!modules.core.empty()) modules.core.resize(modules.genes.size());
    if (!modules.symbols.empty()) modules.symbols.resize(modules.genes.size());
    modules.reasons.resize(listed_count);
    modules.reasons.resize(modules.genes.size(), "not in the module table");
    // The columns of a table that was read are text, in which an empty field is a missing value.
    for (Column& column : modules.columns)
        std::visit([&](auto& values) { values.resize(modules.genes.size()); }, column.values);
}

}  // namespace

void restore_unassigned_genes(const std::vector<std::string>& table_genes, ModuleTable& modules) {
    if (!std::ranges::contains(modules.partition.module, Index{0})) append_unlisted_genes(table_genes, modules);
}

LoadedModuleData load_module_data(Run& run, const ModulesInput& input, analysis::InputRequest request,
                                  const JoinOptions& options) {
    ModuleTable modules = load_modules_input(run, input);
    TableView table;
    std::optional<Trait> cohort;
    std::vector<OpenedTable> tables = load_tables(run, input.get_tables(), input.read);
    if (tables.size() == 1) {
        table = std::move(tables.front().table);
    } else if (std::ranges::any_of(tables, &OpenedTable::is_cells)) {
        throw DataError(
            "single cells and bulk samples cannot be tested together; gclust prepare ‹pseudobulk› sums the cells into "
            "samples");
    } else {
        JoinedCohorts joined = analysis::combine(
            make_cohorts(run, std::move(tables), input.get_tables(), input.read).tables, request, run.make_observer());
        table = std::move(joined.table);
        cohort = std::move(joined.cohort);
        request.values = Values::as_given;
    }
    if (options.includes_all_genes) append_unlisted_genes(table.genes, modules);
    if (options.restores_unassigned_genes) restore_unassigned_genes(table.genes, modules);
    std::vector<Trait> covariates;
    if (SamplesInput samples = options.samples; !samples.sheet.covariates.empty()) {
        samples.sheet.traits = samples.sheet.covariates;
        covariates = load_samples(run, samples, table.samples, input.read).covariates;
    }
    analysis::JoinedModules data = add_path_to_errors(input.expression.get_name(), [&] {
        return analysis::join_expression(std::move(modules), std::move(table), request, run.make_observer(),
                                         covariates);
    });
    add_symbols(data.modules, look_up_symbols(run.get_gene_names(), data.modules.genes));
    run.get_summary()["absent"] = data.absent;
    add_to_summary(run, data.correlations.findings);
    return {std::move(data), std::move(cohort)};
}

}  // namespace gclust::commands
