#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

// Resolution of output paths.
namespace gclust::io {

/// The descriptor behind a name such as /dev/fd/63. It is shared, so that appending with >> still appends.
std::optional<int> parse_descriptor_path(std::string_view path);

/// Follows links, even to a file that does not exist yet.
std::string follow_links(std::filesystem::path path);

}  // namespace gclust::io
