#pragma once

#include <cstddef>
#include <span>

#include "io/hdf5/library.hpp"

namespace gclust::io::hdf5 {

/// A native numeric type that gclust converts itself, which is faster than libhdf5 and needs no lock.
/// Trivially copyable.
class NumberType {
public:
    /// Double, to which libhdf5 can convert any other numeric type.
    NumberType() = default;
    /// The type that equals `stored_type`, or else double. The caller holds the `Lock`.
    explicit NumberType(hid_t stored_type);

    /// The caller holds the `Lock`.
    hid_t get_id() const;
    std::size_t get_width() const;

    /// `Value` is float, double or std::uint32_t. An out-of-range value converts to the maximum of std::uint32_t.
    template <class Value>
    void convert_values(const char* bytes, std::span<Value> values) const;

private:
    std::size_t index_ = 0;
};

}  // namespace gclust::io::hdf5
