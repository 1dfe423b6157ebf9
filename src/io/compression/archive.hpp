#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "io/compression/bytes.hpp"

namespace gclust::io {

/// The files in an archive, without the hidden ones that macOS adds. Compressed data counts as one file.
std::vector<std::string> list_archive_files(std::string_view compressed);

/// The file of that name, or nothing if the archive has none.
Bytes extract_file(std::string_view compressed, std::string_view name, Buffer buffer = Buffer());

}  // namespace gclust::io
