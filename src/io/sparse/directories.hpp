#pragma once

#include <filesystem>
#include <string>
#include <vector>

// The matrices in the output directory of a single-cell or spatial pipeline.
namespace gclust::io {

/// The path itself, unless it is a directory. Then its matrix, or one for each sample that it holds at any depth.
std::vector<std::string> find_matrices(const std::string& path);

/// The part of each path that distinguishes it from the others, without the words that pipelines give to all samples.
std::vector<std::string> derive_sample_names(const std::vector<std::string>& matrices);

/// The names of its files, or of its subdirectories. In byte order, without the hidden ones.
std::vector<std::string> list_directory(const std::filesystem::path& directory, bool list_subdirectories = false);

}  // namespace gclust::io
