#include "io/hdf5/output_node.hpp"

#include <libdeflate.h>

#include <algorithm>
#include <cerrno>
#include <cstring>

#include "core/parallel.hpp"
#include "io/data_error.hpp"

namespace gclust::io::hdf5 {
namespace {

/// 256 kB, which is about fifty cells.
constexpr hsize_t chunk_length = hsize_t{1} << 16;
constexpr std::size_t chunks_per_batch = 64;
/// The next level takes half as long again, and saves little on shuffled counts.
constexpr int deflate_level = 1;

template <class Value>
hid_t get_native_type() {
    if (std::is_integral_v<Value>) return sizeof(Value) == 4 ? H5T_NATIVE_INT32 : H5T_NATIVE_INT64;
    return sizeof(Value) == 4 ? H5T_NATIVE_FLOAT : H5T_NATIVE_DOUBLE;
}

Handle create_untimed_properties(hid_t kind) {
    Handle properties(H5Pcreate(kind));
    H5Pset_obj_track_times(properties, false);
    return properties;
}

Handle create_string_type() {
    Handle type(H5Tcopy(H5T_C_S1));
    H5Tset_size(type, H5T_VARIABLE);
    H5Tset_cset(type, H5T_CSET_UTF8);
    return type;
}

/// As h5py stores numpy's bool.
Handle create_boolean_type() {
    const std::int8_t false_value = 0, true_value = 1;
    Handle type(H5Tenum_create(H5T_NATIVE_INT8));
    H5Tenum_insert(type, "FALSE", &false_value);
    H5Tenum_insert(type, "TRUE", &true_value);
    return type;
}

Handle create_dataspace(const std::vector<hsize_t>& shape) {
    return Handle(H5Screate_simple(static_cast<int>(shape.size()), shape.data(), nullptr));
}

std::vector<const char*> get_c_strings(const std::vector<std::string>& texts) {
    std::vector<const char*> pointers(texts.size());
    std::ranges::transform(texts, pointers.begin(), &std::string::c_str);
    return pointers;
}

/// As the filters shuffle and deflate would.
template <class Value>
std::string compress_chunk(const Value* values) {
    const auto* const bytes = reinterpret_cast<const char*>(values);
    std::vector<char> shuffled(chunk_length * sizeof(Value));
    for (std::size_t byte = 0; byte < sizeof(Value); ++byte) {
        char* __restrict const plane = &shuffled[byte * chunk_length];
        for (std::size_t i = 0; i < chunk_length; ++i) plane[i] = bytes[i * sizeof(Value) + byte];
    }
    const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> compressor(
        libdeflate_alloc_compressor(deflate_level), libdeflate_free_compressor);
    if (!compressor) throw std::bad_alloc();
    std::string compressed(libdeflate_zlib_compress_bound(compressor.get(), shuffled.size()), '\0');
    compressed.resize(libdeflate_zlib_compress(compressor.get(), shuffled.data(), shuffled.size(), compressed.data(),
                                               compressed.size()));
    return compressed;
}

}  // namespace

void OutputNode::check_status(hid_t result) const {
    if (result >= 0) return;
    throw_data_error("cannot write {}: {}; free some space, or write elsewhere", file_name_,
                     errno == 0 ? "HDF5 failed" : std::strerror(errno));
}

OutputNode OutputNode::wrap_child(hid_t id) const {
    check_status(id);
    return {Handle(id), file_name_};
}

OutputNode OutputNode::create_file(const std::string& path, const std::string& name) {
    const Lock lock;
    const Handle access(H5Pcreate(H5P_FILE_ACCESS));
    H5Pset_file_locking(access, false, true);
    // Buffered values would be written as a data set closes. If that fails, the library keeps it, freed, and crashes.
    H5Pset_sieve_buf_size(access, 0);
    errno = 0;
    return OutputNode({}, name).wrap_child(
        H5Fcreate(path.c_str(), H5F_ACC_TRUNC, create_untimed_properties(H5P_FILE_CREATE), access));
}

void OutputNode::finish() const {
    const Lock lock;
    check_status(H5Fflush(object_, H5F_SCOPE_LOCAL));
}

OutputNode OutputNode::add_group(const std::string& name) const {
    const Lock lock;
    return wrap_child(
        H5Gcreate2(object_, name.c_str(), H5P_DEFAULT, create_untimed_properties(H5P_GROUP_CREATE), H5P_DEFAULT));
}

OutputNode OutputNode::add_dataset(const std::string& name, hid_t type, const std::vector<hsize_t>& shape,
                                   const void* values) const {
    OutputNode data = wrap_child(H5Dcreate2(object_, name.c_str(), type, create_dataspace(shape), H5P_DEFAULT,
                                            create_untimed_properties(H5P_DATASET_CREATE), H5P_DEFAULT));
    if (shape[0] > 0) check_status(H5Dwrite(data.object_, type, H5S_ALL, H5S_ALL, H5P_DEFAULT, values));
    return data;
}

OutputNode OutputNode::add_strings(const std::string& name, const std::vector<std::string>& texts) const {
    const Lock lock;
    return add_dataset(name, create_string_type(), {texts.size()}, get_c_strings(texts).data());
}

template <class Value>
OutputNode OutputNode::add_numbers(const std::string& name, const std::vector<Value>& values, hsize_t width) const {
    const Lock lock;
    using Shape = std::vector<hsize_t>;
    return add_dataset(name, get_native_type<Value>(),
                       width == 0 ? Shape{values.size()} : Shape{values.size() / width, width}, values.data());
}

template OutputNode OutputNode::add_numbers(const std::string&, const std::vector<std::int32_t>&, hsize_t) const;
template OutputNode OutputNode::add_numbers(const std::string&, const std::vector<std::int64_t>&, hsize_t) const;
template OutputNode OutputNode::add_numbers(const std::string&, const std::vector<float>&, hsize_t) const;
template OutputNode OutputNode::add_numbers(const std::string&, const std::vector<double>&, hsize_t) const;

void OutputNode::set_attribute(const char* attribute, hid_t type, const Handle& space, const void* values) const {
    const OutputNode made = wrap_child(H5Acreate2(object_, attribute, type, space, H5P_DEFAULT, H5P_DEFAULT));
    if (values != nullptr) check_status(H5Awrite(made.object_, type, values));
}

void OutputNode::set_attribute(const char* attribute, const std::string& text) const {
    const Lock lock;
    set_attribute(attribute, create_string_type(), Handle(H5Screate(H5S_SCALAR)), get_c_strings({text}).data());
}

void OutputNode::set_string_array(const char* attribute, const std::vector<std::string>& texts) const {
    const Lock lock;
    set_attribute(attribute, create_string_type(), create_dataspace({texts.size()}),
                  texts.empty() ? nullptr : get_c_strings(texts).data());
}

void OutputNode::set_numbers(const char* attribute, const std::vector<std::int64_t>& numbers) const {
    const Lock lock;
    set_attribute(attribute, H5T_NATIVE_INT64, create_dataspace({numbers.size()}), numbers.data());
}

void OutputNode::set_boolean(const char* attribute, bool value) const {
    const Lock lock;
    const std::int8_t stored_value = value ? 1 : 0;
    set_attribute(attribute, create_boolean_type(), Handle(H5Screate(H5S_SCALAR)), &stored_value);
}

OutputNode OutputNode::add_booleans(const std::string& name, const std::vector<std::int8_t>& values) const {
    const Lock lock;
    return add_dataset(name, create_boolean_type(), {values.size()}, values.data());
}

void OutputNode::remove_member(const std::string& name) const {
    const Lock lock;
    check_status(H5Ldelete(object_, name.c_str(), H5P_DEFAULT));
}

template <class Value>
ArrayWriter<Value>::ArrayWriter(const OutputNode& group, const std::string& name) : list_(group) {
    const Lock lock;
    const Handle storage = create_untimed_properties(H5P_DATASET_CREATE);
    H5Pset_chunk(storage, 1, &chunk_length);
    H5Pset_shuffle(storage);
    H5Pset_deflate(storage, deflate_level);
    const hsize_t unlimited = H5S_UNLIMITED;
    const Handle space(H5Screate_simple(1, &written_, &unlimited));
    list_ = group.wrap_child(
        H5Dcreate2(group.object_, name.c_str(), get_native_type<Value>(), space, H5P_DEFAULT, storage, H5P_DEFAULT));
}

template <class Value>
void ArrayWriter<Value>::write_pending(bool is_last) {
    if (!is_last && pending_.size() < chunks_per_batch * chunk_length) return;
    const hsize_t count = is_last ? pending_.size() : pending_.size() / chunk_length * chunk_length;
    std::vector<std::string> chunks((count + chunk_length - 1) / chunk_length);
    if (is_last) pending_.resize(chunks.size() * chunk_length);
    parallel_for(chunks.size(), [&](std::size_t i) { chunks[i] = compress_chunk(&pending_[i * chunk_length]); });
    pending_.erase(pending_.begin(), pending_.begin() + chunks.size() * chunk_length);
    const Lock lock;
    hsize_t start = std::exchange(written_, written_ + count);
    list_.check_status(H5Dset_extent(list_.object_, &written_));
    for (const std::string& chunk : chunks) {
        list_.check_status(H5Dwrite_chunk(list_.object_, H5P_DEFAULT, 0, &start, chunk.size(), chunk.data()));
        start += chunk_length;
    }
}

template class ArrayWriter<float>;
template class ArrayWriter<std::int32_t>;
template class ArrayWriter<std::int64_t>;

}  // namespace gclust::io::hdf5
