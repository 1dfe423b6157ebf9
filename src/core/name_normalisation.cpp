#include "core/name_normalisation.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <ranges>

#include "core/fields.hpp"
#include "gclust/core/match_names.hpp"

namespace gclust {
namespace {

constexpr std::size_t npos = std::string_view::npos;

constexpr auto versioned_starts = std::to_array<std::string_view>({"ens", "nm_", "nr_", "np_", "xm_", "xr_", "xp_"});
/// What sequencers, arrays, spectrometers and the programs after them add to a sample's name.
constexpr auto extensions = std::to_array<std::string_view>(
    {"bam", "sam",    "cram",   "fastq",  "fq",    "bw",      "cel",   "idat",     "gpr", "raw", "wiff", "d",
     "dia", "mzml",   "mzxml",  "mzdata", "cdf",   "txt",     "tsv",   "csv",      "tab", "sf",  "h5",   "xlsx",
     "out", "sorted", "counts", "count",  "htseq", "results", "genes", "isoforms", "gz",  "bz2", "xz",   "zst"});

/// HGNC and MGI name an RNA or a pseudogene after another gene, from which it must stay distinct.
constexpr auto related_gene_suffixes =
    std::to_array<std::string_view>({"-AS1", "-AS2", "-DT", "-IT1", "-OT1", "-ps", "-ps1"});

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

std::string_view get_base_name(std::string_view path) { return path.substr(path.find_last_of("/\\") + 1); }

std::string_view strip_extension(std::string_view name) {
    const std::size_t dot = name.rfind('.');
    const bool known =
        dot != npos && dot > 0 && std::ranges::count(extensions, to_lower_case(name.substr(dot + 1))) > 0;
    return known ? name.substr(0, dot) : name;
}

bool is_delimiter(char character) { return std::string_view(" _.-:|/\\").contains(character); }

/// The empty affix, and the delimited prefixes or suffixes of at least `min_count` of `names`, shortest first.
template <bool is_suffix>
std::vector<std::string_view> find_affixes(std::vector<std::string_view> names, std::size_t min_count) {
    // Bounds the number of combinations for long paths.
    constexpr std::size_t max_affix_count = 8;
    const auto orient = [](std::string_view name) {
        if constexpr (is_suffix) {
            return std::ranges::subrange(name.rbegin(), name.rend());
        } else {
            return name;
        }
    };
    // An affix of most names is an affix of their median, so only the median's are counted.
    const auto median = names.begin() + std::ssize(names) / 2;
    std::ranges::nth_element(names, median, std::ranges::lexicographical_compare, orient);
    const auto reference = orient(*median);
    std::vector<std::size_t> counts(median->size() + 1);
    for (const std::string_view name : names)
        ++counts[std::ranges::mismatch(reference, orient(name)).in1 - reference.begin()];
    std::vector<std::string_view> affixes;
    for (std::size_t length = median->size(), count = 0; length > 0 && affixes.size() < max_affix_count; --length) {
        count += counts[length];
        if (count >= min_count && is_delimiter(reference[length - 1]))
            affixes.push_back(median->substr(is_suffix ? median->size() - length : 0, length));
    }
    affixes.emplace_back();
    std::ranges::reverse(affixes);
    return affixes;
}

}  // namespace

std::string_view strip_version(std::string_view name) {
    const std::size_t dot = name.find('.');
    if (dot == npos || dot < 4 || dot + 1 == name.size() || !is_digit(name[dot - 1])) return name;
    // GENCODE's mapping to the older assembly adds its own number, as in .17_4.
    if (name.find_first_not_of("0123456789_", dot + 1) != npos) return name;
    return std::ranges::count(versioned_starts, to_lower_case(name.substr(0, 3))) > 0 ? name.substr(0, dot) : name;
}

bool is_ensembl_id(std::string_view name) {
    constexpr std::size_t digit_count = 11;
    name = strip_version(name);
    return name.starts_with("ENS") && name.size() > digit_count + 3 &&
           std::ranges::all_of(name.substr(name.size() - digit_count), is_digit);
}

std::string fold_name(std::string_view name) { return to_lower_case(strip_version(name)); }

std::string apply_r_make_names(std::string_view name) {
    std::string key = fold_name(name);
    if (key.empty()) return key;
    const auto is_letter = [](char letter) { return (letter >= 'a' && letter <= 'z') || (letter & 0x80) != 0; };
    if (!is_letter(key[0]) && (key[0] != '.' || is_digit(key[1]))) key.insert(0, 1, 'x');
    std::ranges::replace_if(
        key, [&](char letter) { return !is_letter(letter) && !is_digit(letter) && letter != '_'; }, '.');
    return key;
}

std::string normalise_gene_name(std::string_view gene) { return apply_r_make_names(gene); }

std::vector<std::string_view> split_group_members(std::string_view name) {
    const std::string_view separator = name.find("///") == npos ? ";" : "///";
    // A lipid's name, such as Cer 18:1;O2, is no group.
    if (name.find(separator) == npos || name.find(':') != npos) return {};
    std::vector<std::string_view> members;
    for (std::size_t begin = 0; begin < name.size();) {
        const std::size_t end = std::min(name.find(separator, begin), name.size());
        if (const std::string_view member = trim_spaces(name.substr(begin, end - begin)); !member.empty())
            members.push_back(member);
        begin = end + separator.size();
    }
    return members;
}

bool is_file_name(std::string_view name) {
    return strip_extension(name).size() < name.size() || name.starts_with('/') || name.starts_with("./") ||
           name.find('\\') != npos;
}

std::string_view get_file_stem(std::string_view path) {
    std::string_view stem = get_base_name(path);
    while (strip_extension(stem).size() < stem.size()) stem = strip_extension(stem);
    return stem;
}

std::string_view strip_suffixes(std::string_view name, std::size_t count) {
    if (!is_file_name(name)) return {};
    name = get_base_name(name);
    for (; count > 0; --count) {
        const std::size_t end = name.find_last_of("._-");
        if (end == npos) return {};
        name = name.substr(0, end);
    }
    // STAR joins its own word straight on.
    return name.substr(0, name.rfind("Aligned"));
}

std::string_view get_parent_directory(std::string_view name) {
    const std::size_t end = name.find_last_of("/\\");
    return end == npos || !is_file_name(name) ? std::string_view() : get_base_name(name.substr(0, end));
}

std::string_view Affixes::strip_from(std::string_view name) const {
    if (name.size() <= prefix.size() + suffix.size() || !name.starts_with(prefix) || !name.ends_with(suffix)) return {};
    return name.substr(prefix.size(), name.size() - prefix.size() - suffix.size());
}

std::vector<Affixes> find_shared_affixes(std::span<const std::string_view> names, std::size_t min_count) {
    if (names.size() < 2) return {};
    const std::vector<std::string_view> copies(names.begin(), names.end());
    const std::vector<std::string_view> suffixes = find_affixes<true>(copies, min_count);
    std::vector<Affixes> shared;
    for (const std::string_view prefix : find_affixes<false>(copies, min_count)) {
        for (const std::string_view suffix : suffixes) {
            const Affixes affixes{prefix, suffix};
            const auto leaves_small_number = [&](std::string_view name) {
                const std::string_view stem = affixes.strip_from(name);
                return !stem.empty() && stem.size() < 3 && std::ranges::all_of(stem, is_digit);
            };
            // A prefix such as `GeneID:` is a namespace, so the number after it is an id.
            const bool is_safe = prefix.empty()
                                     ? !suffix.empty()
                                     : prefix.ends_with(':') || std::ranges::none_of(names, leaves_small_number);
            if (is_safe && !std::ranges::contains(related_gene_suffixes, suffix)) shared.push_back(affixes);
        }
    }
    return shared;
}

std::string fold_barcode(std::string_view name) {
    std::string key = to_lower_case(name);
    std::ranges::replace_if(key, is_delimiter, '-');
    return key;
}

std::vector<std::string> list_barcode_prefixes(std::string_view name) {
    // A shorter prefix is more likely a group, as `ko` is of `ko_1`. The number of keys is bounded for long names.
    constexpr std::size_t min_length = 8, max_length = 64;
    const std::string key = fold_barcode(name);
    std::vector<std::string> prefixes;
    for (std::size_t length = min_length; length < std::min(key.size(), max_length); ++length) {
        if (key[length] == '-' || (is_digit(key[length - 1]) && !is_digit(key[length])))
            prefixes.push_back(key.substr(0, length));
    }
    return prefixes;
}

}  // namespace gclust
