#include "gclust/io/read_table.hpp"

#include <algorithm>
#include <cmath>
#include <filesystem>

#include "core/ids.hpp"
#include "core/message_format.hpp"
#include "io/data_error.hpp"
#include "io/layout/headings.hpp"
#include "io/registry/file_formats.hpp"
#include "io/sparse/directories.hpp"
#include "io/sparse/sidecar_files.hpp"
#include "io/tables/read_delimited.hpp"
#include "io/tables/read_file.hpp"

namespace gclust {
namespace {

using namespace io;

void require_min_count(std::size_t min_count, std::size_t count, std::string_view noun) {
    if (count >= min_count) return;
    throw_data_error(
        "has {}; it needs at least {}{}", format_count(count, noun), format_count(min_count, noun),
        count == 1 && noun == "sample" ? ", and gclust prepare FILE1 FILE2 FILE3 joins files of one sample each" : "");
}

template <class Form>
void deduplicate_row_and_column_names(TableAsRead<Form>& loaded, const ReadOptions& options) {
    Form& table = loaded.table;
    require_min_count(options.min_genes, table.genes.size(), "gene");
    require_min_count(options.min_samples, table.samples.size(), "sample");
    const auto add_warnings = [&](const std::vector<std::string>& warnings) {
        loaded.warnings.insert(loaded.warnings.end(), warnings.begin(), warnings.end());
    };
    const std::size_t empty = std::ranges::find(table.genes, "") - table.genes.begin();
    std::vector<std::string> about_genes = deduplicate_ids(table.genes, "gene id");
    if (empty < loaded.lines.size() && !loaded.transposed)
        about_genes[0] += fmt::format(", first on line {}", loaded.lines[empty]);
    add_warnings(about_genes);
    add_warnings(find_date_like_ids(table.genes));
    add_warnings(deduplicate_ids(table.samples, "sample name"));
    for (const std::string& sample : table.samples) {
        if (!loaded.lines.empty() && !loaded.transposed && is_summary_name(sample)) {
            add_warnings({fmt::format("the column {0} is read as a sample; if it is not one, use ‹skip-columns› '{0}'",
                                      sample)});
        }
    }
}

LoadedTable read_text_with_options(Source source, const std::string& file, const ReadOptions& options) {
    const std::vector<std::string> sheet_notes = source.notes;
    const bool is_workbook = source.separator != 0;
    try {
        LoadedTable loaded = read_delimited_table(std::move(source), file, options);
        if (!options.sheet.empty() && !is_workbook)
            loaded.warnings.emplace_back("is not a workbook, so ‹sheet› does not apply");
        deduplicate_row_and_column_names(loaded, options);
        return loaded;
    } catch (const DataError& error) {
        if (sheet_notes.empty()) throw;
        throw_data_error("{} ({}; ‹sheet› names another)", error.what(), sheet_notes[0]);
    }
}

}  // namespace

SparseTable io::finalize_sparse_table(SparseFile file, const ReadOptions& options) {
    if (!options.long_columns.empty()) throw_data_error("is a matrix, so ‹long› does not apply; omit it");
    SparseTable sparse = apply_options(std::move(file), options);
    deduplicate_row_and_column_names(sparse.opened, options);
    return sparse;
}

std::variant<LoadedTable, SparseTable> io::read_file(const std::string& file, const ReadOptions& options,
                                                     StorageMode storage_mode) {
    if (const auto read_from_path = detect_file_format(file).read_from_path)
        return finalize_sparse_table(read_from_path(file, options, storage_mode), options);
    Bytes bytes = read_bytes(file);
    if (!options.layer.empty())
        throw_data_error("is not an .h5ad or .h5 file, so ‹layer› does not apply; leave it out");
    // A matrix is streamed through gzip, and any other compression is undone first.
    auto read_from_bytes = detect_inner_format(bytes.view).read_from_bytes;
    if (read_from_bytes == nullptr) {
        Source source = decode_source(std::move(bytes), options);
        read_from_bytes = detect_format(source.text.view).read_from_bytes;
        if (read_from_bytes == nullptr) return read_text_with_options(std::move(source), file, options);
        bytes = source.text;
    }
    return finalize_sparse_table(read_from_bytes(bytes, file, options, storage_mode), options);
}

Matrix io::read_dense_values(const SparseTable& sparse) {
    Matrix values = sparse.to_dense();
    const std::size_t at =
        std::ranges::find_if(values.values(), [](double value) { return std::isinf(value); }) - values.values().begin();
    if (at < values.values().size())
        throw_data_error("{}: the value is infinite",
                         sparse.opened.format_location(at / values.get_column_count(), at % values.get_column_count()));
    return values;
}

void io::throw_multiple_matrices(const std::vector<std::string>& files) {
    std::vector<std::string> names;
    for (const std::filesystem::path file : files) {
        const bool is_beside_others = file.parent_path() == std::filesystem::path(files.back()).parent_path() &&
                                      file.parent_path() == std::filesystem::path(files.front()).parent_path();
        names.push_back(is_beside_others ? file.filename() : file);
    }
    throw_data_error("holds {} matrices ({}); name one of them", names.size(), format_name_list(names));
}

template <class Form>
std::string TableAsRead<Form>::format_location(std::size_t gene, std::size_t sample) const {
    if (lines.empty()) return fmt::format("gene {}, sample {}", table.genes[gene], table.samples[sample]);
    if (transposed) return fmt::format("line {}, column {} ({})", lines[sample], columns[gene], table.genes[gene]);
    return fmt::format("line {}, column {} ({})", lines[gene], columns[sample], table.samples[sample]);
}

template struct TableAsRead<Table>;
template struct TableAsRead<TableView>;

LoadedTable read_table(const std::string& path, const ReadOptions& options) {
    return add_path_to_errors(path, [&] {
        const std::vector<std::string> files = find_matrices(path);
        if (files.size() > 1) throw_multiple_matrices(files);
        auto read = read_file(files[0], options, StorageMode::dense);
        if (auto* const text = std::get_if<LoadedTable>(&read)) return std::move(*text);
        auto& sparse = std::get<SparseTable>(read);
        Matrix values = read_dense_values(sparse);
        TableView& names = sparse.opened.table;
        Table table{std::move(names.genes), std::move(names.samples), std::move(values)};
        return replace_table(std::move(sparse.opened), std::move(table));
    });
}

std::vector<std::string> list_table_files(const std::string& path) {
    std::vector<std::string> files{path};
    try {
        files = find_matrices(path);
        for (const std::string& matrix : std::vector(files)) {
            if (has_extension_of(matrix, "mtx")) {
                const NameFiles name_files = find_name_files(matrix);
                files.insert(files.end(), {name_files.features, name_files.barcodes});
            } else if (detect_file_format(matrix).read_from_path == nullptr) {
                continue;
            }
            if (const auto positions = find_positions_file(matrix)) files.push_back(*positions);
        }
    } catch (const DataError&) {
        // Reading the table reports what it lacks, before any output is written.
        return files;
    }
    return files;
}

}  // namespace gclust
