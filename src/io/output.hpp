#pragma once

#include <string>
#include <string_view>

namespace gclust {

/// A file that appears whole at `commit()` or not at all, or standard output if `get_path` is "-". Devices and pipes
/// are written directly. A name that ends in .gz is compressed.
class Output {
public:
    explicit Output(std::string path);
    Output(const Output&) = delete;
    Output& operator=(const Output&) = delete;
    ~Output();

    const std::string& get_path() const { return path_; }
    /// Where a library that opens files itself may write, in place of `write`. Empty for a device or a pipe.
    const std::string& get_temporary_path() const { return temporary_; }
    void write(std::string_view bytes);
    /// Ends the writing, and throws if any of it failed. With several files, close all before committing any.
    void close();
    void commit();

private:
    void open_file();
    void write_unbuffered(std::string_view bytes);
    [[noreturn]] void throw_write_error() const;

    std::string path_;
    std::string target_;     // `path_` with its links followed
    std::string temporary_;  // empty when writing to a device or a pipe, and once committed
    std::string pending_;
    int descriptor_ = -1;
};

/// Throws what opening an Output would, and leaves no trace.
void check_writable(const std::string& path);

/// Deletes the temporary files of all outputs that are not committed. A signal handler may call it.
void remove_unfinished_outputs();

}  // namespace gclust
