#include "io/output.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <cstring>
#include <filesystem>
#include <optional>
#include <random>

#include "io/compression/bytes.hpp"
#include "io/compression/gzip.hpp"
#include "io/data_error.hpp"
#include "io/registry/file_formats.hpp"
#include "io/writing/targets.hpp"

namespace gclust {
namespace {

namespace fs = std::filesystem;
using io::follow_links;
using io::parse_descriptor_path;

constexpr std::size_t min_write_bytes = std::size_t{1} << 16;

/// Every temporary name so far. Entries are never freed, so that a signal handler can walk the list at any moment.
struct Temporary {
    std::string path;
    const Temporary* next;
};
std::atomic<const Temporary*> temporaries = nullptr;

std::string register_temporary_path(const fs::path& target) {
    std::random_device device;
    const std::string name = fmt::format(".gclust-{:08x}{:08x}.tmp", device(), device());
    auto* const entry = new Temporary{target.parent_path() / name, temporaries.load()};
    while (!temporaries.compare_exchange_weak(entry->next, entry)) {
    }
    return entry->path;
}

}  // namespace

void remove_unfinished_outputs() {
    for (const Temporary* entry = temporaries; entry != nullptr; entry = entry->next) unlink(entry->path.c_str());
}

void check_writable(const std::string& path) {
    // Opening a FIFO would wait for its reader, and closing it would end that reader.
    if (std::error_code absent; !fs::is_fifo(path, absent) && !fs::is_socket(path, absent)) const Output trial(path);
}

Output::Output(std::string path) : path_(std::move(path)), target_(follow_links(path_)) {
    if (path_.empty()) throw UsageError("the name of an output file is empty");
    if (const auto shared = parse_descriptor_path(target_)) {
        descriptor_ = dup(*shared);
    } else {
        open_file();
    }
    if (descriptor_ < 0) throw_write_error();
    io::grow_pipe_buffer(descriptor_);
}

void Output::open_file() {
    struct stat old{};
    const bool exists = stat(target_.c_str(), &old) == 0;
    if (exists ? access(target_.c_str(), W_OK) != 0 : errno != ENOENT) throw_write_error();
    if (exists && !S_ISREG(old.st_mode)) {
        descriptor_ = open(target_.c_str(), O_WRONLY);
        return;
    }
    temporary_ = register_temporary_path(target_);
    descriptor_ = open(temporary_.c_str(), O_WRONLY | O_CREAT | O_EXCL, exists ? 0600 : 0666);
    if (!exists || descriptor_ < 0) return;
    // Only root can preserve another user's ownership. If the group cannot be preserved either, clear the group
    // permissions.
    const bool same_group =
        fchown(descriptor_, old.st_uid, old.st_gid) == 0 || fchown(descriptor_, -1, old.st_gid) == 0;
    fchmod(descriptor_, old.st_mode & (same_group ? 0777 : 0707));
}

Output::~Output() {
    if (descriptor_ >= 0) ::close(descriptor_);
    if (!temporary_.empty()) unlink(temporary_.c_str());
}

void Output::throw_write_error() const {
    const int cause = errno;
    std::string_view remedy;
    if (cause == ENOSPC || cause == EDQUOT || cause == EFBIG) remedy = "; free some space, or write elsewhere";
    if (cause == ENOENT) remedy = "; create its directory first";
    io::throw_data_error("cannot write {}: {}{}", path_ == "-" ? "standard output" : path_, std::strerror(cause),
                         remedy);
}

void Output::write_unbuffered(std::string_view bytes) {
    std::string packed;
    if (io::has_gzip_extension(path_)) bytes = packed = io::compress_gzip(bytes);
    while (!bytes.empty()) {
        const ssize_t written = ::write(descriptor_, bytes.data(), std::min(bytes.size(), std::size_t{1} << 30));
        if (written < 0 && errno != EINTR) throw_write_error();
        if (written > 0) bytes.remove_prefix(written);
    }
}

void Output::write(std::string_view bytes) {
    if (pending_.empty() && bytes.size() >= min_write_bytes) return write_unbuffered(bytes);
    pending_ += bytes;
    if (pending_.size() >= min_write_bytes) write_unbuffered(std::exchange(pending_, {}));
}

void Output::close() {
    if (descriptor_ < 0) return;
    write_unbuffered(std::exchange(pending_, {}));
    if (::close(std::exchange(descriptor_, -1)) != 0) throw_write_error();
}

void Output::commit() {
    close();
    if (!temporary_.empty() && std::rename(temporary_.c_str(), target_.c_str()) != 0) throw_write_error();
    temporary_.clear();
}

}  // namespace gclust
