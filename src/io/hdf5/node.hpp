#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "io/hdf5/requests.hpp"

namespace gclust::io::hdf5 {

/// A group, dataset or compound field of a file open for reading. A subprocess parses the file, and lives as long as
/// any of its nodes. External links and storage are rejected. A missing or corrupt object throws a DataError.
/// Thread-safe.
class Node {
public:
    static Node open_file(const std::string& path);

    const std::string& get_file_path() const;
    /// Its path in the file, such as "raw/X".
    std::string get_name() const { return field_.empty() ? path_ : path_ + '/' + field_; }
    const ObjectInfo& get_info() const { return info_; }
    bool is_group() const { return info_.kind == ObjectKind::group; }

    /// A group's members in byte order, or the fields of a compound dataset in their stored order.
    std::vector<std::string> list_members() const;
    std::optional<Node> find(const std::string& member) const;
    Node operator/(const std::string& member) const;

    /// Empty if it has no such attribute of that type.
    std::vector<std::string> read_string_attribute(const char* name) const;
    std::vector<double> read_number_attribute(const char* name) const;

    /// A compound field that is an array counts as a further dimension.
    std::vector<hsize_t> get_shape() const;
    /// Empty for contiguous storage.
    std::vector<hsize_t> get_chunk_shape() const;
    /// Throws unless the dataset is 1-D.
    std::size_t get_length() const;
    H5T_class_t get_type_class() const { return info_.type_class; }
    bool has_numbers() const;

    std::vector<std::string> read_strings() const;
    std::vector<double> read_numbers() const;
    /// The hyperslab of `size` at `start` of a 1-D or 2-D dataset, in row-major order.
    std::vector<double> read_numbers(const std::vector<hsize_t>& start, const std::vector<hsize_t>& size) const;
    /// The same, as values of `get_info().number_type`.
    std::string read_number_bytes(const std::vector<hsize_t>& start, const std::vector<hsize_t>& size) const;

    [[noreturn]] void throw_corruption_error() const { hdf5::throw_corruption_error(get_name()); }

private:
    struct File;

    Node(std::shared_ptr<File> file, std::string path, std::string field);
    std::string send_request(const RequestHeader& header, const char* attribute = "") const;
    void check_read_size(double value_count, std::size_t bytes_per_value) const;

    std::shared_ptr<File> file_;
    std::string path_;
    std::string field_;
    ObjectInfo info_;
};

}  // namespace gclust::io::hdf5
