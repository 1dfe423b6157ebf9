#include "commands/option.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "gclust/core/error.hpp"

namespace gclust::commands {
namespace {

/// 2^53. A double represents every integer up to it.
constexpr double max_exact_integer = 9007199254740992.0;

void check_option_range(const Option& option, double number) {
    if (option.range)
        analysis::Range{option.range->minimum, option.range->maximum, option.get_key()}.check_value(number);
}

}  // namespace

std::string_view get_kind_name(DataKind kind) {
    constexpr std::array names{"value",     "expression", "modules", "sample_sheet", "gene_sets",
                               "gene_list", "gene_names", "table",   "document"};
    return names.at(std::to_underlying(kind));
}

std::string Option::get_argument_name() const {
    std::string name = argument_name.empty() ? get_key() : argument_name;
    std::ranges::replace(name, '-', '_');
    return name;
}

Inputs Option::get_inputs() const {
    if (has_type<Inputs>()) return *std::get<Inputs*>(target);
    return has_type<Input>() && !std::get<Input*>(target)->empty() ? Inputs{*std::get<Input*>(target)} : Inputs();
}

std::vector<std::string> Option::get_paths() const {
    std::vector<std::string> paths;
    if (has_type<OutputTarget>()) paths = {std::get<OutputTarget*>(target)->path};
    std::ranges::transform(get_inputs(), std::back_inserter(paths), &Input::path);
    std::erase(paths, "");
    return paths;
}

void Option::throw_invalid_value(std::string_view expected) const {
    throw UsageError(fmt::format("‹{}› must be {}", get_key(), expected));
}

void Option::set_number(double number) const {
    if (!std::isfinite(number)) throw_invalid_value(fmt::format("a number, got {}", number));
    check_option_range(*this, number);
    if (has_type<double>()) *std::get<double*>(target) = number;
    if (has_type<std::optional<double>>()) *std::get<std::optional<double>*>(target) = number;
    if (!is_integer()) return;
    if (number < 0 || number > max_exact_integer || number != std::floor(number))
        throw_invalid_value(fmt::format("a whole number in [0, 2^53], got {}", number));
    set_integer(static_cast<std::size_t>(number));
}

void Option::set_integer(std::size_t integer) const {
    check_option_range(*this, static_cast<double>(integer));
    if (has_type<std::size_t>()) *std::get<std::size_t*>(target) = integer;
    if (has_type<std::optional<std::size_t>>()) *std::get<std::optional<std::size_t>*>(target) = integer;
}

void Option::set_texts(const std::vector<std::string>& texts) const {
    if (!is_list() && texts.size() != 1) throw_invalid_value(fmt::format("one value, got {}", texts.size()));
    if (!choices.empty() && !std::ranges::contains(choices, texts[0]))
        throw_invalid_value(fmt::format(R"(one of "{}", got "{}")", fmt::join(choices, "\", \""), texts[0]));
    std::visit(
        [&]<class Type>(Type* value) {
            if constexpr (std::is_same_v<Type, std::vector<std::string>>) {
                *value = texts;
            } else if constexpr (std::is_same_v<Type, Inputs>) {
                value->clear();
                for (const std::string& path : texts) value->push_back({path});
            } else if constexpr (std::is_same_v<Type, std::string> || std::is_aggregate_v<Type>) {
                *value = Type{texts[0]};
            }
        },
        target);
}

}  // namespace gclust::commands
