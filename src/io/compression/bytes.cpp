#include "io/compression/bytes.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cstdint>
#include <cstring>

#include "core/memory.hpp"
#include "io/data_error.hpp"
#include "io/limits.hpp"

namespace gclust::io {
namespace {

constexpr std::size_t first_capacity = std::size_t{16} << 20;
constexpr std::size_t bytes_between_checks = std::size_t{16} << 20;

/// The prefix of a mapped file that stays resident between passes.
constexpr std::size_t resident_bytes = std::size_t{384} << 20;

struct OpenFile {
    int descriptor;
    ~OpenFile() {
        if (descriptor >= 0) close(descriptor);
    }
};

/// Page faults on small pages cost more than filling the buffer.
void prefer_large_pages([[maybe_unused]] char* data, [[maybe_unused]] std::size_t size) {
#ifdef MADV_HUGEPAGE
    const std::size_t offset = reinterpret_cast<std::uintptr_t>(data) % sysconf(_SC_PAGESIZE);
    madvise(data - offset, size + offset, MADV_HUGEPAGE);
#endif
}

Bytes read_stream(int descriptor) {
    grow_pipe_buffer(descriptor);
    for (Buffer buffer;;) {
        const std::span<char> free_space = buffer.reserve_space();
        const ssize_t count = read(descriptor, free_space.data(), free_space.size());
        if (count == 0) return buffer.finish();
        if (count < 0 && errno != EINTR) throw_data_error("cannot be read: {}", std::strerror(errno));
        if (count > 0) buffer.commit_bytes(count);
    }
}

}  // namespace

void Bytes::release(std::string_view part) const {
    if (!is_mapped) return;
    static const auto page = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
    const std::size_t begin = (part.data() - owner.get()) / page * page;
    const std::size_t end = (part.data() + part.size() - owner.get()) / page * page;
    if (begin < end) madvise(owner.get() + begin, end - begin, MADV_DONTNEED);
}

void Bytes::release_if_large(std::string_view part) const {
    if (static_cast<std::size_t>(part.data() - view.data()) >= resident_bytes) release(part);
}

std::span<char> Buffer::reserve_space(std::size_t min_size) {
    if (capacity_ - size_ < min_size) {
        const std::size_t capacity = std::max({first_capacity, size_ + min_size, capacity_ + capacity_ / 2});
        require_memory(2.0 * capacity, "holding its text and values", "keep fewer genes or samples");
        char* const grown = static_cast<char*>(std::realloc(data_.get(), capacity));
        if (grown == nullptr) throw std::bad_alloc();
        std::ignore = data_.release();
        data_.reset(grown);
        capacity_ = capacity;
        prefer_large_pages(grown, capacity);
    }
    return {data_.get() + size_, std::max(min_size, std::min(capacity_ - size_, bytes_between_checks))};
}

void Buffer::commit_bytes(std::size_t count) {
    size_ += count;
    if (size_ - checked_ >= bytes_between_checks) check_lines();
}

void Buffer::check_lines() {
    const std::string_view text(data_.get(), size_);
    check_last_line(text, line_ends_);
    // Packed data has no rows yet, and a sparse matrix has a line for each value.
    const bool lines_are_rows = text.substr(0, 4096).find('\0') == std::string_view::npos && !text.starts_with("%%");
    if (lines_are_rows) lines_ += std::count(text.begin() + checked_, text.end(), '\n');
    check_table_size(lines_, 0);
    checked_ = size_;
}

void Buffer::append(std::string_view bytes) {
    std::ranges::copy(bytes, reserve_space(bytes.size()).begin());
    commit_bytes(bytes.size());
}

Bytes Buffer::finish() {
    const std::string_view view(data_.get(), size_);
    return {std::move(data_), view};
}

Bytes read_bytes(const std::string& path) {
    const OpenFile file{path == "-" ? dup(STDIN_FILENO) : open(path.c_str(), O_RDONLY)};
    struct stat status{};
    if (file.descriptor < 0 || fstat(file.descriptor, &status) != 0)
        throw_data_error("cannot be read: {}", std::strerror(errno));
    if (path == "-" && isatty(file.descriptor)) throw_data_error("is a terminal; name a file, or pipe a table in");
    if (S_ISREG(status.st_mode) && status.st_size > 0 && lseek(file.descriptor, 0, SEEK_CUR) == 0) {
        const auto size = static_cast<std::size_t>(status.st_size);
        void* const mapped = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file.descriptor, 0);
        if (mapped != MAP_FAILED) {
            const std::shared_ptr<char> owner(static_cast<char*>(mapped), [size](char* data) { munmap(data, size); });
            return {owner, {owner.get(), size}, true};
        }
    }
    return read_stream(file.descriptor);
}

std::string read_file_prefix(const std::string& path, std::size_t count) {
    struct stat status{};
    if ((path == "-" ? fstat(STDIN_FILENO, &status) : stat(path.c_str(), &status)) != 0 || !S_ISREG(status.st_mode))
        return {};
    const OpenFile file{path == "-" ? dup(STDIN_FILENO) : open(path.c_str(), O_RDONLY)};
    std::string start(count, '\0');
    start.resize(std::max<ssize_t>(pread(file.descriptor, start.data(), count, 0), 0));
    return start;
}

bool is_pipe(const std::string& path) {
    struct stat status{};
    return (path == "-" ? fstat(STDIN_FILENO, &status) : stat(path.c_str(), &status)) == 0 && S_ISFIFO(status.st_mode);
}

void grow_pipe_buffer([[maybe_unused]] int descriptor) {
#ifdef F_SETPIPE_SZ
    fcntl(descriptor, F_SETPIPE_SZ, 1 << 20);
#endif
}

}  // namespace gclust::io
