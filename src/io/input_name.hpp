#pragma once

#include <string>

#include "gclust/core/error.hpp"

namespace gclust {

/// What messages call the file at `path`.
inline std::string get_input_name(const std::string& path) { return path == "-" ? "standard input" : path; }

/// Returns `work()`, and puts the file's name before the message of any DataError that does not start with it.
template <class Work>
auto add_path_to_errors(const std::string& path, Work work) {
    try {
        return work();
    } catch (const DataError& error) {
        const std::string name = get_input_name(path) + ": ";
        if (std::string(error.what()).starts_with(name)) throw;
        throw DataError(name + error.what());
    }
}

}  // namespace gclust
