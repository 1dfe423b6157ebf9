#include "io/matrix_market/matrix_market.hpp"

#include <algorithm>
#include <memory>
#include <optional>
#include <utility>

#include "core/fields.hpp"
#include "core/message_format.hpp"
#include "io/data_error.hpp"
#include "io/layout/headings.hpp"
#include "io/matrix_market/matrix_entries.hpp"
#include "io/registry/file_formats.hpp"
#include "io/side_files/read_trait.hpp"
#include "io/sparse/sidecar_files.hpp"
#include "io/sparse/spot_positions.hpp"

namespace gclust::io {
namespace {

bool is_barcode_heading(std::string_view heading) {
    const std::string key = normalize_heading(heading);
    return key.contains("barcode") || key == "bc" || key == "bcwells" || key == "cell" || key == "cellid";
}

/// A file that names the genes or the cells.
class NameFile {
public:
    /// Its fields are separated by tabs, or by one of `separators`.
    NameFile(std::string path, std::string_view separators, const ReadOptions& options)
        : path_(std::move(path)),
          grid_(add_path_to_errors(path_, [&] { return split_rows(read_source(path_, options), separators); })) {}

    bool matches_count(std::size_t count) const {
        return grid_.rows.size() == count || (grid_.rows.size() == count + 1 && has_header());
    }

    /// The columns, under the file's own headings or else under `default_headings`.
    GeneColumns read_columns(std::size_t count, const Fields& default_headings) const {
        if (!matches_count(count))
            throw_data_error("{}: has {}, but the matrix declares {}", path_, format_count(grid_.rows.size(), "line"),
                             count);
        const Fields first = grid_.split_fields(grid_.rows[0]);
        GeneColumns found{grid_.rows.size() == count ? default_headings : first, {}};
        found.headings.resize(first.size());
        found.columns.resize(found.headings.size());
        for (const Row& row : std::span(grid_.rows).last(count)) {
            FieldReader reader = grid_.make_reader(row);
            for (Fields& column : found.columns) column.emplace_back(reader.is_done() ? "" : reader.read_field());
        }
        return found;
    }

private:
    bool has_header() const {
        const Fields first = grid_.split_fields(grid_.rows[0]);
        const std::string key = normalize_heading(first[0]);
        return key.empty() || key == "x" || key.starts_with("bc") || is_id_heading(key) ||
               std::ranges::any_of(first, is_barcode_heading);
    }

    std::string path_;
    Grid grid_;
};

/// Whether `ids` are as alevin-fry writes them in USA mode: every gene, then every gene with -U (unspliced), and then
/// with -A (ambiguous).
bool has_splicing_states(const Fields& ids) {
    const std::size_t gene_count = ids.size() / 3;
    if (ids.empty() || ids.size() % 3 != 0) return false;
    for (std::size_t gene = 0; gene < gene_count; ++gene) {
        if (ids[gene_count + gene] != ids[gene] + "-U" || ids[2 * gene_count + gene] != ids[gene] + "-A") return false;
    }
    return true;
}

/// The column is numeric if every field is a number or missing.
MetadataColumn make_metadata_column(const std::string& name, Fields column) {
    return {name, [name, fields = std::make_shared<const Fields>(std::move(column))] {
                Trait numbers{name, {}};
                for (const std::string& field : *fields) {
                    const std::optional<double> number = is_missing(field) ? missing : parse_number(field);
                    if (!number) return make_label_trait(name, *fields);
                    numbers.values.push_back(*number);
                }
                return numbers;
            }};
}

}  // namespace

SparseFile read_matrix_market(const Bytes& bytes, const std::string& path, const ReadOptions& options,
                              StorageMode storage_mode) {
    MatrixEntries entries(bytes);
    std::size_t genes = entries.get_row_count(), cells = entries.get_column_count();
    check_declared_size(static_cast<double>(genes), static_cast<double>(cells), storage_mode);
    const NameFiles name_files = find_name_files(path);
    const NameFile features(name_files.features, ",;", options);
    // A spot's name may be its coordinates, with a comma between them.
    const NameFile barcodes(name_files.barcodes, has_extension_of(name_files.barcodes, "csv") ? ",;" : "", options);
    // The line counts determine the orientation, even if one is wrong, so that the error names that file.
    const auto count_matches = [&](std::size_t gene_count, std::size_t cell_count) {
        return (features.matches_count(gene_count) ? 1 : 0) + (barcodes.matches_count(cell_count) ? 1 : 0);
    };
    const std::size_t row_count = genes, column_count = cells;
    const int advantage = count_matches(column_count, row_count) - count_matches(row_count, column_count);
    const bool cells_in_rows = advantage == 0 ? name_files.has_cells_in_rows : advantage > 0;
    if (cells_in_rows) std::swap(genes, cells);

    SparseFile file;
    // Cell Ranger's features have no header.
    file.genes = features.read_columns(genes, {"gene_id", "symbol", "feature_type"});
    if (has_splicing_states(file.genes.columns[0])) {
        genes /= 3;
        for (Fields& column : file.genes.columns) column.resize(genes);
        file.notes.emplace_back("summed the spliced, unspliced and ambiguous counts of each gene");
    }
    GeneColumns cell_columns = barcodes.read_columns(cells, {});
    // An unnamed first column is the index of a data frame.
    const Fields& headings = cell_columns.headings;
    const auto named = std::ranges::find_if(headings, is_barcode_heading);
    const std::size_t barcode_column = named == headings.end() || headings[0].empty() ? 0 : named - headings.begin();
    file.cells = std::move(cell_columns.columns[barcode_column]);
    for (std::size_t i = 0; i < headings.size(); ++i) {
        if (const std::string& heading = headings[i]; i != barcode_column && !heading.empty())
            file.details.columns.push_back(make_metadata_column(heading, std::move(cell_columns.columns[i])));
    }
    add_spot_positions(file, path, options);
    if (cells_in_rows) file.notes.emplace_back("the matrix has its cells in rows, and was transposed");
    file.matrix = entries.read_matrix(cells_in_rows, genes);
    return file;
}

}  // namespace gclust::io
