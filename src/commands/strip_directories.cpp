#include "commands/strip_directories.hpp"

#include <algorithm>

namespace gclust::commands {
namespace {

/// Whether a path can start at `at`: as a word, in quotes or a list, or joined to its option as in -o/tmp/a.tsv.
bool can_start_path(std::string_view text, std::size_t at) {
    return at == 0 || std::string_view(" '\"=,(").find(text[at - 1]) != std::string_view::npos ||
           (text[0] == '-' && at <= text.find_first_not_of("-qo") && text[at - 1] == 'o');
}

}  // namespace

std::vector<std::string> collect_paths(const Command& command) {
    std::vector<std::string> paths;
    for (const Option& option : command.options) std::ranges::move(option.get_paths(), std::back_inserter(paths));
    return paths;
}

std::string strip_directories(std::string text, std::span<const std::string> paths) {
    std::vector<std::string_view> directories;
    for (std::string_view path : paths) {
        // The files that a pattern matches share only the directories before its first wildcard.
        for (const std::size_t end : {path.find_last_not_of('/'), path.find_first_of("*?[")}) {
            if (end == std::string_view::npos) continue;
            if (const std::size_t slash = path.rfind('/', end); slash != std::string_view::npos)
                directories.push_back(path.substr(0, slash + 1));
        }
    }
    std::ranges::sort(directories, std::greater(), &std::string_view::size);
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (!can_start_path(text, at)) continue;
        const auto directory = std::ranges::find_if(
            directories, [&](std::string_view known) { return std::string_view(text).substr(at).starts_with(known); });
        if (directory != directories.end()) text.erase(at, directory->size());
    }
    return text;
}

}  // namespace gclust::commands
