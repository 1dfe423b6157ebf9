#pragma once

#include <array>
#include <cstdlib>
#include <filesystem>
#include <string>
#include <string_view>

#include "io/hdf5/lzf.hpp"
#include "io/open_table.hpp"
#include "support/files.hpp"

// Fuzz inputs whose first line names the part of a matrix that the rest replaces or corrupts.
namespace gclust::test {

inline void read_whole_matrix(const std::string& path) {
    const OpenedTable opened = open_table(path);
    to_matrix(opened.table.values);
    for (const MetadataColumn& column : opened.details.columns) {
        if (column.read().values.size() != opened.table.samples.size()) std::abort();
    }
    for (const EmbeddingSource& source : opened.details.embeddings) {
        if (source.read(2).get_row_count() != opened.table.samples.size()) std::abort();
    }
}

/// Each three bytes of `patches` are an offset and a mask to XOR there, since an HDF5 file exceeds the fuzzer's inputs.
inline std::string apply_patches(std::string bytes, std::string_view patches) {
    for (; patches.size() >= 3; patches.remove_prefix(3)) {
        const std::size_t offset =
            static_cast<unsigned char>(patches[0]) * 256U + static_cast<unsigned char>(patches[1]);
        bytes[offset % bytes.size()] ^= patches[2];
    }
    return bytes;
}

/// Does nothing unless the first line of `input` is `lzf`, `h5ad`, `features`, `barcodes` or `positions`.
inline void try_matrix_input(std::string_view input) {
    static const Scratch scratch;
    const std::string_view part = input.substr(0, input.find('\n'));
    if (part.size() == input.size()) return;
    const std::string contents(input.substr(part.size() + 1));
    if (part == "lzf") {
        std::array<char, 300> destination{};
        if (io::hdf5::decompress_lzf(contents, destination) > destination.size()) std::abort();
    } else if (part == "h5ad") {
        static const std::string original = read_file(get_source_path("tests/cases/hdf5/written_by_0.2.0.h5ad"));
        read_whole_matrix(scratch.write("cells.h5ad", apply_patches(original, contents)));
    } else if (part == "features" || part == "barcodes" || part == "positions") {
        scratch.write("features.tsv", part == "features" ? contents : "a\nb\nc\n");
        scratch.write("barcodes.tsv", part == "barcodes" ? contents : "x\ny\nz\n");
        const std::string positions = scratch.write("tissue_positions.csv", contents);
        if (part != "positions") std::filesystem::remove(positions);
        read_whole_matrix(
            scratch.write("matrix.mtx", "%%MatrixMarket matrix coordinate integer general\n3 3 2\n1 1 4\n3 2 1\n"));
    }
}

}  // namespace gclust::test
