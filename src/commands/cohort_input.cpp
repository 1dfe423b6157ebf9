#include "commands/cohort_input.hpp"

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <set>

#include "commands/input.hpp"
#include "gclust/core/error.hpp"

namespace gclust::commands {
namespace {

/// The shortest suffixes that distinguish the paths, since reports must not disclose directories.
std::vector<std::string> find_distinct_path_suffixes(const std::vector<std::string>& paths) {
    std::vector<std::filesystem::path> prefixes, suffixes(paths.size());
    for (const std::string& path : paths) prefixes.push_back(std::filesystem::path(path).lexically_normal());
    const auto has_parent = [](const std::filesystem::path& rest) { return rest.has_relative_path(); };
    do {
        for (std::size_t i = 0; i < paths.size(); ++i) {
            if (!has_parent(prefixes[i])) continue;
            suffixes[i] = suffixes[i].empty() ? prefixes[i].filename() : prefixes[i].filename() / suffixes[i];
            prefixes[i] = prefixes[i].parent_path();
        }
    } while (std::set(suffixes.begin(), suffixes.end()).size() < suffixes.size() &&
             std::ranges::any_of(prefixes, has_parent));
    return {suffixes.begin(), suffixes.end()};
}

/// The files' names without directories and extensions, unless those are needed to distinguish them.
std::vector<std::string> name_cohorts(const Inputs& inputs) {
    std::vector<std::string> names, full_names;
    for (const Input& input : inputs) full_names.push_back(input.object ? input.cohort_name : input.path);
    for (const Input& input : inputs) {
        std::string name = input.cohort_name;
        if (name.empty()) name = input.is_standard_input() ? "input" : get_file_stem(input.path);
        if (name.empty() || std::ranges::contains(names, name)) return find_distinct_path_suffixes(full_names);
        names.push_back(name);
    }
    return names;
}

std::vector<Cohort> split_by_column(Run& run, const Cohort& whole, const Trait& column) {
    std::vector<Cohort> groups = split_cohort(whole, column);
    if (groups.size() < 2)
        throw DataError(fmt::format("‹by› needs at least two groups, and {} has {}", column.name, groups.size()));
    std::vector<std::string> unknown;
    for (std::size_t sample = 0; sample < column.values.size(); ++sample) {
        if (std::isnan(column.values[sample])) unknown.push_back(whole.table.samples[sample]);
    }
    if (!unknown.empty()) {
        run.log_warning(fmt::format("no {} is given for {}, which no group holds: {}", column.name,
                                    format_count(unknown.size(), "sample"), format_name_list(unknown)));
    }
    return groups;
}

}  // namespace

void add_in_option(Command& command, Inputs& inputs, std::string help) {
    command.add(DataKind::expression,
                {.names = "--in", .target = &inputs, .help = std::move(help), .argument_name = "others"});
}

void add_by_option(Command& command, std::string& column, std::string help) {
    command.add({.names = "--by", .target = &column, .help = std::move(help), .value_name = "COLUMN"});
}

LoadedCohorts load_cohorts(Run& run, const Inputs& inputs, const ReadOptions& read, const SamplesInput& samples,
                           const CohortColumns& columns) {
    require_distinct_inputs(inputs);
    std::vector<OpenedTable> tables;
    tables.reserve(inputs.size());
    for (const Input& input : inputs) tables.push_back(load_located_expression(run, input, read));
    return make_cohorts(run, std::move(tables), inputs, read, samples, columns);
}

LoadedCohorts make_cohorts(Run& run, std::vector<OpenedTable> tables, const Inputs& inputs, const ReadOptions& read,
                           const SamplesInput& samples, const CohortColumns& columns) {
    if (!columns.by.empty() && tables.size() > 1) throw UsageError("‹by› divides one table; give either it or several");
    if (!columns.by.empty() && columns.by == columns.unit) throw UsageError("‹by› and ‹unit› name the same column");
    SamplesInput sheet_input{samples.source, {.covariates = columns.regress, .numeric = samples.sheet.numeric}};
    SheetOptions& sheet_options = sheet_input.sheet;
    sheet_options.categorical = samples.sheet.categorical;
    for (const std::string& column : {columns.by, columns.unit}) {
        if (column.empty()) continue;
        sheet_options.traits.push_back(column);
        sheet_options.categorical.push_back(column);
    }
    if (sheet_options.traits.empty()) sheet_options.traits = columns.regress;

    LoadedCohorts loaded;
    const std::vector<std::string> names = name_cohorts(inputs);
    for (OpenedTable& table : tables) {
        const std::size_t number = loaded.tables.size();
        Cohort& cohort =
            loaded.tables.emplace_back(Cohort{names[number], std::move(table.table), std::move(table.symbols)});
        if (sheet_options.traits.empty()) continue;
        const TableSamples own{inputs[number].get_name(), {}, table.is_cells, std::move(table.details)};
        const SampleSheet sheet = load_samples(run, sheet_input, cohort.table.samples, read, &own);
        const auto column = [&](const std::string& name) -> const Trait& {
            const auto found = std::ranges::find(sheet.traits, name, &Trait::name);
            if (found == sheet.traits.end()) throw UsageError(fmt::format("the column {} cannot serve twice", name));
            return *found;
        };
        cohort.covariates = sheet.covariates;
        if (!columns.unit.empty()) cohort.units = get_sample_labels(column(columns.unit));
        if (!columns.by.empty()) loaded.groups = split_by_column(run, cohort, column(columns.by));
    }
    std::size_t sample_count = 0;
    for (const Cohort& cohort : loaded.tables) sample_count += cohort.table.samples.size();
    run.get_summary()["genes"] = loaded.tables.front().table.genes.size();
    run.get_summary()["samples"] = sample_count;
    return loaded;
}

}  // namespace gclust::commands
