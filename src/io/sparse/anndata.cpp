#include <algorithm>

#include "io/data_error.hpp"
#include "io/sparse/choose_layer.hpp"
#include "io/sparse/data_frame.hpp"
#include "io/sparse/hdf5_formats.hpp"
#include "io/sparse/hdf5_matrix.hpp"

namespace gclust::io {
namespace {

using hdf5::Node;

/// X, raw or a layer.
struct Layer {
    std::string name;  // as ‹layer› takes it
    Node parent;
    std::string member;
    bool is_raw = false;
};

/// Before anndata 0.7, raw's parts stood at the top as `raw.X` and `raw.var`.
std::optional<Layer> find_raw(const Node& root) {
    if (std::ranges::count(root.list_members(), "raw.X") > 0) return Layer{"raw", root, "raw.X", true};
    const std::optional<Node> raw = root.find("raw");
    if (raw && std::ranges::count(raw->list_members(), "X") > 0) return Layer{"raw", *raw, "X", true};
    return {};
}

std::vector<Layer> list_layers(const Node& root) {
    std::vector<Layer> layers;
    // anndata may write an absent X as a data set without a shape.
    if (const auto x = root.find("X"); x && (x->is_group() || x->get_shape().size() == 2))
        layers.push_back({"X", root, "X"});
    const std::optional<Layer> raw = find_raw(root);
    if (const std::optional<Node> group = root.find("layers")) {
        for (const std::string& name : group->list_members())
            layers.push_back({name == "X" || (name == "raw" && raw) ? "layers/" + name : name, *group, name});
    }
    if (raw) layers.push_back(*raw);
    return layers;
}

Hdf5Matrix get_layer_matrix(const Layer& layer) {
    const Node node = layer.parent / layer.member;
    if (!node.is_group() && node.get_shape().size() == 2)
        return {node, Hdf5Matrix::Form::dense, node.get_shape()[1], node.get_shape()[0]};
    const bool is_old = !node.read_string_attribute("h5sparse_format").empty();
    const Fields format = node.read_string_attribute(is_old ? "h5sparse_format" : "encoding-type");
    const std::vector<double> shape = node.read_number_attribute(is_old ? "h5sparse_shape" : "shape");
    if (format.empty() || (!format[0].starts_with("csr") && !format[0].starts_with("csc")) || shape.size() != 2)
        throw_data_error("{} is neither a dense, a CSR nor a CSC matrix; save it as one of those", node.get_name());
    return {node, format[0].starts_with("csr") ? Hdf5Matrix::Form::by_cell : Hdf5Matrix::Form::by_gene,
            validate_length(node, shape[1]), validate_length(node, shape[0])};
}

const Layer& choose_layer(const std::vector<Layer>& layers, const std::string& requested_name, SparseFile& file) {
    std::vector<LayerCandidate> candidates;
    candidates.reserve(layers.size());
    for (const Layer& layer : layers) {
        candidates.push_back({layer.name, layer.is_raw ? "raw.X" : layer.parent.get_name() + '/' + layer.member,
                              layer.name == "X", layer.is_raw, [&] { return get_layer_matrix(layer).genes; },
                              [&] { return get_layer_matrix(layer).sample_values(); }});
    }
    return layers[io::choose_layer(candidates, requested_name, file.notes)];
}

GeneColumns read_genes(const DataFrame& var, const ReadOptions& options, SparseFile& file) {
    GeneColumns genes{{var.get_index_name()}, {var.read_strings(var.get_index_name())}};
    for (const std::string& heading : var.get_column_names()) {
        try {
            genes.columns.push_back(var.read_strings(heading));
            genes.headings.push_back(heading);
        } catch (const DataError& error) {
            if (heading == options.id_column) throw;
            file.warnings.push_back(fmt::format("set aside a column of var: {}", error.what()));
        }
    }
    return genes;
}

/// Adds nothing unless `array` is numeric, with a row for each cell and at least two columns.
void add_embedding_source(const std::string& key, const Node& array, const std::string& path, SparseFile& file) {
    const std::vector<hsize_t> shape = array.get_shape();
    if (!array.has_numbers() || shape.size() != 2 || shape[0] != file.cells.size() || shape[1] < 2) return;
    const auto read_columns = [array, shape, path](std::size_t max_column_count) {
        const hsize_t column_count = std::min<hsize_t>(shape[1], max_column_count);
        const std::vector<double> values =
            add_path_to_errors(path, [&] { return array.read_numbers({0, 0}, {shape[0], column_count}); });
        Matrix coordinates = Matrix::make_uninitialised(shape[0], column_count);
        std::ranges::copy(values, coordinates.values().begin());
        return coordinates;
    };
    file.details.embeddings.push_back({key, read_columns});
}

}  // namespace

SparseFile read_anndata(const Node& root, const std::string& path, const ReadOptions& options,
                        StorageMode storage_mode) {
    SparseFile file;
    const std::vector<Layer> layers = list_layers(root);
    const Layer& layer = choose_layer(layers, options.layer, file);
    const Hdf5Matrix matrix = get_layer_matrix(layer);
    check_declared_size(static_cast<double>(matrix.genes), static_cast<double>(matrix.cells), storage_mode);
    const auto obs = std::make_shared<const DataFrame>(root, root / "obs");
    const DataFrame var(root, layer.is_raw ? layer.parent / (layer.member == "X" ? "var" : "raw.var") : root / "var");
    if (obs->get_row_count() != matrix.cells || var.get_row_count() != matrix.genes) {
        throw_data_error("{} has {} rows and {} columns, but obs has {} rows and var {}; save the file again",
                         matrix.node.get_name(), matrix.cells, matrix.genes, obs->get_row_count(), var.get_row_count());
    }
    file.genes = read_genes(var, options, file);
    file.cells = obs->read_strings(obs->get_index_name());
    for (const std::string& heading : obs->get_column_names()) {
        file.details.columns.push_back({heading, [obs, heading, path] {
                                            return add_path_to_errors(path, [&] { return obs->read_trait(heading); });
                                        }});
    }
    try {
        if (const std::optional<Node> obsm = root.find("obsm")) {
            for (const std::string& key : obsm->list_members()) add_embedding_source(key, *obsm / key, path, file);
        }
    } catch (const DataError& error) {
        file.warnings.push_back(fmt::format("set aside the embedding: {}", error.what()));
    }
    file.matrix = matrix.open_matrix(path);
    return file;
}

}  // namespace gclust::io
