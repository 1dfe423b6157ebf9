#include "io/compression/gzip.hpp"

#define ZLIB_CONST
#include <libdeflate.h>
#include <zlib.h>

#include <algorithm>

#include "io/data_error.hpp"

namespace gclust::io {
namespace {

/// Tables shrink to between a half and a tenth. A file that claims much more is streamed, so that the limits stop it.
constexpr std::size_t max_expected_ratio = 16;
constexpr std::size_t gibibyte = std::size_t{1} << 30;

/// The size of the last member, modulo 4 GiB, which the format keeps in the last four bytes.
std::size_t read_trailer_size(std::string_view compressed) {
    std::size_t size = 0;
    for (std::size_t i = 1; i <= 4 && i <= compressed.size(); ++i) {
        size = size << 8 | static_cast<unsigned char>(compressed[compressed.size() - i]);
    }
    return size;
}

/// Zeros after the last member are padding.
bool has_member(std::string_view compressed) { return compressed.find_first_not_of('\0') != std::string_view::npos; }

}  // namespace

GzipStream::GzipStream(std::string_view compressed)
    : compressed_(compressed), stream_(new z_stream{}, [](z_stream* stream) {
          inflateEnd(stream);
          delete stream;
      }) {
    if (inflateInit2(stream_.get(), MAX_WBITS + 16) != Z_OK) throw std::bad_alloc();
}

std::size_t GzipStream::read(std::span<char> destination) {
    z_stream& stream = *stream_;
    destination = destination.first(std::min(destination.size(), gibibyte));
    stream.next_out = reinterpret_cast<Bytef*>(destination.data());
    stream.avail_out = destination.size();
    while (stream.avail_out > 0 && !has_ended_) {
        stream.next_in = reinterpret_cast<const Bytef*>(compressed_.data()) + input_offset_;
        stream.avail_in = std::min(compressed_.size() - input_offset_, gibibyte);
        const int status = inflate(&stream, Z_NO_FLUSH);
        input_offset_ = reinterpret_cast<const char*>(stream.next_in) - compressed_.data();
        if (status == Z_OK) continue;
        if (status != Z_STREAM_END)
            throw_data_error("the gzip data is {}; download or copy it again",
                             status == Z_BUF_ERROR ? "cut short" : "damaged");
        has_ended_ = !has_member(compressed_.substr(input_offset_));
        inflateReset(&stream);
    }
    return destination.size() - stream.avail_out;
}

Bytes decompress_gzip(std::string_view compressed) {
    const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)> decompressor(
        libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
    if (!decompressor) throw std::bad_alloc();
    Buffer buffer;
    const std::size_t declared = read_trailer_size(compressed);
    const std::size_t reserved_size =
        std::max<std::size_t>(declared <= max_expected_ratio * compressed.size() ? declared : 0, 1 << 22);
    while (has_member(compressed)) {
        // libdeflate is three times as fast as zlib, but needs room for a whole member.
        const std::span<char> destination = buffer.reserve_space(reserved_size);
        std::size_t used = 0;
        std::size_t output_size = 0;
        if (libdeflate_gzip_decompress_ex(decompressor.get(), compressed.data(), compressed.size(), destination.data(),
                                          destination.size(), &used, &output_size) != LIBDEFLATE_SUCCESS) {
            GzipStream stream(compressed);
            while ((output_size = stream.read(buffer.reserve_space())) > 0) buffer.commit_bytes(output_size);
            break;
        }
        buffer.commit_bytes(output_size);
        compressed.remove_prefix(used);
    }
    return buffer.finish();
}

std::string compress_gzip(std::string_view bytes) {
    const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> compressor(
        libdeflate_alloc_compressor(2), libdeflate_free_compressor);
    if (!compressor) throw std::bad_alloc();
    std::string compressed(libdeflate_gzip_compress_bound(compressor.get(), bytes.size()), '\0');
    compressed.resize(
        libdeflate_gzip_compress(compressor.get(), bytes.data(), bytes.size(), compressed.data(), compressed.size()));
    return compressed;
}

}  // namespace gclust::io
