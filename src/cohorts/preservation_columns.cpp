#include "annotate/tabulator.hpp"
#include "gclust/cohorts/preservation.hpp"
#include "gclust/stats/p_values.hpp"

namespace gclust {

std::vector<Column> make_preservation_columns(const PreservationTable& table) {
    struct Entry {
        const std::string* module;
        const std::string* cohort;
        const Preservation* found;
    };
    std::vector<Entry> entries;
    for (std::size_t module = 1; module < table.module_names.size(); ++module) {
        for (const CohortPreservation& cohort : table.cohorts)
            entries.push_back({&table.module_names[module], &cohort.name, &cohort.modules[module]});
    }
    using Row = const Entry&;
    Tabulator<Entry> columns{entries};
    const auto add_number = [&](const char* name, double Preservation::* value) {
        columns.add_column(name, [&](Row row) { return static_cast<float>(row.found->*value); });
    };
    const auto add_p = [&](const char* name, double Preservation::* log_p) {
        columns.add_column(name, [&](Row row) { return format_p(row.found->*log_p, 4); });
    };
    columns.add_column("module", [](Row row) { return *row.module; });
    columns.add_column("cohort", [](Row row) { return *row.cohort; });
    columns.add_column("size", [](Row row) { return static_cast<Index>(row.found->size); });
    add_number("z", &Preservation::z);
    add_p("q", &Preservation::log_q);
    add_number("kept", &Preservation::kept);
    columns.add_column("verdict",
                       [](Row row) { return std::string(format_preservation_class(row.found->classification)); });
    add_p("differs_p", &Preservation::differs_log_p);
    add_p("differs_q", &Preservation::differs_log_q);
    add_number("hubs_r", &Preservation::hubs_r);
    add_number("pattern_r", &Preservation::pattern_r);
    columns.add_column("shared", [](Row row) { return static_cast<Index>(row.found->genes.size()); });
    columns.add_column("note", [](Row row) { return std::string(row.found->note); });
    return std::move(columns.columns);
}

}  // namespace gclust
