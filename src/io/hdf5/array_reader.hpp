#pragma once

#include <cstddef>
#include <deque>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <utility>

#include "io/hdf5/node.hpp"

namespace gclust::io::hdf5 {

/// Thread-safe range reads from a large 1-D numeric dataset.
/// With a native type and the usual filters, libhdf5 only fetches raw bytes, in this process, by metadata that the
/// subprocess of `Node` has parsed already. The calling thread decompresses, validates and converts them. Any other
/// dataset is read through the subprocess.
class ArrayReader {
public:
    explicit ArrayReader(const Node& node);

    const std::string& get_name() const { return name_; }
    /// The declared length, or less if the file stores fewer values.
    std::size_t size() const { return size_; }
    /// The number of values per compressed chunk, or 1 without compression.
    std::size_t get_chunk_length() const { return chunk_length_; }

    /// `Value` is float, double or std::uint32_t. An index that the last cannot hold converts to 2^31 or more.
    template <class Value>
    void read_values(std::size_t first, std::span<Value> values) const;

private:
    using Chunk = std::shared_ptr<char[]>;

    void read_unfiltered(hsize_t first, hsize_t count, void* destination) const;
    Chunk decompress_chunk(hsize_t start) const;
    Chunk get_boundary_chunk(hsize_t start) const;

    std::string name_;
    ObjectInfo info_;
    std::size_t size_;
    std::size_t chunk_length_ = 1;
    Handle dataset_;
    std::optional<Node> fallback_node_;

    /// Chunks that one read has used in part, and that the read of the adjacent range will need.
    mutable std::deque<std::pair<hsize_t, Chunk>> boundary_chunks_;
    mutable std::mutex cache_mutex_;
};

}  // namespace gclust::io::hdf5
