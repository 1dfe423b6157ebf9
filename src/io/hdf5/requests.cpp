#include "io/hdf5/requests.hpp"

#include <algorithm>
#include <functional>
#include <memory>
#include <span>
#include <utility>

#include "io/data_error.hpp"
#include "io/delimited/field_text.hpp"

namespace gclust::io::hdf5 {
namespace {

void append_terminated_string(std::string& bytes, std::string_view text) { (bytes += text) += '\0'; }

/// Returns the strings that `read_into(memory_type, buffer)` fetches, each terminated by NUL.
std::string serialize_strings(const Handle& type, std::size_t count,
                              const std::function<void(hid_t, void*)>& read_into) {
    std::string bytes;
    if (count == 0) return bytes;
    if (H5Tis_variable_str(type) > 0) {
        std::vector<char*> pointers(count);
        read_into(Handle(H5Tget_native_type(type, H5T_DIR_DEFAULT)), static_cast<void*>(pointers.data()));
        for (char* const pointer : pointers) {
            append_terminated_string(bytes, pointer == nullptr ? "" : pointer);
            H5free_memory(pointer);
        }
        return bytes;
    }
    const std::size_t width = H5Tget_size(type);
    std::string padded(count * width, '\0');
    read_into(type, padded.data());
    for (std::size_t i = 0; i < count; ++i) {
        const std::string_view text = std::string_view(padded).substr(i * width, width);
        append_terminated_string(bytes, text.substr(0, text.find('\0')));
    }
    return bytes;
}

/// An open group or dataset, or one field of a compound dataset.
class Object {
public:
    Object(const Handle& file, std::string path, std::string field) : path_(std::move(path)), field_(std::move(field)) {
        // A soft link may lead through an external one, so libhdf5 itself must report any link that leaves the file.
        bool is_external = false;
        const auto reject_link = [](const char*, const char*, const char*, const char*, unsigned*, hid_t,
                                    void* flag) -> herr_t {
            *static_cast<bool*>(flag) = true;
            return -1;
        };
        const Handle access(H5Pcreate(H5P_LINK_ACCESS));
        H5Pset_elink_cb(access, reject_link, &is_external);
        const std::string absolute_path = '/' + path_;
        const htri_t link_status = path_.empty() ? 1 : H5Lexists(file, absolute_path.c_str(), access);
        if (link_status == 0) return;
        if (link_status > 0) object_ = Handle(H5Oopen(file, absolute_path.c_str(), access));
        if (is_external) throw_external_storage_error();
        require_success(object_.is_open());
        if (H5Iget_type(object_) == H5I_DATASET) open_dataset();
    }

    ObjectInfo describe_object() const {
        if (!type_.is_open()) return {object_.is_open() ? ObjectKind::group : ObjectKind::absent};
        ObjectInfo info{ObjectKind::dataset, H5Tget_class(type_), NumberType(type_)};
        info.is_stored_as_number_type = field_.empty() && H5Tequal(type_, info.number_type.get_id()) > 0;
        info.layout = H5Pget_layout(storage_);
        info.field_width = field_width_;
        const int rank = H5Sget_simple_extent_dims(space_, info.shape.data(), nullptr);
        require_success(rank >= 0);
        info.rank = H5Sget_simple_extent_type(space_) == H5S_NULL ? 1 : rank;
        if (info.layout == H5D_CHUNKED) {
            // This visits the whole chunk index, and so validates it for `ArrayReader`.
            hsize_t chunk_count = 0;
            require_success(H5Pget_chunk(storage_, rank, info.chunk_shape.data()) > 0 &&
                            H5Dget_num_chunks(object_, space_, &chunk_count) >= 0);
            info.allocated_count = std::ranges::fold_left(std::span(info.chunk_shape).first(rank),
                                                          static_cast<double>(chunk_count), std::multiplies<double>());
        } else {
            info.allocated_count = static_cast<double>(H5Dget_storage_size(object_)) /
                                   static_cast<double>(H5Tget_size(Handle(H5Dget_type(object_))));
        }
        info.filter_count = std::clamp(H5Pget_nfilters(storage_), 0, H5Z_MAX_NFILTERS);
        for (unsigned i = 0; i < info.filter_count; ++i)
            info.filters[i] = H5Pget_filter2(storage_, i, nullptr, nullptr, nullptr, 0, nullptr, nullptr);
        return info;
    }

    std::string list_members() const {
        std::string names;
        if (!type_.is_open()) {
            const auto append_name = [](hid_t, const char* name, const H5L_info_t*, void* bytes) -> herr_t {
                append_terminated_string(*static_cast<std::string*>(bytes), name);
                return 0;
            };
            require_success(H5Literate(object_, H5_INDEX_NAME, H5_ITER_INC, nullptr, append_name, &names) >= 0);
        } else if (H5Tget_class(type_) == H5T_COMPOUND && field_.empty()) {
            for (int i = 0; i < H5Tget_nmembers(type_); ++i) {
                const std::unique_ptr<char, decltype(&H5free_memory)> name(H5Tget_member_name(type_, i), H5free_memory);
                append_terminated_string(names, name ? name.get() : "");
            }
        }
        return names;
    }

