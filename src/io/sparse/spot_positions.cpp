#include "io/sparse/spot_positions.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>
#include <optional>

#include "core/fields.hpp"
#include "core/id_index.hpp"
#include "core/message_format.hpp"
#include "io/data_error.hpp"
#include "io/delimited/field_text.hpp"
#include "io/sparse/sidecar_files.hpp"

namespace gclust::io {
namespace {

/// The index of a field by Space Ranger's heading for it, or by its standard order if `first_row` is no header.
std::size_t find_position_field(const Fields& first_row, std::string_view heading) {
    static const Fields standard_headings{"barcode",   "in_tissue",          "array_row",
                                          "array_col", "pxl_row_in_fullres", "pxl_col_in_fullres"};
    const Fields& headings = std::ranges::contains(first_row, heading, to_lower_case) ? first_row : standard_headings;
    return std::ranges::find(headings, heading, to_lower_case) - headings.begin();
}

/// x is the pixel column and y the pixel row, as in Scanpy. Before Space Ranger 2 the file had no header.
Matrix read_pixel_positions(const std::string& path, const Fields& barcodes, const ReadOptions& options,
                            std::vector<std::string>& warnings) {
    const Grid grid = split_rows(read_source(path, {.encoding = options.encoding}), ",;");
    IdIndex barcode_index(barcodes.size());
    for (const std::string& barcode : barcodes) barcode_index.add(barcode);
    Matrix positions_by_id(barcode_index.size(), 2, missing);
    const Fields first_row = grid.split_fields(grid.rows[0]);
    const std::size_t barcode_field = find_position_field(first_row, "barcode");
    const std::array axis_fields{find_position_field(first_row, "pxl_col_in_fullres"),
                                 find_position_field(first_row, "pxl_row_in_fullres")};
    for (const Row& row : grid.rows) {
        Fields fields = grid.split_fields(row);
        fields.resize(1 + std::max({barcode_field, axis_fields[0], axis_fields[1]}));
        const Index id = barcode_index.find(fields[barcode_field]);
        if (id == IdIndex::none) continue;
        for (std::size_t axis = 0; axis < axis_fields.size(); ++axis) {
            const std::string& field = fields[axis_fields[axis]];
            const std::optional<double> pixel = parse_number(field);
            // A spreadsheet that saves semicolons may use the point as a thousands mark.
            if (!pixel || (grid.separator == ';' && field.contains('.'))) {
                throw_data_error("the pixel position of {} is '{}'; use the file as Space Ranger wrote it",
                                 fields[barcode_field], make_excerpt(field));
            }
            positions_by_id(id, axis) = *pixel;
        }
    }
    Matrix positions(barcodes.size(), 2);
    std::size_t unlisted_count = 0;
    for (std::size_t spot = 0; spot < barcodes.size(); ++spot) {
        std::ranges::copy(positions_by_id.get_row(barcode_index.find(barcodes[spot])), positions.get_row(spot).begin());
        unlisted_count += std::isnan(positions(spot, 0)) ? 1 : 0;
    }
    if (unlisted_count == barcodes.size()) throw_data_error("has none of the barcodes of the matrix");
    if (unlisted_count > 0)
        warnings.push_back(fmt::format("{} has no position for {}", path, format_count(unlisted_count, "spot")));
    return positions;
}

/// Visium HD names a bin by its size, row and column, as in s_008um_00301_00321-1. The result is in micrometres.
std::optional<Matrix> parse_bin_positions(const Fields& barcodes) {
    if (barcodes.empty() || !barcodes[0].starts_with("s_")) return {};
    Matrix positions(barcodes.size(), 2);
    for (std::size_t bin = 0; bin < barcodes.size(); ++bin) {
        const std::vector<std::string_view> parts = split_nonempty(barcodes[bin], "_-");
        if (parts.size() < 4 || !parts[1].ends_with("um")) return {};
        const auto size = parse_number(parts[1].substr(0, parts[1].size() - 2));
        const auto row = parse_number(parts[2]), column = parse_number(parts[3]);
        if (!size || !row || !column) return {};
        positions(bin, 0) = *size * *column;
        positions(bin, 1) = *size * *row;
    }
    return positions;
}

}  // namespace

void add_spot_positions(SparseFile& file, const std::string& path, const ReadOptions& options) {
    std::optional<Matrix> positions;
    if (const std::optional<std::string> positions_path = find_positions_file(path)) {
        try {
            positions = read_pixel_positions(*positions_path, file.cells, options, file.warnings);
            file.notes.push_back("took the spots' positions from " + *positions_path);
        } catch (const DataError& error) {
            file.warnings.push_back(fmt::format("set aside {}: {}", *positions_path, error.what()));
        }
    } else if (positions = parse_bin_positions(file.cells); positions) {
        file.notes.emplace_back("took the bins' positions, in micrometres, from their barcodes");
    }
    if (!positions) return;
    const auto shared = std::make_shared<const Matrix>(std::move(*positions));
    file.details.embeddings.push_back({"spatial", [shared](std::size_t) { return *shared; }});
}

}  // namespace gclust::io
