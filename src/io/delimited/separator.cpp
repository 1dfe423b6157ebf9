#include "io/delimited/separator.hpp"

#include <algorithm>
#include <map>

namespace gclust::io {
namespace {

/// Leaves out those within quotes, and spaces that only pad another separator.
std::size_t count_separators(std::string_view line, char separator) {
    if (line.find(separator) == std::string_view::npos) return 0;
    constexpr std::string_view boundaries = "\t;, ";
    const auto is_boundary = [&](char character) { return boundaries.find(character) != std::string_view::npos; };
    std::size_t count = 0;
    bool quoted = false;
    char before = ' ';
    for (const char character : line) {
        if (character == '"') quoted = !quoted && (before == '"' || is_boundary(before));
        if (character == separator && !quoted && (separator != ' ' || !is_boundary(before))) ++count;
        before = character;
    }
    return count;
}

}  // namespace

char find_separator(std::span<const std::string_view> lines, std::string_view candidates) {
    // Tabs are never text or decimal marks, so they need not be regular.
    const auto has_tab = [](std::string_view line) {
        return line.find('\t') != std::string_view::npos &&
               (!line.starts_with('"') || count_separators(line, '\t') > 0);
    };
    const std::size_t with_tabs = std::ranges::count_if(lines, has_tab);
    char best = '\t';
    if (2 * with_tabs > lines.size()) return best;
    std::size_t best_score = 2 * with_tabs;
    for (const char candidate : candidates) {
        std::map<std::size_t, std::size_t> lines_by_count;
        std::size_t present = 0;
        std::size_t regular = 0;
        for (const std::string_view line : lines) {
            if (const std::size_t count = count_separators(line, candidate); count > 0) {
                ++present;
                regular = std::max(regular, ++lines_by_count[count]);
            }
        }
        // A title has spaces whatever the separator is, so one line more does not make them win.
        const std::size_t penalty = candidate == ' ' && best != ',' && best_score > 0 ? 2 : 0;
        if (2 * present > lines.size() && present + regular > best_score + penalty) {
            best = candidate;
            best_score = present + regular;
        }
    }
    return best;
}

}  // namespace gclust::io
