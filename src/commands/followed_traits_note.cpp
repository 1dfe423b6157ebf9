#include "commands/followed_traits_note.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <vector>

#include "core/message_format.hpp"

namespace gclust::commands {
namespace {

constexpr std::size_t max_named_traits = 3;
constexpr std::size_t max_named_modules = 4;

struct TraitFollowers {
    std::string trait;
    std::vector<Index> modules = {};
    std::size_t gene_count = 0;
};

std::string format_followers(const TraitFollowers& followers) {
    const std::span<const Index> modules = followers.modules;
    const std::string genes = format_count(followers.gene_count, "gene");
    if (modules.size() == 1) return fmt::format("module {}, {}, follows {}", modules.front(), genes, followers.trait);
    const auto named = modules.first(std::min(modules.size(), max_named_modules) - 1);
    const std::string last = modules.size() > max_named_modules ? fmt::format("{} more", modules.size() - named.size())
                                                                : std::to_string(modules.back());
    return fmt::format("modules {} and {}, {}, follow {}", fmt::join(named, ", "), last, genes, followers.trait);
}

}  // namespace

std::string format_followed_traits(const analysis::Clustering& result, std::span<const FollowedTrait> followed,
                                   bool has_sheet) {
    std::vector<TraitFollowers> groups;
    for (Index module = 1; module < followed.size(); ++module) {
        if (followed[module].name.empty()) continue;
        auto group = std::ranges::find(groups, followed[module].name, &TraitFollowers::trait);
        if (group == groups.end()) group = groups.insert(group, {followed[module].name});
        group->modules.push_back(module);
        group->gene_count += result.members[module].size();
    }
    std::ranges::stable_sort(groups, std::greater(), &TraitFollowers::gene_count);
    std::vector<std::string> clauses;
    for (const TraitFollowers& group : std::span(groups).first(std::min(groups.size(), max_named_traits)))
        clauses.push_back(format_followers(group));
    if (std::ranges::contains(result.modules.kinds, ModuleKind::broad)) {
        if (!has_sheet) {
            clauses.emplace_back(
                "a broad module may be a treatment or a batch: ‹samples› says which, and ‹regress› removes a batch");
        } else if (clauses.empty()) {
            clauses.emplace_back("no column of the sample sheet explains half of any module");
        }
    }
    return fmt::format("{}", fmt::join(clauses, "; "));
}

}  // namespace gclust::commands
