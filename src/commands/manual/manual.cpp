#include "commands/manual/manual.hpp"

#include <algorithm>
#include <functional>

#include "commands/commands.hpp"
#include "commands/input.hpp"
#include "commands/manual/option_text.hpp"

namespace gclust::commands {
namespace {

void add_help_option(Command& command) {
    static bool help = false;
    command.add({"-h,--help", &help, "Show the command's options and an example"});
}

std::vector<Option> make_common_options() {
    static const Command holder = [] {
        Command command;
        add_common_options(command);
        add_help_option(command);
        return command;
    }();
    return holder.options;
}

std::vector<Option> make_reading_options() {
    static ReadOptions defaults;
    Command holder;
    add_read_options(holder, defaults);
    return holder.options;
}

void drop_unlisted(Command& command) {
    const auto is_unlisted = [&](const std::string& name) { return std::ranges::count(command.unlisted, name) > 0; };
    std::erase_if(command.options, [&](const Option& option) { return is_unlisted(option.get_name()); });
    for (Option& option : command.options) std::erase_if(option.excludes, is_unlisted);
}

ManualEntry make_entry(Command command, const std::vector<SharedOptions>& groups) {
    add_help_option(command);
    drop_unlisted(command);
    std::vector<SharedOptions> shared;
    for (const SharedOptions& group : groups) {
        SharedOptions taken{group.title, {}};
        for (const Option& option : group.options) {
            const auto is_same = [&](const Option& own) {
                return own.names == option.names && own.help == option.help;
            };
            if (std::erase_if(command.options, is_same) > 0) taken.options.push_back(option);
        }
        if (!taken.options.empty()) shared.push_back(std::move(taken));
    }
    std::stable_partition(command.options.begin(), command.options.end(), std::mem_fn(&Option::is_positional));
    return {std::move(command), std::move(shared)};
}

}  // namespace

std::vector<Option> ManualEntry::get_named_options() const {
    std::vector<Option> options = command.options;
    for (const SharedOptions& group : shared) options.insert(options.end(), group.options.begin(), group.options.end());
    std::erase_if(options, std::mem_fn(&Option::is_positional));
    return options;
}

Manual make_manual() {
    Manual manual{.entries = {},
                  .shared = {{"Reading options", make_reading_options()}, {"Common options", make_common_options()}}};
    for (Command& command : make_all_commands())
        manual.entries.push_back(make_entry(std::move(command), manual.shared));
    return manual;
}

}  // namespace gclust::commands
