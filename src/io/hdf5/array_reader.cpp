#include "io/hdf5/array_reader.hpp"

#include <libdeflate.h>

#include <algorithm>
#include <cstdint>
#include <new>
#include <type_traits>

#include "core/parallel.hpp"
#include "io/data_error.hpp"
#include "io/hdf5/lzf.hpp"

namespace gclust::io::hdf5 {
namespace {

/// This many uncompressed values stay in the CPU cache between reading and conversion.
constexpr std::size_t conversion_batch_length = std::size_t{1} << 16;
constexpr std::size_t max_cached_chunk_bytes = std::size_t{1} << 22;

/// The shuffle filter stores all values' first bytes, then their second ones, and so on.
template <std::size_t Width>
void unshuffle_bytes(const char* __restrict shuffled, char* __restrict bytes, std::size_t count) {
    for (std::size_t i = 0; i < count; ++i) {
#pragma GCC unroll 8
        for (std::size_t byte = 0; byte < Width; ++byte) bytes[i * Width + byte] = shuffled[byte * count + i];
    }
}

bool is_supported_filter(H5Z_filter_t filter) {
    return filter == H5Z_FILTER_SHUFFLE || filter == H5Z_FILTER_DEFLATE || filter == lzf_filter;
}

/// Returns whether `source` decodes to exactly the size of `destination`.
bool reverse_filter(H5Z_filter_t filter, std::size_t width, std::span<const char> source, std::span<char> destination) {
    if (filter == lzf_filter) return decompress_lzf(source, destination) == destination.size();
    if (filter == H5Z_FILTER_SHUFFLE) {
        if (source.size() != destination.size()) return false;
        const auto unshuffle = width == 1   ? unshuffle_bytes<1>
                               : width == 2 ? unshuffle_bytes<2>
                               : width == 4 ? unshuffle_bytes<4>
                                            : unshuffle_bytes<8>;
        unshuffle(source.data(), destination.data(), source.size() / width);
        return true;
    }
    const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)> decompressor(
        libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
    if (!decompressor) throw std::bad_alloc();
    return libdeflate_zlib_decompress(decompressor.get(), source.data(), source.size(), destination.data(),
                                      destination.size(), nullptr) == LIBDEFLATE_SUCCESS;
}

}  // namespace

ArrayReader::ArrayReader(const Node& node) : name_(node.get_name()), info_(node.get_info()), size_(node.get_length()) {
    if (!node.has_numbers()) throw_data_error("{} does not hold numbers; save the file again", name_);
    if (info_.allocated_count < static_cast<double>(size_)) size_ = static_cast<std::size_t>(info_.allocated_count);
    const std::span filters = std::span(info_.filters).first(info_.filter_count);
    if (!filters.empty()) chunk_length_ = std::max<hsize_t>(info_.chunk_shape[0], 1);
    // After two compressors, the size between them would be unknown.
    const bool is_decodable = filters.size() < 2 || (filters.size() == 2 && filters[0] == H5Z_FILTER_SHUFFLE);
    if (!info_.is_stored_as_number_type || info_.layout == H5D_COMPACT || !is_decodable ||
        !std::ranges::all_of(filters, is_supported_filter)) {
        fallback_node_ = node;
        return;
    }
    const Lock lock;
    // Without its cache, libhdf5 reads a range of an unfiltered chunk straight into the destination.
    const Handle access(H5Pcreate(H5P_DATASET_ACCESS));
    H5Pset_chunk_cache(access, 0, 0, H5D_CHUNK_CACHE_W0_DEFAULT);
    dataset_ = Handle(H5Dopen2(open_file_for_reading(node.get_file_path()), name_.c_str(), access));
    if (!dataset_.is_open()) throw_corruption_error(name_);
}

void ArrayReader::read_unfiltered(hsize_t first, hsize_t count, void* destination) const {
    const Lock lock;
    const Handle file_space(H5Dget_space(dataset_)), memory_space(H5Screate_simple(1, &count, nullptr));
    if (H5Sselect_hyperslab(file_space, H5S_SELECT_SET, &first, nullptr, &count, nullptr) < 0 ||
        H5Dread(dataset_, info_.number_type.get_id(), memory_space, file_space, H5P_DEFAULT, destination) < 0) {
        throw_corruption_error(name_);
    }
}

ArrayReader::Chunk ArrayReader::decompress_chunk(hsize_t start) const {
    const std::size_t width = info_.number_type.get_width(), chunk_bytes = chunk_length_ * width;
    Chunk bytes;
    hsize_t size = 0;
    std::uint32_t skipped_filters = 0;
    {
        const Lock lock;
        // A small chunk may grow by its compressor's header.
        constexpr std::size_t max_header_bytes = 64;
        if (H5Dget_chunk_storage_size(dataset_, &start, &size) < 0 || size > 2 * chunk_bytes + max_header_bytes ||
            static_cast<double>(size) * max_compression_ratio < static_cast<double>(chunk_bytes)) {
            throw_corruption_error(name_);
        }
        bytes = std::make_shared_for_overwrite<char[]>(size);
        if (H5Dread_chunk(dataset_, H5P_DEFAULT, &start, &skipped_filters, bytes.get()) < 0)
            throw_corruption_error(name_);
    }
    for (std::size_t i = info_.filter_count; i-- > 0;) {
        if ((skipped_filters >> i & 1U) != 0) continue;
        Chunk decoded = std::make_shared_for_overwrite<char[]>(chunk_bytes);
        if (!reverse_filter(info_.filters[i], width, {bytes.get(), size}, {decoded.get(), chunk_bytes}))
            throw_corruption_error(name_);
        bytes = std::move(decoded);
        size = chunk_bytes;
    }
    if (size != chunk_bytes) throw_corruption_error(name_);
    return bytes;
}

ArrayReader::Chunk ArrayReader::get_boundary_chunk(hsize_t start) const {
    if (chunk_length_ * info_.number_type.get_width() > max_cached_chunk_bytes) return decompress_chunk(start);
    std::unique_lock lock(cache_mutex_);
    for (const auto& [cached_start, chunk] : boundary_chunks_) {
        if (cached_start == start) return chunk;
    }
    lock.unlock();
    Chunk chunk = decompress_chunk(start);
    lock.lock();
    // Each thread's range has two boundaries.
    if (boundary_chunks_.size() > 2 * get_thread_count()) boundary_chunks_.pop_front();
    boundary_chunks_.emplace_back(start, chunk);
    return chunk;
}

template <class Value>
void ArrayReader::read_values(std::size_t first, std::span<Value> values) const {
    if (values.empty()) return;
    const NumberType& type = info_.number_type;
    if (fallback_node_)
        return type.convert_values(fallback_node_->read_number_bytes({first}, {values.size()}).data(), values);
    const bool is_filtered = info_.filter_count > 0;
    if (!is_filtered && type.get_width() == sizeof(Value) &&
        (info_.type_class == H5T_INTEGER) == std::is_integral_v<Value>) {
        return read_unfiltered(first, values.size(), values.data());
    }
    while (!values.empty()) {
        const std::size_t offset = first % chunk_length_;
        const std::size_t count =
            std::min(values.size(), is_filtered ? chunk_length_ - offset : conversion_batch_length);
        Chunk bytes;
        if (is_filtered) {
            bytes = count == chunk_length_ ? decompress_chunk(first) : get_boundary_chunk(first - offset);
        } else {
            bytes = std::make_shared_for_overwrite<char[]>(count * type.get_width());
            read_unfiltered(first, count, bytes.get());
        }
        type.convert_values(bytes.get() + offset * type.get_width(), values.first(count));
        values = values.subspan(count);
        first += count;
    }
}

template void ArrayReader::read_values(std::size_t, std::span<float>) const;
template void ArrayReader::read_values(std::size_t, std::span<double>) const;
template void ArrayReader::read_values(std::size_t, std::span<std::uint32_t>) const;

}  // namespace gclust::io::hdf5
