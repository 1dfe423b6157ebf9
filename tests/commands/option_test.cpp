// Properties that hold for every option of every command, because they are derived from the schema.

#include <gmock/gmock.h>

#include <algorithm>

#include "commands/check_files.hpp"
#include "commands/commands.hpp"
#include "commands/strip_directories.hpp"
#include "gclust/core/error.hpp"
#include "support/files.hpp"

namespace gclust::test {
namespace {

using commands::Command;
using commands::Option;
using commands::Role;
using testing::HasSubstr;
using testing::ThrowsMessage;

void for_each_option(const std::function<void(const Command&, const Option&)>& check) {
    for (const Command& command : commands::make_all_commands()) {
        for (const Option& option : command.options) {
            SCOPED_TRACE(command.name + ' ' + option.names);
            check(command, option);
        }
    }
}

TEST(OptionSchema, NoOutputOverwritesAnInput) {
    const Scratch scratch;
    const std::string path = scratch.write("data", "gene\ta\n");
    std::size_t pair_count = 0;
    for_each_option([&](const Command& command, const Option& output) {
        if (output.get_role() != Role::output) return;
        output.set_texts({path});
        for (const Option& input : command.options) {
            const bool is_in_place = command.is_rewrite() && input.is_positional() && output.get_key() == "output";
            if (input.get_role() != Role::input || is_in_place) continue;
            input.set_texts({path});
            EXPECT_THAT([&] { check_files(command); },
                        ThrowsMessage<UsageError>(HasSubstr("would overwrite the input")))
                << input.names;
            input.set_texts({""});
            ++pair_count;
        }
        output.set_texts({output.get_key() == "output" ? "/dev/null" : ""});
    });
    EXPECT_GT(pair_count, 100);
}

TEST(OptionSchema, ReportsOmitTheDirectoryOfEveryFile) {
    for_each_option([](const Command& command, const Option& option) {
        if (option.get_role() == Role::value) return;
        const std::string path = "/private/" + option.get_key() + "/file";
        option.set_texts({path});
        EXPECT_EQ(commands::strip_directories("read " + path, collect_paths(command)), "read file");
    });
}

TEST(OptionSchema, RangesIncludeTheirLimitsAndNothingBeyond) {
    for_each_option([](const Command&, const Option& option) {
        if (!option.range) return;
        EXPECT_NO_THROW(option.set_number(option.range->minimum));
        EXPECT_NO_THROW(option.set_number(option.range->maximum));
        for (const double number : {option.range->minimum - 1, option.range->maximum + 1}) {
            EXPECT_THAT([&] { option.set_number(number); },
                        ThrowsMessage<UsageError>(HasSubstr("‹" + option.get_key() + "› must be in [")));
        }
    });
}

TEST(OptionSchema, NamesAreUniqueAndConstraintsReferToOptionsOfTheCommand) {
    for_each_option([](const Command& command, const Option& option) {
        EXPECT_EQ(std::ranges::count(command.options, option.get_argument_name(), &Option::get_argument_name), 1);
        for (const auto& names : {option.needs, option.excludes, command.unlisted}) {
            for (const std::string& name : names)
                EXPECT_TRUE(std::ranges::contains(command.options, name, &Option::get_name)) << name;
        }
    });
}

TEST(OptionSchema, AnInputWithoutAKindIsRejected) {
    Command command;
    commands::Input input;
    EXPECT_THROW(command.add({"--table", &input, ""}), std::logic_error);
}

}  // namespace
}  // namespace gclust::test
