#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/compression/bytes.hpp"

namespace gclust::io {

/// One sheet of an xlsx workbook as tab-separated text, with a line for each row; nothing for an archive of other
/// `files`. An empty `sheet` means the first that holds a table and is not hidden. Adds a note if there are others.
std::optional<Bytes> read_workbook(std::string_view packed, const std::vector<std::string>& files,
                                   const std::string& sheet, std::vector<std::string>& notes);

}  // namespace gclust::io
