#include "gclust/core/match_names.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <functional>
#include <ranges>
#include <utility>

#include "core/id_index.hpp"
#include "core/message_format.hpp"
#include "core/name_normalisation.hpp"

namespace gclust {
namespace {

/// Sentinel index for a name with more than one candidate.
constexpr Index ambiguous_match = unmatched - 1;
/// Enough for `s1_S7_L001_R1_001.trimmed.fastq.gz`.
constexpr std::size_t max_suffixes = 8;

void record_candidate(Index& owner, Index claimant) {
    owner = owner == unmatched || owner == claimant ? claimant : ambiguous_match;
}

/// Adds the keys under which a name may be found.
using KeyGenerator = std::function<void(std::string_view name, std::vector<std::string>& keys)>;

template <class Spell>
KeyGenerator make_key_generator(Spell spell) {
    return [spell](std::string_view name, std::vector<std::string>& keys) { keys.emplace_back(spell(name)); };
}

/// The distinct names of one list.
struct NameList {
    IdIndex index;
    std::vector<Index> first_position;
    std::vector<Index> number_at;  // for each position of the list
    std::vector<Index> partner;

    explicit NameList(std::span<const std::string_view> names) : index(names.size()) {
        for (const std::string_view name : names) {
            const Index number = name.empty() ? unmatched : index.add(name);
            if (number == first_position.size()) first_position.push_back(number_at.size());
            number_at.push_back(number);
        }
        partner.assign(index.size(), unmatched);
    }
};

class Matcher {
public:
    Matcher(std::span<const std::string_view> names, std::span<const std::string_view> others)
        : sides_{NameList(names), NameList(others)} {
        for (Index name = 0; name < sides_[0].index.size(); ++name) {
            const Index other = sides_[1].index.find(sides_[0].index.get_ids()[name]);
            if (other == IdIndex::none) continue;
            record_pair(name, other);
            ++result_.exact;
        }
    }

    std::span<const std::string_view> get_names(std::size_t side) const { return sides_[side].index.get_ids(); }
    std::size_t get_match_count() const { return result_.exact + result_.normalised_count; }
    std::size_t get_max_match_count() const { return std::min(get_names(0).size(), get_names(1).size()); }
    bool is_done() const { return get_match_count() == get_max_match_count(); }

    /// Pairs the unmatched names that share a key with each other and with no third name.
    void match_by_keys(const std::array<KeyGenerator, 2>& respell, std::string_view how) {
        if (is_done()) return;
        const auto candidate_indices = find_candidates(respell);
        std::size_t count = 0;
        Index example = 0;
        for (Index name = 0; name < candidate_indices[0].size(); ++name) {
            const Index other = candidate_indices[0][name];
            if (other >= ambiguous_match || candidate_indices[1][other] != name) continue;
            if (sides_[0].partner[name] != unmatched || sides_[1].partner[other] != unmatched) continue;
            record_pair(name, other);
            if (count++ == 0) example = name;
        }
        if (count == 0) return;
        result_.normalised_count += count;
        result_.notes.push_back(fmt::format("matched {} {}, such as '{}' with '{}'", format_count(count, "name"), how,
                                            get_names(0)[example], get_names(1)[sides_[0].partner[example]]));
    }

    /// For a lossy normalisation, under which distinct names may collide: `CD4+` and `CD4-` in R.
    void match_one_side(std::size_t side, const KeyGenerator& changed, const KeyGenerator& kept, std::string_view how) {
        match_by_keys({side == 0 ? changed : kept, side == 0 ? kept : changed}, how);
    }

    NameMatches build_result() {
        for (const Index name : sides_[0].number_at) {
            const Index other = name == unmatched ? unmatched : sides_[0].partner[name];
            result_.positions.push_back(other == unmatched ? unmatched : sides_[1].first_position[other]);
        }
        return std::move(result_);
    }

private:
    void record_pair(Index name, Index other) {
        sides_[0].partner[name] = other;
        sides_[1].partner[other] = name;
    }

    /// For each name of each side, the name of the other side that shares a key with it.
    std::array<std::vector<Index>, 2> find_candidates(const std::array<KeyGenerator, 2>& respell) const {
        std::array<std::vector<std::string>, 2> keys;
        std::array<std::vector<Index>, 2> name_of_key;
        for (const std::size_t side : {0, 1}) {
            for (Index name = 0; name < get_names(side).size(); ++name) {
                respell[side](get_names(side)[name], keys[side]);
                name_of_key[side].resize(keys[side].size(), name);
            }
        }
        std::array<std::vector<Index>, 2> candidate_indices;
        for (const std::size_t side : {0, 1}) {
            IdIndex index(keys[1 - side].size());
            std::vector<Index> owners(keys[1 - side].size(), unmatched);
            for (std::size_t i = 0; i < owners.size(); ++i)
                record_candidate(owners[index.add(keys[1 - side][i])], name_of_key[1 - side][i]);
            candidate_indices[side].assign(get_names(side).size(), unmatched);
            for (std::size_t i = 0; i < keys[side].size(); ++i) {
                const Index key = keys[side][i].empty() ? IdIndex::none : index.find(keys[side][i]);
                if (key != IdIndex::none) record_candidate(candidate_indices[side][name_of_key[side][i]], owners[key]);
            }
        }
        return candidate_indices;
    }

