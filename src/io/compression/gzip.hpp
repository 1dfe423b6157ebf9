#pragma once

#include <string>
#include <string_view>

#include "io/compression/bytes.hpp"

struct z_stream_s;

namespace gclust::io {

/// The contents of all members, with their checksums verified.
Bytes decompress_gzip(std::string_view compressed);

/// Incremental gzip decompression.
class GzipStream {
public:
    explicit GzipStream(std::string_view compressed);

    /// Fills `destination` unless the stream ends first. Returns the number of bytes written.
    std::size_t read(std::span<char> destination);
    /// The number of compressed bytes consumed.
    std::size_t get_input_offset() const { return input_offset_; }

private:
    std::string_view compressed_;
    std::size_t input_offset_ = 0;
    bool has_ended_ = false;
    std::shared_ptr<z_stream_s> stream_;
};

/// `bytes` as one member. Members written one after another make a gzip file.
std::string compress_gzip(std::string_view bytes);

}  // namespace gclust::io
