#include "core/ids.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>

#include "core/id_index.hpp"
#include "core/message_format.hpp"

namespace gclust {
namespace {

/// As a workbook's date is read, or as Excel shows one that it made of a symbol.
bool is_date(std::string_view id) {
    if (id.size() < 5 || id.size() > 10 || (id[1] != '-' && id[2] != '-' && id[3] != '-' && id[4] != '-')) return false;
    std::string shape(id);
    std::ranges::replace_if(shape, [](char letter) { return letter >= '0' && letter <= '9'; }, '0');
    for (const std::string_view month : {"Feb", "Mar", "Apr", "Sep", "Oct", "Nov", "Dec"}) {
        if (const std::size_t at = shape.find(month); at != std::string::npos) shape.erase(at, 2)[at] = 'M';
    }
    return shape == "0000-00-00" || shape == "0-M" || shape == "00-M" || shape == "M-00";
}

}  // namespace

std::vector<std::string> find_date_like_ids(const std::vector<std::string>& ids) {
    std::vector<std::string> dates;
    std::ranges::copy_if(ids, std::back_inserter(dates), is_date);
    if (dates.empty() || dates.size() == ids.size()) return {};
    return {
        fmt::format("a spreadsheet seems to have turned {} into dates, as it does MARCH1 and SEPT2: {}; restore "
                    "them from the original file, or they match no gene set",
                    format_count(dates.size(), "id"), format_name_list(dates))};
}

std::vector<std::string> deduplicate_ids(std::vector<std::string>& ids, std::string_view noun) {
    std::vector<std::string> warnings;
    std::vector<std::size_t> to_rename;
    std::vector<std::string> repeated;
    IdIndex distinct_ids(ids.size());
    std::vector<Index> use_counts(ids.size());
    for (std::size_t i = 0; i < ids.size(); ++i) {
        const Index count = ids[i].empty() ? 0 : ++use_counts[distinct_ids.add(ids[i])];
        if (count != 1) to_rename.push_back(i);
        if (count == 2) repeated.push_back(ids[i]);
    }
    if (const std::size_t empty = std::ranges::count(ids, ""); empty > 0) {
        warnings.push_back(fmt::format("{} kept as 'unnamed'", format_count(empty, fmt::format("empty {}", noun))));
    }
    if (!repeated.empty()) {
        warnings.push_back(fmt::format("{} kept and told apart as in {}~2: {}",
                                       format_count(repeated.size(), fmt::format("repeated {}", noun)), repeated[0],
                                       format_name_list(repeated)));
    }
    std::unordered_map<std::string, std::size_t> last_number;
    for (const std::size_t i : to_rename) {
        const std::string stem = ids[i].empty() ? "unnamed" : ids[i];
        std::size_t& number = last_number[stem];
        do {
            ids[i] = ++number == 1 ? stem : fmt::format("{}~{}", stem, number);
        } while (distinct_ids.contains(ids[i]));
    }
    return warnings;
}

std::string_view get_original_id(std::string_view id) {
    const std::size_t mark = id.find_last_not_of("0123456789");
    const bool numbered = mark != std::string_view::npos && mark > 0 && mark + 1 < id.size() && id[mark] == '~';
    return numbered ? id.substr(0, mark) : id;
}

}  // namespace gclust
