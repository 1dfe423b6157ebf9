#include "io/side_files/read_trait.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cmath>
#include <map>
#include <ranges>

#include "core/fields.hpp"
#include "core/id_index.hpp"
#include "gclust/core/error.hpp"
#include "gclust/core/match_names.hpp"
#include "io/composed.hpp"
#include "io/delimited/field_text.hpp"

namespace gclust {
namespace {

/// Whole numbers under a heading that ends in one of these name things, and measure nothing.
constexpr auto label_words = std::to_array<std::string_view>(
    {"id",     "sample", "subject", "patient",   "donor",    "participant", "individual", "animal",
     "mouse",  "rat",    "pair",    "replicate", "rep",      "batch",       "block",      "plate",
     "lane",   "run",    "chip",    "slide",     "flowcell", "site",        "centre",     "center",
     "cohort", "family", "cage",    "group",     "cluster",  "barcode"});
constexpr auto numbering_words = std::to_array<std::string_view>({"no", "nr", "num", "number", "code", "x", "row"});

bool is_label_heading(std::string_view heading) {
    std::vector<std::string> words = split_heading_words(heading);
    if (words.empty()) return heading.empty();
    if (std::ranges::count(words, "per") + std::ranges::count(words, "of") > 0) return false;
    if (std::ranges::count(numbering_words, words.back()) > 0) words.pop_back();
    return words.empty() || std::ranges::count(label_words, words.back()) > 0;
}

/// Whether numbers stand for groups. Between two values it makes no difference to a fit.
bool is_categorical_code(const Trait& trait, bool is_covariate) {
    std::map<double, std::size_t> counts;
    for (double value : trait.values) {
        if (std::isnan(value)) continue;
        if (value != std::floor(value)) return false;
        ++counts[value];
    }
    if (counts.size() < 3) return false;
    if (is_label_heading(trait.name)) return true;
    const auto count_groups_of_size = [&](std::size_t size) -> std::size_t {
        return std::ranges::count_if(counts, [&](const auto& count) { return count.second == size; });
    };
    const bool consecutive = counts.rbegin()->first - counts.begin()->first + 1 == static_cast<double>(counts.size());
    const bool numbered = consecutive && counts.begin()->first <= 1 && 4 * count_groups_of_size(1) <= counts.size();
    return is_covariate && (numbered || count_groups_of_size(2) == counts.size());
}

/// Levels are numbered in the order of `ordered_labels`, and then of the fields. `get_field(i)` must outlive the call.
template <class Labels, class FieldGetter>
Trait encode_labels(Trait trait, const Labels& ordered_labels, std::size_t count, FieldGetter get_field) {
    IdIndex levels(0);
    for (const std::string& label : ordered_labels) levels.add(label);
    trait.values.resize(count);
    for (std::size_t i = 0; i < count; ++i) trait.values[i] = levels.add(get_field(i));
    trait.levels.assign(levels.get_ids().begin(), levels.get_ids().end());
    return normalize_levels(std::move(trait));
}

/// `has_missing_code` says that the source has its own code for a missing value, as a categorical array does.
Trait finish_labels(Trait trait, const ColumnOptions& use, SampleSheet& result, bool has_missing_code = false) {
    for (std::string& level : trait.levels) {
        // Among words, "none" and "null" are a treatment and a genotype.
        const bool is_word = (to_lower_case(level) == "none" || to_lower_case(level) == "null") && level != "NULL";
        // pandas' astype(str) spells a missing value "nan" or "<NA>".
        const bool is_category = has_missing_code && level != "nan" && level != "<NA>";
        const bool is_level = (is_word || is_category) && !std::ranges::contains(use.missing, level);
        level = is_missing(level, use.missing) && !is_level ? "" : normalize_unicode(level);
    }
    trait = normalize_levels(std::move(trait));
    if (const auto twice = io::find_spelling_variants(trait.levels))
        result.warnings.push_back(fmt::format("{} has both '{}' and '{}', which count as two levels", trait.name,
                                              twice->first, twice->second));
    return trait;
}

Trait finish_numbers(Trait numbers, const ColumnOptions& use, SampleSheet& result) {
    if (use.type == ColumnType::labels) return convert_numbers_to_labels(numbers);
    if (use.type == ColumnType::numbers || !is_categorical_code(numbers, use.is_covariate)) return numbers;
    result.notes.push_back(
        fmt::format("the numbers of {0} are taken as labels; ‹numeric› {0} takes them as amounts", numbers.name));
    return convert_numbers_to_labels(numbers);
}

}  // namespace

std::vector<std::string> split_heading_words(std::string_view heading) {
    std::vector<std::string> words;
    const auto is_letter = [](unsigned char byte) { return std::isalpha(byte) != 0 || byte >= 0x80; };
    unsigned char before = ' ';
    for (const unsigned char byte : heading) {
        if (is_letter(byte)) {
            if (!is_letter(before) || (std::islower(before) && std::isupper(byte))) words.emplace_back();
            words.back() += static_cast<char>(std::tolower(byte));
        }
        before = byte;
    }
    return words;
}

Trait normalize_levels(Trait labels) {
    std::vector<char> is_used(labels.levels.size());
    for (const double value : labels.values) {
        if (!std::isnan(value)) is_used[static_cast<std::size_t>(value)] = 1;
    }
    std::vector<Index> order = make_index_range(labels.levels.size());
    std::erase_if(order, [&](Index level) { return is_used[level] == 0 || labels.levels[level].empty(); });
    const std::vector<std::string> used = gather_elements(labels.levels, order);
    if (!labels.has_declared_levels() || (labels.type != TraitType::ordered && std::ranges::is_sorted(used))) {
        if (const auto numbers = parse_level_numbers(used)) {
            std::vector<Index> by_number = make_index_range(order.size());
            std::ranges::stable_sort(by_number, {}, [&](Index i) { return (*numbers)[i]; });
            order = gather_elements(order, by_number);
        }
    }
    IdIndex distinct(order.size());
    std::vector<double> new_level(labels.levels.size(), missing);
    for (const Index old : order) new_level[old] = distinct.add(labels.levels[old]);
    for (double& value : labels.values) value = std::isnan(value) ? value : new_level[static_cast<std::size_t>(value)];
    labels.levels = std::vector<std::string>(distinct.get_ids().begin(), distinct.get_ids().end());
    return labels;
}

Trait make_label_trait(std::string name, const std::vector<std::string>& fields) {
    return encode_labels({std::move(name), {}}, std::span<const std::string>(), fields.size(),
                         [&](std::size_t i) { return std::string_view(fields[i]); });
}

Trait read_trait(const SheetColumn& source, const ColumnOptions& use, SampleSheet& result) {
    const TextTable& sheet = source.sheet;
    const auto get_field = [&](std::size_t sample) {
        const Index row = source.rows[sample];
        return row == unmatched ? std::string_view("") : std::string_view(sheet.rows[row][source.column]);
    };
    Trait numbers{sheet.header[source.column], {}};
    Index first_word = unmatched;
    std::ptrdiff_t numbers_over_words = 0;
    for (std::size_t sample = 0; sample < source.rows.size() && use.type != ColumnType::labels; ++sample) {
        const std::string_view field = get_field(sample);
        const bool unknown = is_missing(field, use.missing);
        const std::optional<double> number = unknown ? std::nullopt : parse_number(field, sheet.decimal);
        numbers.values.push_back(number.value_or(missing));
        // A number with the wrong decimal mark is a word to be corrected, yet no sign of a column of labels.
        if (!unknown) numbers_over_words += number || parse_number(field, '.') || parse_number(field, ',') ? 1 : -1;
        if (!unknown && !number) first_word = std::min(first_word, source.rows[sample]);
    }
    if (first_word == unmatched && use.type != ColumnType::labels)
        return finish_numbers(std::move(numbers), use, result);
    if (use.type == ColumnType::numbers || numbers_over_words > 0) {
        const std::string message = fmt::format(
            "column {0} holds numbers, but line {1} has '{2}'; correct it, declare it with ‹missing›, or give "
            "‹categorical› {0}",
            numbers.name, sheet.lines[first_word], sheet.rows[first_word][source.column]);
        if (use.type == ColumnType::numbers || use.is_covariate) throw DataError(message);
        result.warnings.push_back(message + "; it is taken as labels");
    }
    const std::size_t count = source.rows.size();
    if (const auto declared = sheet.categories.find(source.column); declared != sheet.categories.end()) {
        const Trait factor{numbers.name, {}, {}, TraitType::categorical};
        return finish_labels(encode_labels(factor, declared->second, count, get_field), use, result);
    }
    const auto fields =
        sheet.rows | std::views::transform([&](const auto& row) -> auto& { return row[source.column]; });
    return finish_labels(encode_labels({numbers.name, {}}, fields, count, get_field), use, result);
}

Trait read_trait(Trait stored, const ColumnOptions& use, SampleSheet& result) {
    if (stored.is_text() && use.type != ColumnType::numbers) {
        const bool has_missing_code = stored.has_declared_levels();
        return finish_labels(std::move(stored), use, result, has_missing_code);
    }
    std::vector<double> amounts;
    for (const std::string& level : std::exchange(stored.levels, {})) {
        const bool unknown = is_missing(level, use.missing);
        amounts.push_back(unknown ? missing : parse_number(level).value_or(missing));
        if (unknown || !std::isnan(amounts.back())) continue;
        throw DataError(
            fmt::format("column {} has '{}', which is no number; declare it with ‹missing›, or leave out ‹numeric›",
                        stored.name, level));
    }
    for (double& value : stored.values) {
        if (!amounts.empty() && !std::isnan(value)) value = amounts[static_cast<std::size_t>(value)];
    }
    for (const std::string& spelling : use.missing) {
        if (const auto number = parse_number(spelling)) std::ranges::replace(stored.values, *number, missing);
    }
    return finish_numbers(std::move(stored), use, result);
}

}  // namespace gclust
