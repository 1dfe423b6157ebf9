#include "plot/module_links.hpp"

#include <algorithm>
#include <functional>
#include <set>
#include <tuple>

namespace gclust {

std::vector<NetworkEdge> find_module_links(const Matrix& correlations, const std::vector<Index>& rows, bool is_signed) {
    const auto get_correlation = [&](Index a, Index b) {
        return correlations(rows[std::min(a, b)], rows[std::max(a, b)]);
    };
    std::set<std::tuple<double, Index, Index>> pairs;
    for (Index a = 0; a < rows.size(); ++a) {
        const auto get_strength_to = [&](Index b) { return get_strength(get_correlation(a, b), is_signed); };
        std::vector<Index> others = make_index_range(rows.size());
        std::erase_if(others, [&](Index b) { return b == a || !(get_strength_to(b) >= min_module_r); });
        std::ranges::stable_sort(others, std::greater(), get_strength_to);
        others.resize(std::min(others.size(), links_per_module));
        for (Index b : others) pairs.emplace(get_strength_to(b), std::min(a, b), std::max(a, b));
    }
    std::vector<NetworkEdge> links;
    links.reserve(pairs.size());
    for (const auto& [strength, a, b] : pairs) links.push_back({a, b, static_cast<float>(get_correlation(a, b))});
    return links;
}

}  // namespace gclust
