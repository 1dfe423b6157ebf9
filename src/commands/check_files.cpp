#include "commands/check_files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "commands/cells_output.hpp"
#include "gclust/core/error.hpp"
#include "gclust/io/read_table.hpp"
#include "io/file_identity.hpp"
#include "io/output.hpp"
#include "io/registry/file_formats.hpp"
#include "io/writing/targets.hpp"

namespace gclust::commands {
namespace {

struct File {
    std::string option;  // its key
    std::string path;
    std::optional<FileIdentity> identity;
    bool allows_in_place = false;  // the input that the command rewrites, or the main output
};

std::vector<File> find_inputs(const Command& command) {
    std::vector<File> inputs;
    for (const Option& option : command.options) {
        if (option.get_role() != Role::input) continue;
        std::vector<std::string> files;
        for (const std::string& path : option.get_paths())
            std::ranges::copy(list_table_files(path), std::back_inserter(files));
        const bool is_own_table = command.is_rewrite() && option.is_positional() && files.size() == 1;
        for (const std::string& file : files)
            inputs.push_back({option.get_key(), file, identify_input(file), is_own_table});
    }
    // A command may read standard input without being told to.
    if (std::ranges::count(inputs, "-", &File::path) == 0) inputs.push_back({"", "-", identify_input("-"), false});
    return inputs;
}

std::string describe_output(const File& output) {
    return output.path == "-" ? "standard output" : fmt::format("‹{}› {}", output.option, output.path);
}

void check_output_conflicts(const File& output, const std::vector<File>& inputs, const std::vector<File>& earlier) {
    for (const File& other : earlier) {
        const bool is_same = output.identity ? output.identity == other.identity
                                             : output.path == other.path && output.path != "/dev/null";
        if (!is_same) continue;
        throw UsageError(fmt::format("two results would be written to one file, {} and {}; give each its own file",
                                     describe_output(other), describe_output(output)));
    }
    for (const File& input : inputs) {
        if (!output.identity || output.identity != input.identity) continue;
        if (input.allows_in_place && output.allows_in_place && !output.identity->is_open &&
            io::is_rewritable_file(input.path))
            continue;
        throw UsageError(fmt::format("{} would overwrite the input {}; give the result its own file",
                                     describe_output(output), input.path == "-" ? "on standard input" : input.path));
    }
}

/// A link's target is the file that would be replaced, so its name counts too.
void check_extensions(const std::string& path, const io::FormatKeys& formats) {
    io::check_output_extension(path, formats);
    if (const std::string target = io::follow_links(path); target != path) io::check_output_extension(target, formats);
}

}  // namespace

std::vector<std::string> check_files(const Command& command) {
    const std::vector<File> inputs = find_inputs(command);
    std::vector<File> outputs;
    std::vector<std::string> paths;
    std::filesystem::path new_directory;  // which the command will make
    for (const Option& option : command.options) {
        if (option.get_role() != Role::output) continue;
        const OutputTarget& target = *std::get<OutputTarget*>(option.target);
        const bool is_main = &target == &command.common->output;
        if (target.receiver != nullptr || (target.empty() && !is_main)) continue;
        std::vector<std::string> own{target.path};
        const bool is_directory =
            is_main && command.accepts_output_directory && !list_cell_directory_files(own[0]).empty();
        if (is_directory) {
            if (std::error_code absent; !std::filesystem::exists(own[0], absent))
                new_directory = std::filesystem::path(own[0]).parent_path();
            own = list_cell_directory_files(own[0]);
        }
        for (const std::string& path : own) {
            File output{option.get_key(), path, identify_output(path), is_main};
            check_output_conflicts(output, inputs, outputs);
            outputs.push_back(std::move(output));
            paths.push_back(path);
        }
        if (!is_directory) check_extensions(target.path, is_main ? command.get_output_formats() : option.formats);
    }
    for (const std::string& path : paths) {
        const bool is_in_new_directory =
            !new_directory.empty() &&
            std::filesystem::path(path).parent_path().lexically_normal() == new_directory.lexically_normal();
        check_writable(is_in_new_directory ? new_directory.string() : path);
    }
    return paths;
}

}  // namespace gclust::commands
