#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace gclust {

/// Equal for all names of one file, through links and redirections, even if it does not exist yet.
struct FileIdentity {
    std::uint64_t device;
    std::uint64_t inode;   // of its folder, if it does not exist
    std::string name;      // empty, if it does
    bool is_open = false;  // it is written through a descriptor, and so in place

    bool operator==(const FileIdentity& other) const {
        return device == other.device && inode == other.inode && name == other.name;
    }
};

/// Nothing for a pipe, a device or a folder, which a write cannot destroy. "-" is standard input, or standard output.
std::optional<FileIdentity> identify_input(const std::string& path);
std::optional<FileIdentity> identify_output(const std::string& path);

}  // namespace gclust
