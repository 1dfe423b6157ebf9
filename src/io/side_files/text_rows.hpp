#pragma once

#include "io/compression/source.hpp"
#include "io/read_text.hpp"

namespace gclust::io {

/// As `read_text_rows`, for a file that has been read already.
TextRows split_text_rows(Source source);

}  // namespace gclust::io
