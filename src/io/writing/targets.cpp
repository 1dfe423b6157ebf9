#include "io/writing/targets.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include "core/fields.hpp"
#include "io/file_identity.hpp"

namespace gclust {
namespace {

namespace fs = std::filesystem;

constexpr int max_links = 40;

std::optional<FileIdentity> get_file_identity(const std::string& path, std::optional<int> descriptor) {
    struct stat status{};
    if ((descriptor ? fstat(*descriptor, &status) : stat(path.c_str(), &status)) == 0) {
        if (!S_ISREG(status.st_mode)) return {};
        return FileIdentity{static_cast<std::uint64_t>(status.st_dev), status.st_ino, "", descriptor.has_value()};
    }
    const fs::path directory = fs::path(path).parent_path() / ".";
    if (descriptor || stat(directory.c_str(), &status) != 0) return {};
    return FileIdentity{static_cast<std::uint64_t>(status.st_dev), status.st_ino, fs::path(path).filename()};
}

}  // namespace

std::optional<int> io::parse_descriptor_path(std::string_view path) {
    if (path == "-") return STDOUT_FILENO;
    for (const std::string_view directory : {"/dev/fd/", "/proc/self/fd/"}) {
        const double number =
            path.starts_with(directory) ? parse_number(path.substr(directory.size())).value_or(-1) : -1;
        if (number >= 0 && number < 1e9) return static_cast<int>(number);
    }
    return {};
}

std::string io::follow_links(fs::path path) {
    std::error_code not_a_link;
    for (int links = 0; links < max_links && !parse_descriptor_path(path.native()); ++links) {
        const fs::path next = fs::read_symlink(path, not_a_link);
        if (not_a_link) break;
        path = path.parent_path() / next;
    }
    return path;
}

std::optional<FileIdentity> identify_input(const std::string& path) {
    const auto identity = get_file_identity(path, path == "-" ? std::optional(STDIN_FILENO) : std::nullopt);
    return identity && identity->name.empty() ? identity : std::nullopt;
}

std::optional<FileIdentity> identify_output(const std::string& path) {
    const std::string target = io::follow_links(path);
    return get_file_identity(target, io::parse_descriptor_path(target));
}

}  // namespace gclust
