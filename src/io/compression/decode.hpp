#pragma once

#include <string>
#include <vector>

#include "io/compression/bytes.hpp"

namespace gclust::io {

/// `bytes` as valid UTF-8 without a byte-order mark. They are in the encoding that such a mark names, or else in
/// `encoding`, or else in UTF-8.
Bytes decode_text(Bytes bytes, const std::string& encoding);

/// Refuses texts that are not UTF-8. They come from `location`, in a file whose format says that they are.
std::vector<std::string> require_utf8(std::vector<std::string> texts, std::string_view location);

}  // namespace gclust::io
