#include "commands/manual/option_text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace gclust::commands {
namespace {

/// Empty if the option has no default.
struct DefaultText {
    std::string operator()(bool* /*flag*/) const { return {}; }
    std::string operator()(std::vector<std::string>* list) const { return fmt::format("{}", fmt::join(*list, ",")); }
    template <class Number>
    std::string operator()(std::optional<Number>* number) const {
        return *number ? (*this)(&**number) : "";
    }
    template <class Value>
    std::string operator()(Value* value) const {
        // The help of an input or an output states its default.
        if constexpr (std::is_arithmetic_v<Value> || std::is_same_v<Value, std::string>)
            return fmt::format("{}", *value);
        return {};
    }
};

}  // namespace

std::vector<std::string> list_spellings(const Option& option) {
    const std::size_t comma = option.names.find(',');
    if (comma == std::string::npos) return {option.names};
    return {option.names.substr(0, comma), option.get_name()};
}

std::string format_value_label(const Option& option) {
    if (option.is_flag()) return {};
    if (!option.choices.empty()) return fmt::format("{}", fmt::join(option.choices, "|"));
    if (!option.value_name.empty()) return option.value_name;
    return option.is_integer() ? "N" : option.is_number() ? "X" : option.get_role() == Role::value ? "TEXT" : "FILE";
}

std::string format_heading(const Option& option) {
    if (option.is_positional()) return option.names + (option.is_list() ? "..." : "");
    return fmt::format("{}{}{}", fmt::join(list_spellings(option), ", "), option.is_flag() ? "" : " ",
                       format_value_label(option));
}

std::string format_explanation(const Option& option) {
    std::string text = option.help + '.';
    if (option.range) text += fmt::format(" From {} to {}.", option.range->minimum, option.range->maximum);
    if (!option.needs.empty()) text += fmt::format(" Needs {}.", fmt::join(option.needs, " and "));
    if (!option.excludes.empty()) text += fmt::format(" Not with {}.", fmt::join(option.excludes, " or "));
    if (option.required) return text + " Required.";
    const std::string value = std::visit(DefaultText{}, option.target);
    return value.empty() ? text : fmt::format("{} Default: {}.", text, value);
}

std::string format_synopsis(const Command& command) {
    std::string named, positional;
    for (const Option& option : command.options) {
        if (option.required) {
            (option.is_positional() ? positional : named) += ' ' + format_heading(option);
        } else if (option.is_positional()) {
            positional += fmt::format(" [{}]", format_heading(option));
        }
    }
    return fmt::format("gclust {}{} [options]{}", command.name, named, positional);
}

std::string escape_text(std::string_view text, std::initializer_list<std::pair<char, std::string_view>> replacements) {
    std::string escaped;
    for (const char& letter : text) {
        const auto* found = std::ranges::find(replacements, letter, &std::pair<char, std::string_view>::first);
        escaped += found == replacements.end() ? std::string_view(&letter, 1) : found->second;
    }
    return escaped;
}

}  // namespace gclust::commands
