#include "bindings/results.hpp"

#include <fast_float/fast_float.h>
#include <fmt/compile.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "core/parallel.hpp"

namespace gclust::bindings {
namespace {

constexpr std::size_t max_float_length = 32;
constexpr std::size_t entries_per_chunk = 1 << 14;

/// These hold the user's own names, of which one may be "NA".
constexpr auto name_columns =
    std::to_array<std::string_view>({"gene", "module", "set", "trait", "cohort", "genes", "cell", "hub"});
/// As truth values, these choose rows in both languages, where 1 and 0 would be positions.
constexpr auto flag_columns = std::to_array<std::string_view>({"core", "kept"});

/// A file has a p as text, so that one too small for a double is not lost.
bool is_p_value_column(std::string_view name) {
    return name == "p" || name == "q" || name.ends_with("_p") || name.ends_with("_q");
}

double read_number(std::string_view text) {
    double number = missing;
    fast_float::from_chars(text.data(), text.data() + text.size(), number);
    return number;
}

/// Empty unless all are written as whole numbers are.
std::optional<std::vector<int>> parse_integers(const Texts& values) {
    std::vector<int> numbers(values.size());
    for (std::size_t i = 0; i < values.size(); ++i) {
        std::from_chars(values[i].data(), values[i].data() + values[i].size(), numbers[i]);
        if (numbers[i] < 0 || std::to_string(numbers[i]) != values[i]) return {};
    }
    return numbers;
}

/// Gives a column the type that it would have in the language, and the values that a file would give.
struct ColumnConverter {
    const std::string& name;

    ResultValue operator()(const Texts& values) const {
        if (is_p_value_column(name)) {
            std::vector<double> numbers(values.size());
            std::ranges::transform(values, numbers.begin(), read_number);
            return {name, std::move(numbers)};
        }
        if (name == "module" || name == "core") {
            if (auto numbers = parse_integers(values)) return (*this)(*numbers);
        }
        const bool holds_names = std::ranges::count(name_columns, name) > 0;
        ResultValue::NullableTexts words(values.size());
        for (std::size_t i = 0; i < values.size(); ++i) {
            if (holds_names || (!values[i].empty() && values[i] != "NA")) words[i] = values[i];
        }
        return {name, std::move(words)};
    }
    ResultValue operator()(const std::vector<double>& values) const {
        if (name != "core") return {name, values};
        std::vector<bool> flags(values.size());
        std::transform(values.begin(), values.end(), flags.begin(), [](double cell) { return cell == 1; });
        return {name, std::move(flags)};
    }
    /// 0.85, and not 0.850000024.
    ResultValue operator()(const std::vector<float>& values) const {
        std::vector<double> numbers(values.size());
        parallel_for_chunks(values.size(), entries_per_chunk, [&](std::size_t begin, std::size_t end) {
            std::array<char, max_float_length> digits{};
            for (std::size_t i = begin; i < end; ++i)
                numbers[i] = read_number({digits.data(), fmt::format_to(digits.data(), FMT_COMPILE("{}"), values[i])});
        });
        return {name, std::move(numbers)};
    }
    template <std::integral Integer>
    ResultValue operator()(const std::vector<Integer>& values) const {
        if (std::ranges::count(flag_columns, name) > 0) return {name, std::vector<bool>(values.begin(), values.end())};
        return {name, std::vector<int>(values.begin(), values.end())};
    }
};

/// A list becomes text, with commas between its elements.
commands::Json flatten_list(const commands::Json& value) {
    if (!value.is_array()) return value;
    std::string text;
    for (const commands::Json& element : value)
        text += (text.empty() ? "" : ",") + (element.is_string() ? element.get<std::string>() : element.dump());
    return text;
}

/// The member at `path` of each entry, with the type of the first that is present and not null.
ResultValue tabulate_member(const std::string& name, const commands::Json& entries,
                            const commands::Json::json_pointer& path) {
    std::vector<commands::Json> members;
    for (const commands::Json& entry : entries)
        members.push_back(entry.contains(path) ? flatten_list(entry.at(path)) : commands::Json());
    const auto gather_entries = [&]<class Entry>(const Entry& if_null) {
        std::vector<Entry> values(members.size());
        std::transform(members.begin(), members.end(), values.begin(),
                       [&](const commands::Json& member) { return member.is_null() ? if_null : member.get<Entry>(); });
        return values;
    };
    const auto first = std::ranges::find_if_not(members, &commands::Json::is_null);
    if (first == members.end() || first->is_number_float()) return {name, gather_entries(missing)};
    if (first->is_string()) return ColumnConverter{name}(gather_entries(std::string()));
    if (first->is_boolean()) return {name, gather_entries(false)};
    return {name, gather_entries(0)};
}

}  // namespace

ResultValue::Members tabulate_modules(const commands::Json& modules) {
    using Path = commands::Json::json_pointer;
    ResultValue::Members columns;
    if (modules.empty()) {
        columns = {{"module", std::vector<int>()},
                   {"size", std::vector<int>()},
                   {"hub", ResultValue::NullableTexts()},
                   {"evidence", std::vector<double>()}};
        return {{"columns", std::move(columns)}};
    }
    for (const auto& [name, value] : modules.front().items()) {
        if (!value.is_object()) {
            columns.push_back(tabulate_member(name, modules, Path() / name));
            continue;
        }
        for (const auto& part : value.items())
            columns.push_back(tabulate_member(name + '_' + part.key(), modules, Path() / name / part.key()));
    }
    return {{"columns", std::move(columns)}};
}

void MemoryOutput::take(std::string_view bytes) {
    members.push_back({"bytes", ResultValue::Bytes{std::string(bytes)}});
}

void MemoryOutput::take(const std::vector<Column>& columns) {
    ResultValue::Members typed;
    for (const Column& column : columns) typed.push_back(std::visit(ColumnConverter{column.name}, column.values));
    members.push_back({"columns", std::move(typed)});
}

void MemoryOutput::take(const TableView& table) {
    if (table.values.is_sparse()) return;
    ResultValue::Members matrix{{"rows", ResultValue::NullableTexts(table.genes.begin(), table.genes.end())},
                                {"columns", ResultValue::NullableTexts(table.samples.begin(), table.samples.end())}};
    matrix.push_back({"values", to_matrix(table.values)});
    members.push_back({"matrix", std::move(matrix)});
}

}  // namespace gclust::bindings