    std::array<NameList, 2> sides_;
    NameMatches result_;
};

void match_groups(Matcher& matcher) {
    const auto is_group = [](std::string_view name) { return !split_group_members(name).empty(); };
    if (std::ranges::none_of(matcher.get_names(0), is_group) && std::ranges::none_of(matcher.get_names(1), is_group))
        return;
    const KeyGenerator members = [](std::string_view name, std::vector<std::string>& keys) {
        keys.push_back(fold_name(name));
        for (const std::string_view member : split_group_members(name)) keys.push_back(fold_name(member));
    };
    matcher.match_by_keys({members, members}, "by a member of their group");
}

void match_files(Matcher& matcher) {
    constexpr std::string_view how = "without their path and extensions";
    const KeyGenerator stem = make_key_generator(
        [](std::string_view name) { return fold_name(is_file_name(name) ? get_file_stem(name) : name); });
    const KeyGenerator whole = make_key_generator(fold_name);
    matcher.match_by_keys({stem, stem}, how);
    for (const std::size_t side : {0, 1}) {
        if (std::ranges::any_of(matcher.get_names(side), is_file_name)) {
            for (std::size_t endings = 1; endings <= max_suffixes; ++endings) {
                const auto strip_and_fold = [&](std::string_view name) {
                    return fold_name(strip_suffixes(name, endings));
                };
                matcher.match_one_side(side, make_key_generator(strip_and_fold), whole, how);
            }
            matcher.match_one_side(
                side, make_key_generator([](std::string_view name) { return fold_name(get_parent_directory(name)); }),
                whole, "by their directory");
        }
    }
}

/// Strips affixes from one side only: `p1_tumour` and `p1_normal` are different samples.
void match_without_affixes(Matcher& matcher, NameKind kind) {
    for (const std::size_t side : {0, 1}) {
        const std::span<const std::string_view> names = matcher.get_names(side);
        // Lists of genes also contain second isoforms, control probes and headings.
        const std::size_t min_count = kind == NameKind::gene ? names.size() / 2 + 1 : names.size();
        const std::vector<Affixes> candidates =
            matcher.is_done() ? std::vector<Affixes>() : find_shared_affixes(names, min_count);
        if (candidates.empty()) continue;
        const auto other_keys =
            matcher.get_names(1 - side) | std::views::transform(fold_name) | std::ranges::to<std::vector>();
        IdIndex others(other_keys.size());
        for (const std::string& key : other_keys) others.add(key);
        const auto make_key = [](const Affixes& affixes, std::string_view name) {
            name = affixes.strip_from(name);
            return fold_name(is_file_name(name) ? get_file_stem(name) : name);
        };
        const auto counts = candidates | std::views::transform([&](const Affixes& affixes) {
                                return std::ranges::count_if(names, [&](std::string_view name) {
                                    return others.contains(make_key(affixes, name));
                                });
                            }) |
                            std::ranges::to<std::vector>();
        const auto best = std::ranges::max_element(counts);
        // A few matches beside those of the unchanged names would be chance.
        if (std::cmp_less_equal(*best, matcher.get_match_count())) continue;
        const Affixes& affixes = candidates[best - counts.begin()];
        matcher.match_one_side(side, make_key_generator([&](std::string_view name) { return make_key(affixes, name); }),
                               make_key_generator(fold_name), "without their shared prefix or suffix");
    }
}

/// As a patient's barcode is a prefix of an aliquot's. Applies only if no name has matched in full.
void match_barcode_prefixes(Matcher& matcher) {
    const KeyGenerator prefixes = [](std::string_view name, std::vector<std::string>& keys) {
        keys.append_range(list_barcode_prefixes(name));
    };
    for (const std::size_t side : {0, 1}) {
        if (matcher.get_match_count() == 0)
            matcher.match_one_side(side, prefixes, make_key_generator(fold_barcode), "by a unique prefix");
    }
}

}  // namespace

NameMatches match_names(std::span<const std::string_view> names, std::span<const std::string_view> others,
                        NameKind kind) {
    Matcher matcher(names, others);
    const auto is_versioned = [](std::string_view name) { return strip_version(name).size() < name.size(); };
    if (std::ranges::any_of(names, is_versioned) || std::ranges::any_of(others, is_versioned))
        matcher.match_by_keys({make_key_generator(strip_version), make_key_generator(strip_version)},
                              "without their version");
    matcher.match_by_keys({make_key_generator(fold_name), make_key_generator(fold_name)}, "in another letter case");
    const auto is_rewritten = [](std::string_view name) { return apply_r_make_names(name) != fold_name(name); };
    for (const std::size_t side : {0, 1}) {
        if (!matcher.is_done() && std::ranges::any_of(matcher.get_names(side), is_rewritten))
            matcher.match_one_side(side, make_key_generator(apply_r_make_names), make_key_generator(fold_name),
                                   "as R rewrites them");
    }
    if (!matcher.is_done()) kind == NameKind::gene ? match_groups(matcher) : match_files(matcher);
    if (2 * matcher.get_match_count() < matcher.get_max_match_count()) match_without_affixes(matcher, kind);
    if (kind == NameKind::sample) match_barcode_prefixes(matcher);
    return matcher.build_result();
}

NameMatches match_names(const std::vector<std::string>& names, const std::vector<std::string>& others, NameKind kind) {
    using Views = std::vector<std::string_view>;
    return match_names(Views(names.begin(), names.end()), Views(others.begin(), others.end()), kind);
}

}  // namespace gclust
