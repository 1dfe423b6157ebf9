#pragma once

#include <cstddef>
#include <optional>
#include <span>

// LZF, which h5py offers beside gzip and which libhdf5 lacks.
namespace gclust::io::hdf5 {

/// h5py's number in the HDF Group's register of filters.
inline constexpr int lzf_filter = 32000;

/// Returns the decompressed size, or nothing if `compressed` is corrupt or `destination` is too small.
std::optional<std::size_t> decompress_lzf(std::span<const char> compressed, std::span<char> destination);

/// Registers the decoder with libhdf5.
void register_lzf();

}  // namespace gclust::io::hdf5
