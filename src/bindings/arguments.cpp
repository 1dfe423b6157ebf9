#include "bindings/arguments.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "bindings/memory_input.hpp"
#include "commands/run.hpp"
#include "gclust/core/error.hpp"

namespace gclust::bindings {
namespace {

using commands::Option;
using commands::Role;

std::vector<double> get_numbers(const Value& argument) {
    if (const auto* const number = argument.find<double>()) return {*number};
    const auto* const array = argument.find<Array>();
    std::vector<double> numbers(array != nullptr && array->columns == 1 ? array->rows : 0);
    for (std::size_t i = 0; i < numbers.size(); ++i) numbers[i] = (*array)(i);
    return numbers;
}

void set_value(const Option& option, const Value& argument) {
    const std::vector<double> numbers = get_numbers(argument);
    if (option.is_flag()) {
        if (argument.find<bool>() == nullptr) option.throw_invalid_value("true or false");
        *std::get<bool*>(option.target) = argument.is_true();
    } else if (option.is_number()) {
        if (numbers.size() != 1) option.throw_invalid_value("a number");
        option.set_number(numbers[0]);
    } else {
        if (argument.find<Texts>() == nullptr && numbers.empty()) option.throw_invalid_value("text");
        // Modules and columns may be identified by number.
        Texts texts = argument.get_texts();
        for (const double number : numbers) texts.push_back(fmt::format("{}", number));
        option.set_texts(texts);
    }
}

void set_objects(const commands::Command& command, const Option& option, const Value& argument) {
    commands::Inputs inputs = make_memory_inputs(command, argument);
    if (inputs.empty()) option.throw_invalid_value("a path or a table");
    if (option.is_list()) {
        *std::get<commands::Inputs*>(option.target) = std::move(inputs);
    } else {
        if (inputs.size() > 1) option.throw_invalid_value(fmt::format("one table, got {}", inputs.size()));
        *std::get<commands::Input*>(option.target) = std::move(inputs[0]);
    }
}

void set_argument(const commands::Command& command, const Option& option, const Value& argument, Session& session) {
    if (option.get_role() == Role::value) {
        set_value(option, argument);
    } else if (argument.find<Texts>() != nullptr) {
        option.set_texts(argument.get_texts());
    } else if (option.get_role() == Role::input) {
        set_objects(command, option, argument);
    } else if (option.kind == commands::DataKind::table && argument.find<bool>() != nullptr) {
        *std::get<commands::OutputTarget*>(option.target) = {
            .receiver = argument.is_true() ? &session.add_output(argument.name) : nullptr};
    } else {
        option.throw_invalid_value("a path");
    }
}

}  // namespace

std::string set_options(const commands::Command& command, const Value& arguments, Session& session) {
    // Standard input belongs to the interpreter, so it is neither a default nor a valid path.
    for (const Option& option : command.options) {
        if (option.get_role() == Role::input) option.set_texts(Texts(option.is_list() ? 0 : 1));
    }
    std::set<std::string> given;
    Texts formatted;
    for (const Value& argument : arguments.get_members()) {
        const auto option = std::ranges::find(command.options, argument.name, &Option::get_argument_name);
        if (option == command.options.end())
            throw UsageError(fmt::format("{} has no argument `{}`", command.name, argument.name));
        if (!argument) continue;
        const commands::Json default_value = commands::get_option_value(*option);
        set_argument(command, *option, argument, session);
        if (option->get_role() == Role::input && std::ranges::contains(option->get_paths(), "-"))
            throw UsageError(
                fmt::format("standard input is not available; give ‹{}› as a table or a path", option->get_key()));
        const commands::Json value = commands::get_option_value(*option);
        if (!option->negation.empty() && !argument.is_true()) {
            *std::get<bool*>(std::ranges::find(command.options, option->negation, &Option::get_name)->target) = true;
            given.insert(option->negation);
        } else if (value != default_value) {
            given.insert(option->get_name());
        } else {
            continue;
        }
        const bool is_in_memory = option->get_role() != Role::value && argument.find<Texts>() == nullptr;
        if (!option->affects_result || (is_in_memory && option->get_role() == Role::output)) continue;
        formatted.push_back(is_in_memory ? argument.name : argument.name + '=' + commands::format_json(value));
    }
    command.finish_parsing(given);
    check_sheet_file(command, arguments);
    return fmt::format("{}", fmt::join(formatted, ", "));
}

}  // namespace gclust::bindings
