#include "io/hdf5/node.hpp"

#include <algorithm>
#include <filesystem>
#include <functional>
#include <mutex>
#include <utility>

#include "core/fields.hpp"
#include "core/memory.hpp"
#include "io/data_error.hpp"
#include "io/hdf5/lzf.hpp"
#include "io/hdf5/subprocess.hpp"

namespace gclust::io::hdf5 {
namespace {

/// The CPU time allowed for a request. libhdf5 is slowest on variable-length strings, at about 1e-6 seconds each.
constexpr double timeout_seconds_per_request = 2, timeout_seconds_per_value = 2e-5;
/// What the subprocess may allocate besides the file's decompressed contents: caches, and a tile of a dense matrix.
constexpr double subprocess_overhead_bytes = 256e6;
/// A writer may omit chunks that hold only the fill value, but not nearly all chunks of a large dataset.
constexpr double max_declared_to_allocated_ratio = 100, max_unallocated_count = 1e6;

double count_elements(std::span<const hsize_t> shape) {
    return std::ranges::fold_left(shape, 1.0, std::multiplies<double>());
}

/// Normalises white space as the reader of delimited text does.
std::vector<std::string> parse_strings(std::string bytes) {
    std::ranges::replace_if(bytes, [](char letter) { return letter == '\t' || letter == '\n' || letter == '\r'; }, ' ');
    std::vector<std::string> strings = split_terminated_strings(bytes);
    for (std::string& text : strings) {
        if (const std::string_view trimmed = trim_spaces(text); trimmed.size() < text.size())
            text = std::string(trimmed);
    }
    return strings;
}

}  // namespace

struct Node::File {
    File(const std::string& file_path, double size)
        : path(file_path),
          subprocess(
              [&file_path, file = Handle()](std::string_view request) mutable {
                  if (!file.is_open()) {
                      register_lzf();
                      file = open_file_for_reading(file_path);
                  }
                  return handle_request(file, request);
              },
              subprocess_overhead_bytes + max_compression_ratio * size) {}

