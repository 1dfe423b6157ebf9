#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <type_traits>

#include "core/blocks_in_order.hpp"
#include "core/fields.hpp"
#include "io/data_error.hpp"
#include "io/hdf5/output_node.hpp"
#include "io/write_cells.hpp"

namespace gclust {
namespace {

using io::hdf5::ArrayWriter;
using io::hdf5::OutputNode;
using Names = std::vector<std::string>;

/// Every element names its kind, and the version of that kind in anndata's specification.
OutputNode set_encoding(OutputNode node, const std::string& kind) {
    const bool is_first_version =
        kind == "anndata" || kind == "dict" || kind == "csr_matrix" || kind.starts_with("nullable");
    node.set_attribute("encoding-type", kind);
    node.set_attribute("encoding-version", is_first_version ? "0.1.0" : "0.2.0");
    return node;
}

void add_string_array(const OutputNode& group, const std::string& name, const Names& texts) {
    set_encoding(group.add_strings(name, texts), "string-array");
}

OutputNode add_frame(const OutputNode& root, const std::string& name, const Names& index, const Names& headings) {
    OutputNode frame = set_encoding(root.add_group(name), "dataframe");
    frame.set_attribute("_index", "_index");
    frame.set_string_array("column-order", headings);
    add_string_array(frame, "_index", index);
    return frame;
}

/// Writes a boolean or an integer column, as a nullable array if a value is missing. `Value` is std::int8_t for the
/// first.
template <class Value>
void add_exact_column(const OutputNode& frame, const std::string& name, const Trait& trait) {
    constexpr bool is_boolean = std::is_same_v<Value, std::int8_t>;
    std::vector<Value> values(trait.values.size());
    std::vector<std::int8_t> mask(trait.values.size());
    for (std::size_t i = 0; i < values.size(); ++i) {
        if (std::isnan(trait.values[i])) {
            mask[i] = 1;
        } else if constexpr (is_boolean) {
            values[i] = to_lower_case(trait.levels[static_cast<std::size_t>(trait.values[i])]) == "true" ? 1 : 0;
        } else {
            values[i] = static_cast<Value>(trait.values[i]);
        }
    }
    const auto add_array = [&](const OutputNode& group, const std::string& member) {
        if constexpr (is_boolean) {
            set_encoding(group.add_booleans(member, values), "array");
        } else {
            set_encoding(group.add_numbers(member, values), "array");
        }
    };
    if (!std::ranges::contains(mask, 1)) return add_array(frame, name);
    const OutputNode column = set_encoding(frame.add_group(name), is_boolean ? "nullable-boolean" : "nullable-integer");
    add_array(column, "values");
    set_encoding(column.add_booleans("mask", mask), "array");
}

void add_column(const OutputNode& frame, const std::string& name, const Trait& trait) {
    if (trait.type == TraitType::boolean && trait.is_text()) return add_exact_column<std::int8_t>(frame, name, trait);
    if (!trait.is_text()) {
        const auto exceeds_int64 = [](double value) { return std::abs(value) >= 0x1p63; };
        if (trait.type == TraitType::integer && std::ranges::none_of(trait.values, exceeds_int64))
            return add_exact_column<std::int64_t>(frame, name, trait);
        set_encoding(frame.add_numbers(name, trait.values), "array");
        return;
    }
    const OutputNode column = set_encoding(frame.add_group(name), "categorical");
    column.set_boolean("ordered", trait.type == TraitType::ordered);
    std::vector<std::int32_t> codes(trait.values.size());
    std::ranges::transform(trait.values, codes.begin(),
                           [](double value) { return std::isnan(value) ? -1 : static_cast<std::int32_t>(value); });
    set_encoding(column.add_numbers("codes", codes), "array");
    add_string_array(column, "categories", trait.levels);
}

void add_obs(const OutputNode& root, const Names& cells, const std::vector<MetadataColumn>& columns) {
    Names headings;
    for (const MetadataColumn& column : columns) {
        // HDF5 takes a slash for a path, and no name twice.
        std::string heading = column.name;
        std::ranges::replace(heading, '/', '_');
        while (heading.empty() || heading == "." || heading == "_index" || std::ranges::count(headings, heading) > 0)
            heading += '_';
        headings.push_back(std::move(heading));
    }
    const OutputNode obs = add_frame(root, "obs", cells, headings);
    for (std::size_t i = 0; i < columns.size(); ++i) add_column(obs, headings[i], columns[i].read());
}

/// In single precision, unless that would round a value.
void add_embedding(const OutputNode& obsm, const EmbeddingSource& source) {
    const Matrix coordinates = source.read(std::numeric_limits<std::size_t>::max());
    const auto is_float = [](double value) { return std::isnan(value) || value == static_cast<float>(value); };
    const auto add_array = [&](const auto& values) {
        set_encoding(obsm.add_numbers(source.key, values, coordinates.get_column_count()), "array");
    };
    const std::span<const double> values = coordinates.values();
    if (std::ranges::all_of(values, is_float)) return add_array(std::vector<float>(values.begin(), values.end()));
    add_array(std::vector<double>(values.begin(), values.end()));
}

/// SciPy requires one type for `indices` and `indptr`. The entry count is known only after a pass over `values`, so a
/// matrix that turns out to have more than `max_int32_entries` takes a second pass for its indices.
void add_values(const OutputNode& root, const MatrixView& values, const Progress& progress,
                std::int64_t max_int32_entries) {
    const OutputNode x = set_encoding(root.add_group("X"), "csr_matrix");
    x.set_numbers("shape", {static_cast<std::int64_t>(values.get_column_count()),
                            static_cast<std::int64_t>(values.get_row_count())});
    const auto for_each_block = [&](const auto& consume_block) {
        map_blocks_in_order(
            values, progress, "writing", [](std::size_t, SparseBlock& block) { return std::move(block); },
            consume_block);
    };
    std::vector<std::int64_t> starts{0};
    {
        ArrayWriter<float> data(x, "data");
        ArrayWriter<std::int32_t> indices(x, "indices");
        for_each_block([&](const SparseBlock& block) {
            const std::int64_t offset = starts.back();
            for (const std::size_t end : std::span(block.starts).subspan(1))
                starts.push_back(offset + static_cast<std::int64_t>(end));
            data.append(block.values);
            if (starts.back() <= max_int32_entries) indices.append(block.rows);
        });
        data.finish();
        indices.finish();
    }
    if (starts.back() <= max_int32_entries) {
        x.add_numbers("indptr", std::vector<std::int32_t>(starts.begin(), starts.end()));
        return;
    }
    x.remove_member("indices");
    ArrayWriter<std::int64_t> indices(x, "indices");
    for_each_block([&](const SparseBlock& block) { indices.append(block.rows); });
    indices.finish();
    x.add_numbers("indptr", starts);
}

}  // namespace

void write_anndata(Output& output, const TableView& table, const SampleDetails& details, const Names& symbols,
                   const Progress& progress, std::int64_t max_int32_entries) {
    if (output.get_temporary_path().empty())
        io::throw_data_error("cannot write {}: an .h5ad must be an ordinary file", output.get_path());
    const OutputNode root =
        set_encoding(OutputNode::create_file(output.get_temporary_path(), output.get_path()), "anndata");
    add_obs(root, table.samples, details.columns);
    const Names headings = symbols.empty() ? Names() : Names{"gene_symbols"};
    if (const OutputNode var = add_frame(root, "var", table.genes, headings); !symbols.empty())
        add_string_array(var, headings[0], symbols);
    for (const OutputNode obsm = set_encoding(root.add_group("obsm"), "dict");
         const EmbeddingSource& source : details.embeddings)
        add_embedding(obsm, source);
    add_values(root, table.values, progress, max_int32_entries);
    root.finish();
}

}  // namespace gclust
