#include "io/sparse/hdf5_formats.hpp"

#include <algorithm>

#include "core/fields.hpp"
#include "core/message_format.hpp"
#include "io/compression/decode.hpp"
#include "io/data_error.hpp"
#include "io/sparse/hdf5_matrix.hpp"
#include "io/sparse/spot_positions.hpp"

namespace gclust::io {
namespace {

using hdf5::Node;

Fields read_name_list(const Node& list, std::size_t count) {
    if (list.get_length() != count)
        throw_data_error("{} has {}, but the matrix declares {}", list.get_name(),
                         format_count(list.get_length(), "name"), count);
    return require_utf8(list.read_strings(), list.get_name());
}

GeneColumns read_features(const Node& group, std::size_t count) {
    const std::optional<Node> features = group.find("features");
    if (!features)
        return {{"gene_id", "symbol"},
                {read_name_list(group / "genes", count), read_name_list(group / "gene_names", count)}};
    GeneColumns genes{{"id", "name"},
                      {read_name_list(*features / "id", count), read_name_list(*features / "name", count)}};
    for (const std::string& heading : features->list_members()) {
        const Node column = *features / heading;
        if (heading.starts_with('_') || std::ranges::count(genes.headings, heading) > 0) continue;
        if (column.get_type_class() != H5T_STRING || column.get_shape() != std::vector<hsize_t>{count}) continue;
        genes.headings.push_back(heading);
        genes.columns.push_back(read_name_list(column, count));
    }
    return genes;
}

/// Cell Ranger and Space Ranger write one group `matrix`, and before version 3 one for each genome.
const Node& choose_group(const std::vector<Node>& groups, const std::string& requested_name) {
    if (requested_name.empty() && groups.size() == 1) return groups[0];
    Fields names;
    for (const Node& group : groups) {
        if (group.get_name() == requested_name) return group;
        names.push_back(group.get_name());
    }
    if (requested_name.empty())
        throw_data_error("has a matrix for each of several genomes ({}); name one with ‹layer›",
                         format_name_list(names));
    throw_data_error("has no matrix '{}' for ‹layer›; it has {}", requested_name, format_name_list(names));
}

SparseFile read_cell_ranger(const Node& group, const std::string& path, const ReadOptions& options,
                            StorageMode storage_mode) {
    const std::vector<double> shape = (group / "shape").read_numbers();
    if (shape.size() != 2) group.throw_corruption_error();
    check_declared_size(shape[0], shape[1], storage_mode);
    const Hdf5Matrix matrix{group, Hdf5Matrix::Form::by_cell, validate_length(group, shape[0]),
                            validate_length(group, shape[1])};
    SparseFile file{.genes = read_features(group, matrix.genes),
                    .cells = read_name_list(group / "barcodes", matrix.cells)};
    file.matrix = matrix.open_matrix(path);
    add_spot_positions(file, path, options);
    return file;
}

/// Each modality of a MuData file is an AnnData.
SparseFile read_mudata(const Node& modalities, const std::string& path, const ReadOptions& options,
                       StorageMode storage_mode) {
    const Fields names = require_utf8(modalities.list_members(), modalities.get_name());
    const auto rna = std::ranges::find(names, "rna", to_lower_case);
    if (rna == names.end()) {
        throw_data_error(
            "is a MuData file without a modality rna; save one of {} in Python with "
            "mudata.read_h5mu('cells.h5mu')['NAME'].write_h5ad('cells.h5ad')",
            format_name_list(names));
    }
    SparseFile file = read_anndata(modalities / *rna, path, options, storage_mode);
    file.notes.insert(file.notes.begin(), fmt::format("took the modality {} of this MuData file", *rna));
    return file;
}

SparseFile read_by_contents(const std::string& path, const ReadOptions& options, StorageMode storage_mode) {
    const Node root = Node::open_file(path == "-" ? "/dev/stdin" : path);
    const Fields members = root.list_members();
    const auto has_member = [&](std::string_view name) { return std::ranges::count(members, name) > 0; };
    if (has_member("mod")) return read_mudata(root / "mod", path, options, storage_mode);
    if (has_member("obs") && has_member("var")) return read_anndata(root, path, options, storage_mode);
    std::vector<Node> groups;
    for (const std::string& name : members) {
        if (const Node member = root / name; member.is_group() && member.find("barcodes") && member.find("indptr"))
            groups.push_back(member);
    }
    if (!groups.empty()) return read_cell_ranger(choose_group(groups, options.layer), path, options, storage_mode);
    if (has_member("row_attrs"))
        throw_data_error("is a loom file; save it as .h5ad, as anndata's read_loom and write do");
    if (has_member("assays")) throw_data_error("is an h5Seurat file; save it as .h5ad, as SeuratDisk's Convert does");
    throw_data_error(
        "is an HDF5 file of {}, and neither an .h5ad nor a matrix of Cell Ranger's; export the table as one of those, "
        "or as CSV",
        members.empty() ? "nothing" : format_name_list(require_utf8(members, "the root group")));
}

}  // namespace

SparseFile read_hdf5(const std::string& path, const ReadOptions& options, StorageMode storage_mode) {
    SparseFile file = read_by_contents(path, options, storage_mode);
    if (!options.encoding.empty())
        file.notes.emplace_back("HDF5 holds UTF-8, so ‹encoding› applies only to the other files");
    return file;
}

}  // namespace gclust::io
