#include "io/layout/check_layout.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <functional>
#include <map>
#include <ranges>
#include <set>
#include <unordered_set>

#include "core/fields.hpp"
#include "core/id_index.hpp"
#include "core/message_format.hpp"
#include "io/data_error.hpp"
#include "io/delimited/field_text.hpp"
#include "io/layout/header_rows.hpp"
#include "io/layout/headings.hpp"
#include "io/layout/non_sample_columns.hpp"
#include "io/layout/orientation.hpp"

namespace gclust::io {
namespace {

constexpr auto measure_words = std::to_array<std::string_view>(
    {"count", "counts", "readcount", "reads", "fpkm", "rpkm", "tpm", "cpm", "intensity", "peptides", "ibaq", "area",
     "height", "signal", "beta", "pval", "pvalue", "normalized", "normalised"});

/// Bounds on the search for the second key column of a long table.
constexpr std::size_t max_long_table_columns = 100;
constexpr std::size_t max_long_table_rows = 100'000;

/// Whether some annotation column is crossed with the ids: its pairs with them are distinct and fill most of the grid.
bool has_crossed_column(const Grid& grid, const TableLayout& layout, std::span<const Index> id_numbers) {
    if (layout.are_columns_explicit || layout.annotation.empty() || layout.frame.names.size() > max_long_table_columns)
        return false;
    id_numbers = id_numbers.first(std::min(id_numbers.size(), max_long_table_rows));
    std::vector<std::unordered_set<std::size_t>> levels(layout.annotation.back() + 1), pairs(levels.size());
    for (const auto [row, id] : std::views::zip(layout.frame.rows, id_numbers)) {
        FieldReader reader = grid.make_reader(row);
        for (Index column = 0; column < levels.size(); ++column) {
            const std::string_view field = reader.read_field();
            if (!std::ranges::binary_search(layout.annotation, column)) continue;
            pairs[column].insert(*levels[column].insert(std::hash<std::string_view>()(field)).first + id);
        }
    }
    const std::size_t row_count = id_numbers.size(), id_count = std::ranges::max(id_numbers) + 1;
    return std::ranges::any_of(layout.annotation, [&](Index column) {
        return std::min(id_count, levels[column].size()) >= 3 && 10 * pairs[column].size() >= 9 * row_count &&
               id_count * levels[column].size() <= 2 * row_count;
    });
}

/// Ids that mostly repeat indicate a long table, or the wrong id column.
void check_repeated_ids(const Grid& grid, const TableLayout& layout, const Table& table, const ReadOptions& options) {
    // The common case has no other column to suggest, and needs no pass over the ids.
    if (layout.annotation.empty() && table.samples.size() > 2 && !std::ranges::contains(table.genes, "")) return;
    IdIndex ids(table.genes.size());
    std::vector<Index> id_numbers, counts(table.genes.size());
    for (const std::string& id : table.genes) ++counts[id_numbers.emplace_back(ids.add(id))];
    if (2 * ids.size() > table.genes.size()) return;
    const Fields& names = layout.frame.names;
    const auto mode = std::ranges::max_element(counts);
    const std::string_view common_id = ids.get_ids()[mode - counts.begin()];
    if (options.id_column.empty() && 2 * *mode > table.genes.size() &&
        (common_id.empty() || !layout.annotation.empty())) {
        throw_data_error("the id column, {}, is {} in {} of {}; name the column of ids with ‹id-column›",
                         format_column_label(layout.frame, layout.id_column),
                         common_id.empty() ? "empty" : fmt::format("'{}'", make_excerpt(common_id)), *mode,
                         format_count(table.genes.size(), "row"));
    }
    const bool is_long =
        (table.samples.size() <= 2 && names.size() >= 3) || has_crossed_column(grid, layout, id_numbers);
    if (is_long && !options.one_sample) {
        throw_data_error(
            "has the long layout, with a row for each value; name its gene, sample and value columns with "
            "‹long› GENE,SAMPLE,VALUE (it has {}). If it is a wide table, name its samples with ‹sample-columns›",
            fmt::join(names | std::views::take(max_long_table_columns), ", "));
    }
}

/// Where the same samples come under several measures, as in `a_count` and `a_fpkm`: the word for each measure.
std::vector<std::string> find_measures(std::span<const std::string> names) {
    std::map<std::string, std::set<std::string>> samples_of;
    for (const std::string& name : names) {
        std::string measure;
        std::string sample;
        for (const std::string_view word : split_nonempty(name, " _.-:()[]")) {
            const bool is_measure = std::ranges::count(measure_words, to_lower_case(word)) > 0;
            if (is_measure && measure.empty()) measure = word;
            if (!is_measure) sample.append(word) += ' ';
        }
        if (!measure.empty()) samples_of[measure].insert(sample);
    }
    std::vector<std::string> measures;
    for (const auto& [measure, samples] : samples_of) {
        const auto has_same_samples = [&own = samples](const auto& other) { return other.second == own; };
        if (samples.size() > 1 && std::ranges::count_if(samples_of, has_same_samples) > 1) measures.push_back(measure);
    }
    return measures;
}

[[noreturn]] void throw_non_sample_columns(const std::vector<NonSampleColumn>& non_samples,
                                           const RawValueColumns& input, std::string_view noun,
                                           std::string_view condition = {}) {
    std::vector<std::string> reasons;
    std::vector<std::string> names;
    for (const auto& [column, reason] : non_samples) {
        const std::string& name = input.table.samples[column];
        const std::string number = std::to_string(input.column_numbers[column]);
        reasons.push_back(fmt::format("{} ({})", name.empty() ? "column " + number : make_excerpt(name), reason));
        const bool is_plain =
            !name.empty() && make_excerpt(name) == name && name.find_first_of(",'") == std::string::npos;
        names.push_back(is_plain ? name : number);
    }
    throw_data_error(
        "{} cannot be {} beside the others: {}; {}exclude {} with ‹skip-columns› '{}' (‹sample-columns› overrides this "
        "check)",
        format_count(non_samples.size(), "column"),
        non_samples.size() == 1 ? fmt::format("a {}", noun) : fmt::format("{}s", noun), fmt::join(reasons, ", "),
        condition, non_samples.size() == 1 ? "it" : "them", fmt::join(names, ","));
}

void reject_multiple_measures(std::span<const std::string> names) {
    const std::vector<std::string> measures = find_measures(names);
    if (measures.empty()) return;
    // `*count*` would also select `a_normalized_count`, so suggest the pattern that matches the fewest columns.
    const auto count_matches = [&](const std::string& measure) {
        return std::ranges::count_if(names, [&](const std::string& name) { return name.contains(measure); });
    };
    throw_data_error("has several measures of each sample ({}); choose one, as with ‹sample-columns› '*{}*'",
                     format_name_list(measures), std::ranges::min(measures, {}, count_matches));
}

}  // namespace

void check_layout(const Grid& grid, const TableLayout& layout, const LoadedTable& loaded, const ReadOptions& options) {
    const Table& table = loaded.table;
    if (!table.samples.empty() && table.samples.front() != "module") check_repeated_ids(grid, layout, table, options);
    const Fields unquoted_headings = get_unquoted_names(grid, layout.frame);
    std::vector<std::string> names;
    names.reserve(loaded.columns.size());
    for (const std::size_t column : loaded.columns) names.push_back(unquoted_headings[column - 1]);
    check_values_layout({table, loaded.columns, layout.frame.names[layout.id_column], names,
                         layout.are_columns_explicit, std::ranges::any_of(layout.frame.names, is_label_row)},
                        options);
}

void check_values_layout(const RawValueColumns& input, const ReadOptions& options) {
    const TableView& table = input.table;
    if (table.samples.empty())
        throw_data_error("has no numeric columns; an expression table has an id column and a column for each sample");
    if (table.samples.front() == "module" && !options.transpose)
        throw_data_error("is a module table; give the expression table that it was made from");
    if (options.one_sample || input.are_explicit) return;
    if (options.transpose) {
        if (const auto design = find_design_columns(table); !design.empty())
            throw_non_sample_columns(design, input, "gene");
        return;
    }
    const std::span<const std::string> names = input.unquoted_names;
    std::vector<NonSampleColumn> non_samples =
        find_non_sample_columns(table.values, table.samples, make_index_range(names.size()));
    std::erase_if(non_samples,
                  [&](const NonSampleColumn& found) { return names[found.column] != table.samples[found.column]; });
    const Orientation orientation = options.genes_in_rows
                                        ? Orientation::genes_in_rows
                                        : detect_orientation(table, input.id_heading, input.has_design_heading);
    // Non-sample columns may describe samples in rows. Skipping them would then cluster the samples.
    if (orientation == Orientation::samples_in_rows ||
        (orientation == Orientation::weakly_samples_in_rows && !non_samples.empty())) {
        throw_data_error(
            "seems to have samples in rows, and would be read as {} ({}, ...) and {} ({}, ...); use ‹transpose›, or "
            "‹genes-in-rows› if the rows are genes",
            format_count(table.genes.size(), "gene"), make_excerpt(table.genes[0]),
            format_count(table.samples.size(), "sample"), make_excerpt(table.samples[0]));
    }
    reject_multiple_measures(names);
    if (non_samples.empty()) return;
    throw_non_sample_columns(
        non_samples, input, "sample",
        orientation == Orientation::unknown ? "if the rows are samples use ‹transpose›, and if they are genes " : "");
}

std::vector<bool> find_ambiguous_names(std::span<const std::string> samples) {
    std::vector<bool> is_ambiguous(samples.size(), !find_measures(samples).empty());
    const ColumnRoles roles = find_column_roles(samples);
    for (std::size_t sample = 0; sample < samples.size(); ++sample)
        is_ambiguous[sample] = is_ambiguous[sample] || roles.has_explicit_samples ||
                               roles.of_column[sample] != ColumnRole::value || roles.ids == sample;
    return is_ambiguous;
}

std::vector<bool> find_ambiguous_samples(const TableView& table) {
    std::vector<bool> is_ambiguous = find_ambiguous_names(table.samples);
    for (const NonSampleColumn& found :
         find_non_sample_columns(table.values, table.samples, make_index_range(is_ambiguous.size())))
        is_ambiguous[found.column] = true;
    return is_ambiguous;
}

}  // namespace gclust::io
