#include "annotate/result_columns.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "annotate/tabulator.hpp"
#include "core/memory.hpp"
#include "core/parallel.hpp"

namespace gclust {
namespace {

/// The genes behind each row, by name. Going from the genes to their sets is far quicker than searching each set.
std::vector<std::string> list_genes(const std::vector<Enrichment>& rows, const MatchedSets& sets,
                                    const ModuleTable& modules) {
    std::vector<std::string> lists(rows.size());
    std::vector<std::vector<Index>> members = modules.partition.get_members();
    parallel_for(members.size(), [&](std::size_t module) {
        std::size_t row = std::ranges::lower_bound(rows, module, {}, &Enrichment::module) - rows.begin();
        if (row == rows.size() || rows[row].module != module) return;
        std::vector<std::string*> list_of_set(sets.sets.size());
        for (; row < rows.size() && rows[row].module == module; ++row) list_of_set[rows[row].set] = &lists[row];
        std::ranges::sort(members[module], {}, [&](Index gene) { return std::string_view(modules.genes[gene]); });
        for (Index gene : members[module]) {
            for (Index set : sets.sets_of_gene[gene]) {
                if (std::string* list = list_of_set[set]) list->append(list->empty() ? "" : ",") += modules.genes[gene];
            }
        }
    });
    return lists;
}

std::string get_test_name(const Trait& trait, bool is_level) {
    if (is_level) return trait.reference ? "contrast" : "level";
    if (trait.kind == TraitKind::interaction) return "interaction";
    if (trait.kind == TraitKind::survival) return "survival";
    return trait.is_text() ? "overall" : "numeric";
}

}  // namespace

std::vector<Column> make_enrichment_columns(const Enrichments& found, const MatchedSets& sets,
                                            const ModuleTable& modules) {
    using Row = const Enrichment&;
    require_memory(400.0 * found.rows.size(), "listing that many sets", "list fewer with ‹top› or ‹fdr›");
    Tabulator<Enrichment> table{found.rows};
    table.add_column("module", [&](Row row) { return modules.module_names[row.module]; });
    table.add_column("set", [&](Row row) { return sets.sets[row.set].name; });
    table.add_column("overlap", &Enrichment::overlap);
    table.add_column("p", [](Row row) { return format_p(row.log_p); });
    table.add_column("q", [](Row row) { return format_p(row.log_q); });
    table.add_column("log10_p", [](Row row) { return static_cast<float>(row.log_p / std::numbers::ln10); });
    table.add_column("frequency", [](Row row) { return static_cast<float>(row.frequency); });
    table.add_column("fold", [](Row row) { return static_cast<float>(row.fold); });
    table.add_column("module_size", &Enrichment::module_size);
    table.add_column("set_size", [&](Row row) { return sets.sets[row.set].size; });
    table.add_column("background", [&](Row) { return static_cast<Index>(sets.background_size); });
    table.add_column("description", [&](Row row) { return sets.sets[row.set].description; });
    table.columns.push_back({"genes", list_genes(found.rows, sets, modules)});
    return std::move(table.columns);
}

std::vector<Column> make_trait_columns(const TraitTests& tests, const SampleSheet& sheet, const ModuleTable& modules) {
    using Row = const TraitTest&;
    Tabulator<TraitTest> table{tests.rows};
    table.add_column("module", [&](Row row) { return modules.module_names[row.module]; });
    table.add_column("trait", [&](Row row) { return sheet.traits[row.trait].name; });
    table.add_column("n", [](Row row) { return row.association.n; });
    table.add_column("r", [](Row row) { return row.association.r; });
    table.add_column("p", [](Row row) { return format_p(row.association.log_p); });
    table.add_column("q", [](Row row) { return format_p(row.log_q); });
    table.add_column("test", [&](Row row) { return get_test_name(sheet.traits[row.trait], row.level.has_value()); });
    table.add_column("level", [&](Row row) { return row.level ? sheet.traits[row.trait].levels[*row.level] : "NA"; });
    table.add_column("level_n", [](Row row) { return row.level ? row.level_n : missing; });
    table.add_column("effect", [](Row row) { return row.association.effect; });
    table.add_column("score", [](Row row) { return static_cast<float>(row.score); });
    table.add_column("score_p", [](Row row) { return static_cast<float>(row.score_p); });
    table.add_column("note", [&](Row row) -> std::string {
        if (row.association.skip_reason == SkipReason::none) return "NA";
        return sheet.traits[row.trait].name + ' ' + std::string(describe_skip_reason(row.association.skip_reason));
    });
    return std::move(table.columns);
}

Column convert_trait_to_column(const Trait& trait) {
    if (!trait.is_text()) return {trait.name, trait.values};
    std::vector<std::string> labels;
    labels.reserve(trait.values.size());
    for (const double value : trait.values)
        labels.push_back(std::isnan(value) ? "NA" : trait.levels[static_cast<Index>(value)]);
    return {trait.name, std::move(labels)};
}

std::vector<Column> make_association_columns(const std::vector<Association>& associations,
                                             const std::vector<double>& log_q) {
    Tabulator<Association> table{associations};
    table.add_column("n", &Association::n);
    table.add_column("r", &Association::r);
    table.add_column("p", [](const Association& row) { return format_p(row.log_p); });
    Tabulator<double> with_q{log_q, std::move(table.columns)};
    with_q.add_column("q", [](double row) { return format_p(row); });
    return std::move(with_q.columns);
}

std::vector<Column> make_best_enrichment_columns(const MatchedSets& sets, std::size_t count,
                                                 const std::function<Partition(std::size_t)>& partition_at) {
    using Row = const std::optional<Enrichment>&;
    std::vector<std::optional<Enrichment>> best(count);
    parallel_for(count, [&](std::size_t i) {
        const std::vector<Enrichment> rows = enrich(sets, partition_at(i), {.top = 1}).rows;
        if (!rows.empty()) best[i] = std::ranges::min(rows, {}, &Enrichment::log_p);
    });
    Tabulator<std::optional<Enrichment>> table{best};
    table.add_column("best_set", [&](Row row) { return row ? sets.sets[row->set].name : "NA"; });
    table.add_column("best_overlap", [](Row row) { return row ? row->overlap : missing; });
    table.add_column("best_frequency", [](Row row) { return static_cast<float>(row ? row->frequency : missing); });
    table.add_column("best_p", [](Row row) { return format_p(row ? row->log_p : missing); });
    table.add_column("best_q", [](Row row) { return format_p(row ? row->log_q : missing); });
    return std::move(table.columns);
}

}  // namespace gclust
