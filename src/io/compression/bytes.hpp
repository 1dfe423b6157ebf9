#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>

namespace gclust::io {

/// The contents of a file, mapped or in memory. Copies share them.
struct Bytes {
    std::shared_ptr<char> owner;
    std::string_view view;
    bool is_mapped = false;

    /// Drops the resident pages of `part` of a mapped file. It remains readable from the page cache.
    void release(std::string_view part) const;
    /// The same for a part that will be read again; applies only beyond `resident_bytes`.
    void release_if_large(std::string_view part) const;
};

/// A growing byte buffer that throws as soon as its contents exceed a table limit.
class Buffer {
public:
    explicit Buffer(std::string_view line_ends = "\n\r") : line_ends_(line_ends) {}

    /// Reserves at least `min_size` writable bytes. Call `commit_bytes` with the number written.
    std::span<char> reserve_space(std::size_t min_size = std::size_t{1} << 20);
    void commit_bytes(std::size_t count);
    void append(std::string_view bytes);
    Bytes finish();

private:
    void check_lines();

    std::unique_ptr<char, void (*)(void*)> data_{nullptr, std::free};
    std::size_t size_ = 0;
    std::size_t capacity_ = 0;
    std::string_view line_ends_;
    std::size_t checked_ = 0;
    std::size_t lines_ = 0;
};

/// All of a file, or of standard input if `path` is "-".
Bytes read_bytes(const std::string& path);

/// The first bytes of an ordinary file. Empty for a pipe, and for a file that cannot be read.
std::string read_file_prefix(const std::string& path, std::size_t count);

/// Whether `path` is a pipe, whose writer may have been stopped halfway.
bool is_pipe(const std::string& path);

/// Enlarges the pipe buffer where supported, to reduce context switches.
void grow_pipe_buffer(int descriptor);

}  // namespace gclust::io
