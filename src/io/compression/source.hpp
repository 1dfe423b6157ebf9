#pragma once

#include <string>
#include <vector>

#include "gclust/io/read_options.hpp"
#include "io/compression/bytes.hpp"

namespace gclust::io {

/// The UTF-8 text of a file, out of whatever it was packed in.
struct Source {
    Bytes text;
    char separator = 0;  // where the kind of file fixes it
    std::vector<std::string> notes = {};
};

/// The content decides what a file is, never its name.
Source read_source(const std::string& path, const ReadOptions& options);
Source decode_source(Bytes contents, const ReadOptions& options);

}  // namespace gclust::io
