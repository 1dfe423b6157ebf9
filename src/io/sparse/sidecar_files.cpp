#include "io/sparse/sidecar_files.hpp"

#include <algorithm>
#include <array>
#include <filesystem>
#include <initializer_list>
#include <string_view>
#include <vector>

#include "io/data_error.hpp"
#include "io/layout/headings.hpp"
#include "io/registry/file_formats.hpp"
#include "io/sparse/directories.hpp"

namespace gclust::io {
namespace {

namespace fs = std::filesystem;
using Words = std::initializer_list<std::string_view>;

/// The three names may share a prefix.
struct TransposedLayout {
    std::string_view matrix;
    std::string_view features;
    std::string_view barcodes;
};
/// The pipelines that write cells in rows.
constexpr auto transposed_layouts = std::to_array<TransposedLayout>({
    {"quants_mat.mtx", "quants_mat_cols.txt", "quants_mat_rows.txt"},  // alevin and alevin-fry
    {"count_matrix.mtx", "all_genes.csv", "cell_metadata.csv"},        // Parse
    {"DGE.mtx", "all_genes.csv", "cell_metadata.csv"},                 // Parse's earlier names
    {"DGE.mtx", "genes.csv", "cell_metadata.csv"},
});

bool is_matrix_market_name(std::string_view name) { return has_extension_of(name, "mtx"); }

/// The normalised stem of `name` without `word`, which the three files of one matrix share.
std::optional<std::string> remove_keyword(std::string_view name, std::string_view word) {
    std::string key = normalize_heading(fs::path(strip_compression_extension(name)).stem().string());
    const std::size_t at = key.rfind(word);
    if (at == std::string::npos) return {};
    return key.erase(at, word.size());
}

std::string find_sidecar(const fs::path& matrix, Words words, std::string_view standard_name) {
    const std::string matrix_name = matrix.filename();
    if (!is_matrix_market_name(matrix_name))
        throw_data_error(
            "is a sparse matrix without names; name its directory, with matrix.mtx, features.tsv and barcodes.tsv");
    const std::vector<std::string> names = list_directory(matrix.parent_path());
    const auto find_by_stem = [&](const std::optional<std::string>& rest) -> std::optional<std::string> {
        for (const std::string_view word : words) {
            for (const std::string& name : names) {
                if (rest && !is_matrix_market_name(name) && remove_keyword(name, word) == rest)
                    return matrix.parent_path() / name;
            }
        }
        return {};
    };
    for (const std::string_view word : {"matrix", "", "counts", "countmatrix"}) {
        if (const auto path = find_by_stem(remove_keyword(matrix_name, word))) return *path;
    }
    // STARsolo's matrices share one pair of files, and GEO's samples may share their series' features.
    for (const std::string_view rest : {"", "all"}) {
        if (const auto path = find_by_stem(std::string(rest))) return *path;
    }
    std::vector<std::string> others = names;
    std::erase_if(others, [&](const std::string& name) {
        return is_matrix_market_name(name) || !remove_keyword(name, *words.begin());
    });
    const bool may_be_shared = *words.begin() == "features" || std::ranges::count_if(names, is_matrix_market_name) == 1;
    if (others.size() == 1 && may_be_shared) return matrix.parent_path() / others[0];
    const std::string prefix =
        matrix_name.find("matrix") == std::string::npos ? "" : matrix_name.substr(0, matrix_name.find("matrix"));
    throw_data_error(
        "{}{}.gz is absent; a sparse matrix needs features.tsv and barcodes.tsv beside it, plain or gzipped",
        (matrix.parent_path() / prefix).string(), standard_name);
}

}  // namespace

NameFiles find_name_files(const std::string& matrix) {
    const fs::path directory = fs::path(matrix).parent_path();
    const std::string matrix_name(strip_compression_extension(fs::path(matrix).filename().native()));
    for (const TransposedLayout& layout : transposed_layouts) {
        if (!matrix_name.ends_with(layout.matrix)) continue;
        const std::string prefix = matrix_name.substr(0, matrix_name.size() - layout.matrix.size());
        const std::vector<std::string> names = list_directory(directory);
        const auto find_name = [&](std::string_view suffix) {
            return std::ranges::find(names, prefix + std::string(suffix), strip_compression_extension);
        };
        const auto features = find_name(layout.features), barcodes = find_name(layout.barcodes);
        if (features != names.end() && barcodes != names.end())
            return {directory / *features, directory / *barcodes, true};
    }
    // kallisto's names, such as cells_x_genes.mtx, state the orientation.
    return {find_sidecar(matrix, {"features", "genes", "genenames"}, "features.tsv"),
            find_sidecar(matrix, {"barcodes", "cells", "cellmetadata"}, "barcodes.tsv"),
            matrix_name.contains("cells_x_")};
}

std::optional<std::string> find_positions_file(const std::string& matrix) {
    std::error_code error_code;
    fs::path directory = fs::path(matrix).parent_path();
    std::string matrix_name = fs::path(matrix).filename();
    // The three files of a run's matrix have a directory of their own.
    if (const std::string name = fs::weakly_canonical(directory / ".", error_code).filename();
        name.ends_with("feature_bc_matrix")) {
        directory = (directory / "..").lexically_normal();
        matrix_name = name;
    }
    for (const fs::path& candidate : {directory, directory / "spatial"}) {
        for (const std::string& name : list_directory(candidate)) {
            // GEO puts the sample's name before both.
            const std::size_t prefix_length = name.find("tissue_positions");
            if (prefix_length != std::string::npos && has_extension_of(name, "csv") &&
                matrix_name.starts_with(name.substr(0, prefix_length))) {
                return candidate / name;
            }
        }
    }
    return {};
}

}  // namespace gclust::io
