#include "commands/command.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>
#include <stdexcept>

#include "gclust/core/error.hpp"

namespace gclust::commands {

void Command::add(Option option) {
    const Role role_of_kind = option.kind == DataKind::value  ? Role::value
                              : option.kind < DataKind::table ? Role::input
                                                              : Role::output;
    if (option.get_role() != role_of_kind)
        throw std::logic_error(option.names + ": the DataKind does not match the type of the target");
    options.push_back(std::move(option));
}

const Option* Command::find_option(std::string_view key) const {
    const auto found = std::ranges::find(options, key, &Option::get_key);
    return found == options.end() ? nullptr : &*found;
}

void Command::finish_parsing(const std::set<std::string>& given) const {
    for (const Option& option : options) {
        const std::string key = option.get_key();
        if (!given.contains(option.get_name())) {
            if (option.required) throw UsageError(fmt::format("missing required option; give ‹{}›", key));
            continue;
        }
        for (const std::string& other : option.needs) {
            if (!given.contains(other)) throw UsageError(fmt::format("‹{}› requires ‹{}›", key, other.substr(2)));
        }
        for (const std::string& other : option.excludes) {
            if (given.contains(other))
                throw UsageError(fmt::format("‹{}› excludes ‹{}›; give one, not both", key, other.substr(2)));
        }
    }
    for (const Option& option : options) {
        if (option.on_parse) option.on_parse();
    }
}

void add_common_options(Command& command) {
    CommonOptions& common = *command.common;
    const std::size_t first = command.options.size();
    command.add(DataKind::table, {"-o,--output", &common.output, "Write the result here; - is standard output"});
    command.add(DataKind::document, {.names = "--summary",
                                     .target = &common.summary,
                                     .help = "Write the options and results as JSON",
                                     .formats = {"json"}});
    command.add({.names = "--threads",
                 .target = &common.threads,
                 .help = "Threads to use; 0 is one for each core",
                 .range = {{0, 4096}},
                 .affects_result = false});
    command.add({"--seed", &common.seed, "The seed of all random choices"});
    command.add({.names = "-q,--quiet",
                 .target = &common.quiet,
                 .help = "Print only warnings and errors",
                 .affects_result = false});
    for (Option& option : std::span(command.options).subspan(first)) {
        option.group = "Output and resources";
        option.is_in_summary = false;
    }
}

}  // namespace gclust::commands
