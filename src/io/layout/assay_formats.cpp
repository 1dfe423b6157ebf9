#include "io/layout/assay_formats.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include "io/data_error.hpp"
#include "io/layout/headings.hpp"
#include "io/layout/symbols.hpp"

namespace gclust::io {
namespace {

/// Olink writes two titles and up to five attribute rows. Users add titles.
constexpr std::size_t max_olink_header_rows = 12;
/// The labels of the rows of assay statistics that follow the samples, and of the separator rows.
constexpr std::array olink_footers{
    "", "*LOD", "[LU]LOQ", "Missing*freq*", "Normalization", "Assay warning", "Lowest quantifiable level"};
constexpr std::array adat_control_types{"Buffer", "Blank", "Calibrator", "QC"};

/// Attribute rows by `normalize_heading` of their label.
using AssayAttributes = std::map<std::string, Fields>;

/// The value columns are those whose field in `types` matches `type_pattern`.
TableLayout make_assay_layout(Fields names, Fields types, const std::string& type_pattern, std::string_view format) {
    names.resize(get_used_width(names));
    types.resize(names.size());
    TableLayout layout{.frame = {std::move(names)}, .has_samples_in_rows = true};
    for (const std::string& type : types)
        layout.roles.of_column.push_back(matches_glob(type, type_pattern) ? ColumnRole::value : ColumnRole::annotation);
    layout.roles.has_explicit_samples = true;
    layout.frame.notes.push_back(fmt::format("read as {}, which has samples in rows", format));
    return layout;
}

std::optional<TableLayout> find_olink_table(const Grid& grid) {
    AssayAttributes attributes;
    std::size_t first_row = 0;
    for (std::size_t row = 0; row < std::min(grid.rows.size(), max_olink_header_rows); ++row) {
        const std::string label = normalize_heading(grid.make_reader(grid.rows[row]).read_field());
        if (label != "assay" && label != "olinkid" && label != "uniprotid" && label != "unit") continue;
        attributes[label] = grid.split_fields(grid.rows[row]);
        first_row = row + 1;
    }
    const auto is_olink_id = [](const std::string& field) { return field.starts_with("OID"); };
    if (attributes["assay"].empty() || std::ranges::none_of(attributes["olinkid"], is_olink_id)) return {};
    // Plate ids, QC warnings and internal controls have no OlinkID.
    TableLayout layout = make_assay_layout(attributes["assay"], attributes["olinkid"], "OID*", "Olink's wide format");
    layout.frame.rows.assign(grid.rows.begin() + first_row, grid.rows.end());
    layout.roles.ids = 0;
    for (const char* label : olink_footers) layout.roles.row_filters.push_back({0, label});
    return layout;
}

std::optional<TableLayout> find_adat_table(const Grid& grid) {
    const auto get_label = [&](const Row& row) { return std::string(grid.make_reader(row).read_field()); };
    if (const std::string label = get_label(grid.rows[0]); label != "!Checksum" && label != "^HEADER") return {};
    auto row = std::ranges::find(grid.rows, "^TABLE_BEGIN", get_label);
    // The attribute rows are indented past the sample annotation, whose header follows them.
    AssayAttributes attributes;
    while (row != grid.rows.end() && ++row != grid.rows.end() && get_label(*row).empty()) {
        Fields fields = grid.split_fields(*row);
        const auto label = std::ranges::find_if_not(fields, &std::string::empty);
        if (label != fields.end()) attributes[normalize_heading(std::exchange(*label, ""))] = fields;
    }
    Fields& names = attributes["seqid"];
    if (row == grid.rows.end() || names.empty())
        throw_data_error("is an ADAT file without a SeqId row and a sample header after ^TABLE_BEGIN; copy it again");
    const Fields sample_headings = grid.split_fields(*row);
    const bool has_types = attributes.contains("type");
    const Fields types = has_types ? attributes["type"] : names;
    for (std::size_t column = 0; column < std::min(names.size(), sample_headings.size()); ++column) {
        if (names[column].empty()) names[column] = sample_headings[column];
    }
    // The other types are hybridisation controls, spuriomers and deprecated reagents.
    TableLayout layout = make_assay_layout(names, types, has_types ? "Protein" : "?*", "SomaScan ADAT");
    layout.frame.rows.assign(row + 1, grid.rows.end());
    for (std::size_t column = 0; column < layout.frame.names.size(); ++column) {
        const std::string key = normalize_heading(names[column]);
        if (key == "sampleid") layout.roles.ids = column;
        if (key != "sampletype") continue;
        for (const char* type : adat_control_types) layout.roles.row_filters.push_back({column, type});
    }
    for (std::string& symbols : attributes["entrezgenesymbol"]) {
        std::ranges::replace_if(symbols, [](char character) { return character == ' ' || character == '|'; }, ';');
        layout.column_symbols.emplace_back(parse_symbol(symbols));
    }
    if (!layout.column_symbols.empty()) layout.column_symbols.resize(names.size());
    return layout;
}

}  // namespace

std::optional<TableLayout> find_assay_table(const Grid& grid) {
    return find_olink_table(grid).or_else([&] { return find_adat_table(grid); });
}

}  // namespace gclust::io
