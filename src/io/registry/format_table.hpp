#pragma once

#include <span>

#include "io/registry/file_formats.hpp"

namespace gclust::io {

/// TSV comes first. Where several signatures match, the earlier format applies.
std::span<const FileFormat> get_file_formats();

}  // namespace gclust::io
