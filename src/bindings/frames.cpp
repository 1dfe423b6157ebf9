#include "bindings/frames.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "core/fields.hpp"
#include "core/message_format.hpp"
#include "io/data_error.hpp"
#include "io/read_gene_names.hpp"
#include "io/read_gene_sets.hpp"
#include "io/side_files/read_trait.hpp"

namespace gclust::bindings {
namespace {

/// With the header as its first row.
TextRows to_text_rows(const TextTable& table) {
    TextRows text;
    const auto add = [&](Texts texts) {
        FieldList& row = text.rows.emplace_back();
        for (std::string& text_value : texts) {
            std::ranges::replace(text_value, '\t', ' ');
            row.append(text_value);
        }
        text.lines.push_back(text.lines.size());
    };
    add(table.header);
    std::ranges::for_each(table.rows, add);
    return text;
}

}  // namespace

FrameColumn::FrameColumn(const Value& column)
    : column_(&column), values_(&column["values"].get_array()), levels_(column["levels"].find<Texts>()) {}

std::string FrameColumn::format_field(std::size_t row) const {
    const double value = get_values()(row);
    if (is_text()) return value >= 0 ? levels_->at(static_cast<std::size_t>(value)) : "";
    if (std::holds_alternative<const float*>(get_values().first) && !std::isnan(value))
        return fmt::format("{}", static_cast<float>(value));
    return std::isnan(value) ? "" : fmt::format("{}", value);
}

Texts FrameColumn::format_fields() const {
    Texts all(get_values().rows);
    for (std::size_t row = 0; row < all.size(); ++row) all[row] = format_field(row);
    return all;
}

Trait FrameColumn::to_trait() const {
    Trait trait{get_name(), std::vector<double>(get_values().rows)};
    for (std::size_t row = 0; row < trait.values.size(); ++row) trait.values[row] = get_values()(row);
    if (!is_text()) return trait;
    trait.levels = *levels_;
    if (is_factor()) trait.type = TraitType::categorical;
    std::ranges::replace_if(trait.values, [](double code) { return code < 0; }, missing);
    return normalize_levels(std::move(trait));
}

std::vector<FrameColumn> get_frame_columns(const Value& frame) {
    const Value::Members& columns = frame["columns"].get_members();
    return {columns.begin(), columns.end()};
}

TextTable to_text_table(const Value& frame, const std::string& row_heading) {
    TextTable table;
    const auto add = [&](const std::string& heading, Texts texts) {
        if (table.header.empty()) table.rows.resize(texts.size());
        if (texts.size() != table.rows.size())
            io::throw_data_error("the column {} has another length than the first", heading);
        table.header.push_back(heading);
        for (std::size_t row = 0; row < texts.size(); ++row) table.rows[row].push_back(std::move(texts[row]));
    };
    if (frame["row_names"]) add(row_heading, frame["row_names"].get_texts());
    for (const FrameColumn& field : get_frame_columns(frame)) {
        if (field.is_text() && field.is_factor()) table.categories[table.header.size()] = field.get_levels();
        add(field.get_name(), field.format_fields());
    }
    for (std::size_t row = 0; row < table.rows.size(); ++row) table.lines.push_back(row + 1);
    return table;
}

LoadedModules to_modules(const Value& frame, const Texts& table_genes, const ReadOptions& options) {
    TextTable table = to_text_table(frame, "");
    if (table.header == Texts{"module"}) {
        if (table.rows.size() != table_genes.size()) {
            io::throw_data_error(
                "has {} without their genes' names{}; name them", format_count(table.rows.size(), "label"),
                table_genes.empty() ? "" : ", and the table has " + format_count(table_genes.size(), "gene"));
        }
        table.header.emplace_back("gene");
        for (std::size_t row = 0; row < table.rows.size(); ++row) table.rows[row].push_back(table_genes[row]);
    }
    if (const auto core = std::ranges::find(table.header, "core"); core != table.header.end()) {
        for (Texts& row : table.rows) {
            std::string& text_value = row[core - table.header.begin()];
            if (to_lower_case(text_value) == "true" || to_lower_case(text_value) == "false")
                text_value = to_lower_case(text_value) == "true" ? "1" : "0";
        }
    }
    return to_module_table(std::move(table), options);
}

GeneSets to_gene_sets(const Value& frame, const Texts& known_genes, const ReadOptions& options) {
    const std::vector<FrameColumn> fields = get_frame_columns(frame);
    if (!options.set_column.empty() || fields.size() != 2 || fields[0].get_name() != "set" ||
        fields[1].get_name() != "gene")
        return gclust::to_gene_sets(to_text_rows(to_text_table(frame, "")), known_genes, options);
    std::map<std::string, FieldList> members;
    for (std::size_t row = 0; row < fields[0].get_values().rows; ++row) {
        const std::string set = fields[0].format_field(row), gene = fields[1].format_field(row);
        if (!set.empty() && !gene.empty()) members[set].append(gene);
    }
    if (members.empty()) io::throw_data_error("holds no gene sets");
    GeneSets sets;
    for (auto& [name, genes] : members) sets.sets.push_back({name, "", std::move(genes)});
    return sets;
}

GeneNames to_gene_names(const Value& frame, const Texts& genes) {
    return gclust::to_gene_names(to_text_rows(to_text_table(frame, "id")).rows, genes);
}

}  // namespace gclust::bindings
