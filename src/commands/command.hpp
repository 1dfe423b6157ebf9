#pragma once

#include <functional>
#include <memory>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "commands/option.hpp"

namespace gclust::commands {

class Run;

/// The values of the options that every command takes.
struct CommonOptions {
    OutputTarget output = {"-"};
    OutputTarget summary;
    std::size_t threads = 0;
    std::size_t seed = 1;
    bool quiet = false;
};

/// A subcommand: the schema of its options, and the function that runs it.
struct Command {
    std::string name;
    std::string summary;  // one line
    std::string example;
    std::vector<Option> options = {};
    std::function<void(Run&)> run = {};
    /// Long names of options that come with a group, but that this command rejects or ignores. They are parsed, so
    /// that one set of options serves a whole pipeline, but the help, the manual and completion omit them.
    std::vector<std::string> unlisted = {};
    /// Whether the main output is a new version of the positional input, so that it may replace that file.
    std::function<bool()> is_rewrite = [] { return false; };
    /// The formats that the main output may have with the parsed options, as keys in io/registry/format_table.cpp. A
    /// path with the extension of any other format is rejected.
    std::function<std::vector<std::string_view>()> get_output_formats = [] {
        return std::vector<std::string_view>{"tsv"};
    };
    /// Whether the main output may be a directory, which receives the files of `list_cell_directory_files`.
    bool accepts_output_directory = false;
    std::shared_ptr<CommonOptions> common = std::make_shared<CommonOptions>();

    /// A named option with a list as its target takes values separated by commas, and may be repeated.
    void add(Option option);
    /// Adds an input or an output.
    void add(DataKind kind, Option option) {
        option.kind = kind;
        add(std::move(option));
    }

    /// Adds an option that sets `target` to one of several named values.
    template <class Value>
    void add_choice(std::string names, Value& target, const std::vector<std::pair<std::string, Value>>& values,
                    std::string help) {
        const auto selected = std::make_shared<std::string>();
        Option option{std::move(names), selected.get(), std::move(help)};
        for (const auto& [choice, value] : values) {
            option.choices.push_back(choice);
            if (value == target) *selected = choice;
        }
        option.on_parse = [selected, values, &target] {
            for (const auto& [choice, value] : values) {
                if (choice == *selected) target = value;
            }
        };
        add(std::move(option));
    }

    /// Null if no option has this `Option::get_key`.
    const Option* find_option(std::string_view key) const;

    /// A front end calls this after setting the targets of the options with the long names `given`. It checks
    /// `required`, `needs` and `excludes`, and calls each `on_parse`.
    void finish_parsing(const std::set<std::string>& given) const;
};

void add_common_options(Command& command);

}  // namespace gclust::commands
