#pragma once

#include <array>
#include <cstring>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "io/hdf5/library.hpp"
#include "io/hdf5/number_types.hpp"

// The protocol between `Node` and the subprocess that parses its file.
namespace gclust::io::hdf5 {

enum class Operation {
    describe,               // replies with an `ObjectInfo`
    list_members,           // with NUL-terminated strings
    read_string_attribute,  // likewise
    read_strings,           // likewise
    read_number_attribute,  // with doubles
    read_numbers,           // with the hyperslab's values, in the dataset's `NumberType`
};

/// Followed by three NUL-terminated strings: the object's path, a compound field and an attribute.
struct RequestHeader {
    Operation operation = Operation::describe;
    std::array<hsize_t, 2> start = {};
    std::array<hsize_t, 2> size = {};
};

enum class ObjectKind { absent, group, dataset };

struct ObjectInfo {
    ObjectKind kind = ObjectKind::absent;
    H5T_class_t type_class = H5T_NO_CLASS;
    NumberType number_type = {};
    bool is_stored_as_number_type = false;
    H5D_layout_t layout = H5D_LAYOUT_ERROR;
    std::size_t rank = 0;
    std::array<hsize_t, H5S_MAX_RANK> shape = {};
    std::array<hsize_t, H5S_MAX_RANK> chunk_shape = {};
    hsize_t field_width = 0;     // of a compound field that is an array, and otherwise 0
    double allocated_count = 0;  // the elements that have storage; libhdf5 reads the others as the fill value
    std::size_t filter_count = 0;
    std::array<H5Z_filter_t, H5Z_MAX_NFILTERS> filters = {};
};

template <class Struct>
    requires std::is_trivially_copyable_v<Struct>
std::string serialize_struct(const Struct& value) {
    return {reinterpret_cast<const char*>(&value), sizeof value};
}

/// Reads from the start of `bytes`.
template <class Struct>
    requires std::is_trivially_copyable_v<Struct>
Struct deserialize_struct(std::string_view bytes) {
    Struct value;
    bytes.copy(reinterpret_cast<char*>(&value), sizeof value);
    return value;
}

std::vector<std::string> split_terminated_strings(std::string_view bytes);

/// Runs in the subprocess.
std::string handle_request(const Handle& file, std::string_view request);

}  // namespace gclust::io::hdf5
