#include "io/module_table.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <ranges>
#include <span>
#include <unordered_map>

#include "annotate/numeric_column.hpp"
#include "core/fields.hpp"
#include "core/ids.hpp"
#include "core/message_format.hpp"
#include "io/composed.hpp"
#include "io/data_error.hpp"
#include "io/delimited/field_text.hpp"
#include "io/layout/headings.hpp"
#include "io/read_text.hpp"

namespace gclust {
namespace {

using namespace io;

/// Families are stored by number, so this bounds the memory that a file can claim.
constexpr Index max_family_number = 100'000;

/// After `normalize_heading`. WGCNA's colour and eigengene names, CEMiTool's label, and those of scripts.
constexpr auto unassigned_labels =
    std::to_array<std::string_view>({"grey", "gray", "megrey", "me0", "notcorrelated", "unassigned", "notassigned",
                                     "unclustered", "nomodule", "noise"});

/// `unassigned_number` is 0, or -1 in a table that has that label, as Hotspot and scikit-learn write.
bool is_unassigned_label(const std::string& label, double unassigned_number, const ReadOptions& options) {
    return std::ranges::contains(unassigned_labels, normalize_heading(label)) || label == "-" ||
           parse_number(label) == unassigned_number || is_missing(label, options.missing);
}

/// pandas writes 2.0 for 2 in a column with missing values.
std::string normalize_module_name(std::string_view field) {
    const std::string label = normalize_unicode(field);
    const double number = parse_number(label).value_or(missing);
    const bool respelt = number == std::floor(number) && label.find_first_of(".eE") != std::string::npos;
    return respelt ? fmt::format("{}", number) : label;
}

/// A row of units at the top has no id, and a total at the end adds up the modules' numbers.
void remove_unit_and_total_rows(TextTable& text, std::size_t gene, std::size_t module) {
    const auto remove_row = [&](std::size_t row) {
        text.notes.push_back(fmt::format("set aside line {}, which is not a gene's", text.lines[row]));
        text.rows.erase(text.rows.begin() + row);
        text.lines.erase(text.lines.begin() + row);
    };
    if (text.rows.size() < 2) return;
    double sum = 0;
    for (const auto& row : text.rows) sum += parse_number(row[module]).value_or(0);
    const auto& last = text.rows.back();
    if (text.rows.size() > 3 && sum > 0 && is_summary_name(last[gene]) && parse_number(last[module]) == sum / 2)
        remove_row(text.rows.size() - 1);
    if (text.rows[0][gene].empty()) remove_row(0);
}

/// Warns of labels that are probably typing errors, or an unknown marker for no module.
void check_module_names(const std::vector<std::string>& names, LoadedModules& modules) {
    const auto is_text = [](const std::string& name) { return !parse_number(name); };
    if (names.size() > 2 && std::ranges::count_if(names, is_text) == 1) {
        modules.warnings.push_back(
            fmt::format("the modules are numbered, except '{0}'; if that means no module, use ‹missing› '{0}'",
                        make_excerpt(*std::ranges::find_if(names, is_text))));
    } else if (const auto variants = find_spelling_variants(names)) {
        modules.warnings.push_back(
            fmt::format("has both '{}' and '{}', which count as two modules", variants->first, variants->second));
    }
}

void number_modules(const std::vector<std::string>& labels, const ReadOptions& options, LoadedModules& modules) {
    std::unordered_map<std::string_view, std::vector<Index>> by_spelling;
    for (Index gene = 0; gene < labels.size(); ++gene) by_spelling[labels[gene]].push_back(gene);
    const bool has_minus_one = std::ranges::any_of(by_spelling | std::views::keys,
                                                   [](std::string_view label) { return parse_number(label) == -1.0; });
    std::map<std::string, std::vector<Index>> members;
    for (const auto& [spelling, genes] : by_spelling) {
        if (!is_unassigned_label(labels[genes.front()], has_minus_one ? -1 : 0, options))
            members[normalize_module_name(spelling)].append_range(genes);
    }
    std::vector<std::string> names;
    names.reserve(members.size());
    for (const auto& entry : members) names.push_back(entry.first);
    const bool numbered = std::ranges::all_of(names, [](const auto& name) { return parse_number(name).has_value(); });
    std::stable_sort(names.begin(), names.end(), [&](const auto& a, const auto& b) {
        return numbered ? parse_number(a) < parse_number(b) : members[a].size() > members[b].size();
    });
    std::vector<std::vector<Index>> groups;
    check_module_names(names, modules);
    const bool has_module_zero = has_minus_one && members.contains("0");
    if (has_module_zero) modules.notes.emplace_back("-1 means no module in this table, so 0 is a module");
    modules.module_names = {has_module_zero ? "-1" : "0"};
    for (const std::string& name : names) {
        groups.push_back(std::move(members[name]));
        modules.module_names.push_back(name);
    }
    modules.partition = make_partition_from_groups(groups, labels.size());
}

/// The column with the first of these names that the table has, after `normalize_heading`; the number of columns if
/// none.
std::size_t find_column(const TextTable& text, std::initializer_list<std::string_view> names) {
    for (const std::string_view name : names) {
        const auto found = std::ranges::find(text.header, name, normalize_heading);
        if (found != text.header.end()) return found - text.header.begin();
    }
    return text.header.size();
}

/// By module number, the value that all its genes have in the column `name`. Empty if there is no such column, or if
/// the genes of some module disagree, as after the modules were edited.
std::vector<std::string> get_module_values(const ModuleTable& modules, std::string_view name) {
    const auto column = std::ranges::find(modules.columns, name, &Column::name);
    const auto* values =
        column == modules.columns.end() ? nullptr : std::get_if<std::vector<std::string>>(&column->values);
    if (values == nullptr) return {};
    const auto members = modules.partition.get_members();
    std::vector<std::string> by_module(1);
    for (const std::vector<Index>& genes : std::span(members).subspan(1)) {
        const std::string& first = by_module.emplace_back((*values)[genes.front()]);
        if (std::ranges::any_of(genes, [&](Index gene) { return (*values)[gene] != first; })) return {};
    }
    return by_module;
}

void read_kinds_and_families(ModuleTable& modules) {
    for (const std::string& name : get_module_values(modules, "kind")) {
        const auto has_name = [&](ModuleKind kind) { return name == get_kind_name(kind); };
        modules.kinds.push_back(has_name(ModuleKind::broad)      ? ModuleKind::broad
                                : has_name(ModuleKind::specific) ? ModuleKind::specific
                                                                 : ModuleKind::none);
    }
    // Another program's column of this name, such as one of gene families, holds no such numbers.
    const std::vector<std::string> labels = get_module_values(modules, "family");
    std::vector<Index> families(labels.size());
    for (std::size_t module = 1; module < labels.size(); ++module) {
        const double number = parse_number(labels[module]).value_or(0);
        if (!(number >= 1 && number <= static_cast<double>(max_family_number)) || number != std::floor(number)) return;
        families[module] = static_cast<Index>(number);
    }
    modules.families = std::move(families);
}

/// Sets the typed fields from the columns that gclust's methods write.
void read_known_columns(ModuleTable& modules) {
    read_kinds_and_families(modules);
    const auto numbers = [&](std::string_view name) {
        const auto column = std::ranges::find(modules.columns, name, &Column::name);
        return column == modules.columns.end() ? std::vector<double>() : parse_numeric_column(*column);
    };
    modules.centrality = numbers("membership");
    if (modules.centrality.empty()) modules.centrality = numbers("mean_abs_r");
    for (double is_core : numbers("core")) modules.core.push_back(is_core == 1);
    modules.sign = numbers("sign");
    for (double& sign : modules.sign) sign = std::abs(sign) == 1 ? sign : 0;
    if (const auto note = std::ranges::find(modules.columns, "note", &Column::name); note != modules.columns.end()) {
        modules.reasons = std::get<std::vector<std::string>>(note->values);
        std::ranges::replace_if(modules.reasons, [](const std::string& field) { return is_missing(field); }, "");
    }
}

}  // namespace

bool is_extra_column(const Column& column) {
    constexpr std::array restating{"note",         "membership", "sign",   "evidence",
                                   "beats_chance", "kind",       "family", "module_mean_abs_r"};
    return std::ranges::count(restating, column.name) == 0;
}

LoadedModules read_module_table(const std::string& path, const ReadOptions& options) {
    TextTable text = read_text_table(path, options);
    return add_path_to_errors(path, [&] { return to_module_table(std::move(text), options); });
}

LoadedModules to_module_table(TextTable text, const ReadOptions& options) {
    const std::size_t width = text.header.size();
    const std::size_t module = find_column(
        text, {"module", "modules", "modulecolor", "modulecolors", "modulelabel", "modulelabels", "cluster"});
    std::size_t gene = find_column(text, {"gene", "geneid", "genes"});
    // R's row names have no heading.
    if (gene == width && width > 0 && module > 0 && (text.header[0].empty() || is_id_heading(text.header[0]))) gene = 0;
    if (gene == width || module == width) {
        throw_data_error(
            "a module table needs the columns gene and module, but this has {}; make one with gclust modules",
            format_name_list(text.header));
    }
    remove_unit_and_total_rows(text, gene, module);
    LoadedModules modules;
    modules.notes = std::move(text.notes);
    for (std::size_t column = 0; column < width; ++column) {
        std::vector<std::string> fields;
        fields.reserve(text.rows.size());
        for (auto& row : text.rows) fields.push_back(std::move(row[column]));
        if (column == gene) {
            modules.genes = std::move(fields);
        } else if (column == module) {
            number_modules(fields, options, modules);
        } else if (!text.header[column].empty()) {
            for (std::string& field : fields) {
                if (text.decimal == ',' && parse_number(field, ',')) std::ranges::replace(field, ',', '.');
            }
            modules.columns.push_back({text.header[column], std::move(fields)});
        }
    }
    read_known_columns(modules);
    modules.warnings.append_range(deduplicate_ids(modules.genes, "gene id"));
    return modules;
}

std::vector<Column> get_module_columns(const ModuleTable& modules) {
    std::vector<Column> columns{{"gene", modules.genes}, {"module", modules.partition.module}};
    if (!modules.module_names.empty())
        columns[1].values = gather_elements(modules.module_names, modules.partition.module);
    columns.insert(columns.end(), modules.columns.begin(), modules.columns.end());
    return columns;
}

void write_module_table(Output& output, const ModuleTable& modules, std::span<const Index> rows) {
    write_columns(output, get_module_columns(modules), rows);
}

}  // namespace gclust