    /// Empty if the attribute is absent, or is not of the requested kind.
    std::string read_attribute(const std::string& name, bool as_strings) const {
        if (!field_.empty() || H5Aexists(object_, name.c_str()) <= 0) return {};
        const Handle attribute(H5Aopen(object_, name.c_str(), H5P_DEFAULT));
        const Handle type(H5Aget_type(attribute));
        const hssize_t count = H5Sget_simple_extent_npoints(Handle(H5Aget_space(attribute)));
        if (count <= 0 || (H5Tget_class(type) == H5T_STRING) != as_strings) return {};
        const auto read_into = [&](hid_t memory_type, void* buffer) {
            require_success(H5Aread(attribute, memory_type, buffer) >= 0);
        };
        if (as_strings) return serialize_strings(type, count, read_into);
        std::string bytes(count * sizeof(double), '\0');
        read_into(H5T_NATIVE_DOUBLE, bytes.data());
        return bytes;
    }

    std::string read_strings(const RequestHeader& request) const {
        return serialize_strings(type_, request.size[0], [&](hid_t memory_type, void* buffer) {
            read_hyperslab(request, memory_type, buffer);
        });
    }

    std::string read_numbers(const RequestHeader& request) const {
        const NumberType type(type_);
        std::string bytes(request.size[0] * request.size[1] * type.get_width(), '\0');
        if (!bytes.empty()) read_hyperslab(request, type.get_id(), bytes.data());
        return bytes;
    }

private:
    void require_success(bool has_succeeded) const {
        if (!has_succeeded) throw_corruption_error(path_);
    }

    [[noreturn]] void throw_external_storage_error() const {
        throw_data_error(
            "{} is kept in another file, and gclust reads only the one that is named; save the data in one file",
            path_);
    }

    void open_dataset() {
        storage_ = Handle(H5Dget_create_plist(object_));
        require_success(storage_.is_open());
        if (H5Pget_external_count(storage_) != 0 || H5Pget_layout(storage_) == H5D_VIRTUAL)
            throw_external_storage_error();
        type_ = Handle(H5Dget_type(object_));
        space_ = Handle(H5Dget_space(object_));
        if (!field_.empty()) type_ = Handle(H5Tget_member_type(type_, H5Tget_member_index(type_, field_.c_str())));
        if (!field_.empty() && H5Tget_class(type_) == H5T_ARRAY && H5Tget_array_ndims(type_) == 1) {
            H5Tget_array_dims2(type_, &field_width_);
            type_ = Handle(H5Tget_super(type_));
        }
        require_success(type_.is_open() && space_.is_open());
    }

    void require_filters() const {
        for (int i = 0; i < H5Pget_nfilters(storage_); ++i) {
            std::array<char, 32> name{};
            const H5Z_filter_t filter =
                H5Pget_filter2(storage_, i, nullptr, nullptr, nullptr, name.size() - 1, name.data(), nullptr);
            if (H5Zfilter_avail(filter) > 0) continue;
            throw_data_error(
                "{} is compressed by filter {} ({}), which HDF5 lacks here; save the file with gzip or no compression",
                path_, filter, make_excerpt(name.data()));
        }
    }

    void read_hyperslab(const RequestHeader& request, hid_t memory_type, void* buffer) const {
        require_filters();
        Handle record;
        if (!field_.empty()) {
            const Handle member(field_width_ == 0 ? H5Tcopy(memory_type)
                                                  : H5Tarray_create2(memory_type, 1, &field_width_));
            record = Handle(H5Tcreate(H5T_COMPOUND, H5Tget_size(member)));
            require_success(H5Tinsert(record, field_.c_str(), 0, member) >= 0);
            memory_type = record;
        }
        const Handle memory_space(H5Screate_simple(H5Sget_simple_extent_ndims(space_), request.size.data(), nullptr));
        require_success(H5Sselect_hyperslab(space_, H5S_SELECT_SET, request.start.data(), nullptr, request.size.data(),
                                            nullptr) >= 0 &&
                        H5Dread(object_, memory_type, memory_space, space_, H5P_DEFAULT, buffer) >= 0);
    }

    std::string path_;
    std::string field_;
    Handle object_;
    Handle type_;  // of one value; closed for a group
    Handle space_;
    Handle storage_;
    hsize_t field_width_ = 0;
};

}  // namespace

std::vector<std::string> split_terminated_strings(std::string_view bytes) {
    std::vector<std::string> strings;
    strings.reserve(std::ranges::count(bytes, '\0'));
    for (std::size_t end = 0; (end = bytes.find('\0')) != std::string_view::npos; bytes.remove_prefix(end + 1))
        strings.emplace_back(bytes.substr(0, end));
    return strings;
}

std::string handle_request(const Handle& file, std::string_view request) {
    const auto header = deserialize_struct<RequestHeader>(request);
    const std::vector<std::string> names = split_terminated_strings(request.substr(sizeof header));
    const Object object(file, names.at(0), names.at(1));
    switch (header.operation) {
        case Operation::describe:
            return serialize_struct(object.describe_object());
        case Operation::list_members:
            return object.list_members();
        case Operation::read_string_attribute:
        case Operation::read_number_attribute:
            return object.read_attribute(names.at(2), header.operation == Operation::read_string_attribute);
        case Operation::read_strings:
            return object.read_strings(header);
        case Operation::read_numbers:
            return object.read_numbers(header);
    }
    std::unreachable();
}

}  // namespace gclust::io::hdf5
