#include "bindings/memory_input.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include "bindings/frames.hpp"
#include "bindings/join_by_position.hpp"
#include "bindings/tables.hpp"
#include "commands/input_reader.hpp"
#include "io/input_name.hpp"

namespace gclust::bindings {
namespace {

using commands::InputReader;
using commands::Inputs;

class TableReader : public InputReader {
public:
    TableReader(std::string name, const Value& table) : InputReader(std::move(name)), table_(table) {}

    const Value& get_table() const { return table_; }

    io::TableSource get_table_source() const override {
        return {get_name(), std::bind_front(open_memory_table, std::cref(table_))};
    }

    LoadedTable read_matrix(const ReadOptions& options) const override {
        return add_path_to_errors(get_name(), [&] {
            OpenedTable opened = open_memory_table(table_, get_similarity_options(options)).opened;
            Table square = to_table(std::move(opened.table));
            return to_similarity(replace_table(std::move(opened), std::move(square)));
        });
    }

private:
    const Value& table_;
};

Inputs get_expression_inputs(const commands::Command& command) {
    const commands::Option* const option = command.find_option("expression");
    return option == nullptr ? Inputs() : option->get_inputs();
}

/// Empty unless the command's first expression table is in memory.
Axis get_expression_axis(const commands::Command& command, AxisKind kind, const ReadOptions& options) {
    const Inputs tables = get_expression_inputs(command);
    const auto* const reader = tables.empty() ? nullptr : dynamic_cast<const TableReader*>(tables[0].object.get());
    if (reader == nullptr) return {};
    return add_path_to_errors(reader->get_name(), [&] { return get_axis(reader->get_table(), kind, options); });
}

class FrameReader : public InputReader {
public:
    FrameReader(std::string name, const Value& frame, const commands::Command& command)
        : InputReader(std::move(name)), frame_(frame), command_(command) {}

    LoadedModules read_modules(const ReadOptions& options) const override {
        const bool is_vector = frame_["columns"].get_members().size() == 1;
        if (is_vector && !frame_["row_names"]) {
            const Inputs tables = get_expression_inputs(command_);
            const Texts genes = tables.empty() ? Texts() : open_input_tables(tables, options).front().table.genes;
            return add_path_to_errors(get_name(), [&] { return to_modules(frame_, genes, options); });
        }
        const Axis genes = is_vector ? get_expression_axis(command_, AxisKind::genes, options) : Axis();
        return add_path_to_errors(get_name(),
                                  [&] { return to_modules(align_module_labels(frame_, genes), {}, options); });
    }

    TextTable read_sheet(const ReadOptions& options) const override {
        const Axis samples = get_expression_axis(command_, AxisKind::samples, options);
        return add_path_to_errors(get_name(), [&] { return to_text_table(align_sheet(frame_, samples), ""); });
    }

    Texts list_factor_columns() const override {
        Texts names;
        for (const FrameColumn& column : get_frame_columns(frame_)) {
            if (column.is_factor()) names.push_back(column.get_name());
        }
        return names;
    }

    Texts read_genes(const ReadOptions& /*options*/) const override {
        const std::vector<FrameColumn> columns = get_frame_columns(frame_);
        const auto genes = std::ranges::find(columns, "gene", &FrameColumn::get_name);
        if (genes == columns.end()) throw UsageError(get_name() + " must be a list of genes, or have a column gene");
        return genes->format_fields();
    }

    GeneSets read_sets(const Texts& genes, const ReadOptions& options) const override {
        return add_path_to_errors(get_name(), [&] { return to_gene_sets(frame_, genes, options); });
    }

    GeneNames read_symbols(const Texts& genes, const ReadOptions& /*options*/) const override {
        return add_path_to_errors(get_name(), [&] { return to_gene_names(frame_, genes); });
    }

private:
    const Value& frame_;
    const commands::Command& command_;
};

}  // namespace

void check_sheet_file(const commands::Command& command, const Value& arguments) {
    if (arguments["samples"].find<Texts>() == nullptr) return;
    ReadOptions options;
    options.transpose = arguments["transpose"].is_true();
    options.id_column = arguments["id_column"].get_text();
    options.layer = arguments["layer"].get_text();
    if (get_expression_axis(command, AxisKind::samples, options).is_unnamed) {
        throw UsageError(
            "‹samples› is a file, which is joined by name, but the table's samples have no names; name them, or give "
            "the sheet as a data frame in the table's order");
    }
}

Inputs make_memory_inputs(const commands::Command& command, const Value& argument) {
    const std::string quoted_name = '`' + argument.name + '`';
    if (argument["columns"]) return {{.object = std::make_shared<FrameReader>(quoted_name, argument, command)}};
    const Value::Members& tables = argument["tables"].get_members();
    Inputs inputs;
    for (const Value& table : tables) {
        std::string name = table.name;
        if (!name.empty() && std::ranges::contains(inputs, name, &commands::Input::cohort_name))
            throw UsageError(fmt::format("duplicate table name '{}'; give each table its own name", name));
        if (table["path"]) {
            inputs.push_back({.path = table["path"].get_text(), .cohort_name = name});
            continue;
        }
        const bool is_only_table = name.empty() && tables.size() == 1;
        if (name.empty()) name = is_only_table ? argument.name : argument.name + std::to_string(inputs.size() + 1);
        inputs.push_back({"", std::make_shared<TableReader>(is_only_table ? quoted_name : name, table), name});
    }
    return inputs;
}

}  // namespace gclust::bindings
