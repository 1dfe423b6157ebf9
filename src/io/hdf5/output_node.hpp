#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "io/hdf5/library.hpp"

namespace gclust::io::hdf5 {

/// A group or a data set of a file that is being written. It holds no times, so equal contents give equal bytes.
/// A failure throws a DataError.
class OutputNode {
public:
    /// Writes at `path`, which messages call `name`.
    static OutputNode create_file(const std::string& path, const std::string& name);
    /// Of the file, once all else in it is closed.
    void finish() const;

    OutputNode add_group(const std::string& name) const;
    OutputNode add_strings(const std::string& name, const std::vector<std::string>& texts) const;
    /// `Value` is std::int32_t, std::int64_t, float or double. Without a `width` they are a list.
    template <class Value>
    OutputNode add_numbers(const std::string& name, const std::vector<Value>& values, hsize_t width = 0) const;
    /// `values` are 0 or 1.
    OutputNode add_booleans(const std::string& name, const std::vector<std::int8_t>& values) const;

    void set_attribute(const char* attribute, const std::string& text) const;
    void set_string_array(const char* attribute, const std::vector<std::string>& texts) const;
    void set_numbers(const char* attribute, const std::vector<std::int64_t>& numbers) const;
    void set_boolean(const char* attribute, bool value) const;
    /// Its space is reused once nothing has it open.
    void remove_member(const std::string& name) const;

private:
    template <class Value>
    friend class ArrayWriter;

    OutputNode(Handle object, std::string file_name) : object_(std::move(object)), file_name_(std::move(file_name)) {}
    OutputNode wrap_child(hid_t id) const;
    OutputNode add_dataset(const std::string& name, hid_t type, const std::vector<hsize_t>& shape,
                           const void* values) const;
    void set_attribute(const char* attribute, hid_t type, const Handle& space, const void* values) const;
    void check_status(hid_t result) const;

    Handle object_;
    std::string file_name_;
};

/// Appends float, std::int32_t or std::int64_t values to an extensible 1-D dataset, and compresses the chunks in
/// parallel.
template <class Value>
class ArrayWriter {
public:
    ArrayWriter(const OutputNode& group, const std::string& name);

    template <class Values>
    void append(const Values& values) {
        pending_.insert(pending_.end(), values.begin(), values.end());
        write_pending(false);
    }
    void finish() { write_pending(true); }

private:
    void write_pending(bool is_last);

    OutputNode list_;
    hsize_t written_ = 0;
    std::vector<Value> pending_;
};

}  // namespace gclust::io::hdf5