    std::string path;
    Subprocess subprocess;
    std::mutex mutex;
    std::optional<std::string> failed_object;  // whose request ended the subprocess
};

Node Node::open_file(const std::string& path) {
    std::error_code error_code;
    const std::uintmax_t size = std::filesystem::file_size(path, error_code);
    return {std::make_shared<File>(path, error_code ? 0 : static_cast<double>(size)), "", ""};
}

Node::Node(std::shared_ptr<File> file, std::string path, std::string field)
    : file_(std::move(file)), path_(std::move(path)), field_(std::move(field)) {
    info_ = deserialize_struct<ObjectInfo>(send_request({Operation::describe}));
    if (info_.rank > info_.shape.size() || info_.filter_count > info_.filters.size()) throw_corruption_error();
}

std::string Node::send_request(const RequestHeader& header, const char* attribute) const {
    const double value_count = count_elements(header.size) + count_elements(get_chunk_shape());
    const std::scoped_lock lock(file_->mutex);
    std::optional<std::string> reply =
        file_->subprocess.send_request(serialize_struct(header) + path_ + '\0' + field_ + '\0' + attribute + '\0',
                                       timeout_seconds_per_request + timeout_seconds_per_value * value_count);
    if (reply) return std::move(*reply);
    file_->failed_object = file_->failed_object.value_or(get_name());
    hdf5::throw_corruption_error(*file_->failed_object);
}

const std::string& Node::get_file_path() const { return file_->path; }

std::vector<std::string> Node::list_members() const {
    return split_terminated_strings(send_request({Operation::list_members}));
}

std::optional<Node> Node::find(const std::string& member) const {
    if (member.empty()) return {};
    if (!is_group()) {
        if (!std::ranges::contains(list_members(), member)) return {};
        return Node(file_, path_, member);
    }
    Node node(file_, path_.empty() ? member : path_ + '/' + member, "");
    if (node.info_.kind == ObjectKind::absent) return {};
    return node;
}

Node Node::operator/(const std::string& member) const {
    std::optional<Node> node = find(member);
    if (!node) throw_data_error("has no {}{}{}; save the file again", get_name(), path_.empty() ? "" : "/", member);
    return std::move(*node);
}

std::vector<std::string> Node::read_string_attribute(const char* name) const {
    return parse_strings(send_request({Operation::read_string_attribute}, name));
}

std::vector<double> Node::read_number_attribute(const char* name) const {
    const std::string bytes = send_request({Operation::read_number_attribute}, name);
    std::vector<double> values(bytes.size() / sizeof(double));
    NumberType().convert_values(bytes.data(), std::span(values));
    return values;
}

std::vector<hsize_t> Node::get_shape() const {
    std::vector<hsize_t> shape(info_.shape.begin(), info_.shape.begin() + info_.rank);
    if (info_.field_width > 0) shape.push_back(info_.field_width);
    return shape;
}

std::vector<hsize_t> Node::get_chunk_shape() const {
    if (info_.layout != H5D_CHUNKED) return {};
    std::vector<hsize_t> shape(info_.chunk_shape.begin(), info_.chunk_shape.begin() + info_.rank);
    if (info_.field_width > 0) shape.push_back(1);
    return shape;
}

std::size_t Node::get_length() const {
    if (is_group() || get_shape().size() != 1)
        throw_data_error("{} is not a one-dimensional array; save the file again", get_name());
    return info_.shape[0];
}

bool Node::has_numbers() const {
    return info_.type_class == H5T_INTEGER || info_.type_class == H5T_FLOAT || info_.type_class == H5T_ENUM;
}

void Node::check_read_size(double value_count, std::size_t bytes_per_value) const {
    const double declared_count = count_elements(std::span(info_.shape).first(info_.rank));
    if (declared_count > max_unallocated_count + max_declared_to_allocated_ratio * info_.allocated_count) {
        throw_data_error("{} declares {:.0f} values but stores {:.0f}; download or save the file again", get_name(),
                         declared_count, info_.allocated_count);
    }
    require_memory(value_count * static_cast<double>(bytes_per_value), "reading " + get_name(),
                   "the file may be damaged");
}

std::vector<std::string> Node::read_strings() const {
    if (info_.type_class != H5T_STRING) throw_data_error("{} is not text; save the file again", get_name());
    const std::size_t length = get_length();
    check_read_size(static_cast<double>(length), 2 * sizeof(std::string));
    std::vector<std::string> strings = parse_strings(send_request({Operation::read_strings, {}, {length, 1}}));
    if (strings.size() != length) throw_corruption_error();
    return strings;
}

std::string Node::read_number_bytes(const std::vector<hsize_t>& start, const std::vector<hsize_t>& size) const {
    if (!has_numbers()) throw_data_error("{} does not hold numbers; save the file again", get_name());
    check_read_size(count_elements(size), 2 * sizeof(double));
    const bool is_matrix = size.size() == 2;
    const RequestHeader header{
        Operation::read_numbers, {start[0], is_matrix ? start[1] : 0}, {size[0], is_matrix ? size[1] : 1}};
    std::string bytes = send_request(header);
    if (bytes.size() != header.size[0] * header.size[1] * info_.number_type.get_width()) throw_corruption_error();
    return bytes;
}

std::vector<double> Node::read_numbers() const { return read_numbers({0}, {get_length()}); }

std::vector<double> Node::read_numbers(const std::vector<hsize_t>& start, const std::vector<hsize_t>& size) const {
    // libhdf5 reads a field's array only whole.
    std::vector<hsize_t> stored_size = size;
    if (info_.field_width > 0) stored_size.back() = info_.field_width;
    const std::string bytes = read_number_bytes(start, stored_size);
    std::vector<double> values(bytes.size() / info_.number_type.get_width());
    info_.number_type.convert_values(bytes.data(), std::span(values));
    if (stored_size == size) return values;
    std::vector<double> columns;
    for (std::size_t row = 0; row < values.size(); row += info_.field_width)
        columns.append_range(std::span(values).subspan(row + start.back(), size.back()));
    return columns;
}

}  // namespace gclust::io::hdf5
