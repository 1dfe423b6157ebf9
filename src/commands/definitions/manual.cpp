#include "commands/manual/manual.hpp"

#include "commands/commands.hpp"
#include "commands/run.hpp"
#include "io/registry/file_formats.hpp"

namespace gclust::commands {

Command make_manual_command() {
    using Format = std::string (*)(const Manual&);
    const auto format = std::make_shared<Format>(format_markdown_page);
    Command command{"manual", "Write the command reference, or a shell's completion script",
                    "source <(gclust manual --format bash)"};
    command.add_choice<Format>(
        "--format", *format,
        {{"markdown", format_markdown_page},
         {"man", format_man_page},
         {"bash", format_bash_completion},
         {"zsh", format_zsh_completion},
         {"fish", format_fish_completion},
         {"json", format_json_schema}},
        "A page as Markdown or for man, completion for one of the shells, or the options as JSON");
    command.unlisted = {"--seed", "--threads", "--quiet"};
    command.get_output_formats = [format] {
        if (*format == format_markdown_page) return io::FormatKeys{"markdown"};
        return *format == format_json_schema ? io::FormatKeys{"json"} : io::FormatKeys{};
    };
    command.run = [format](Run& run) { run.open_main_output().write((*format)(make_manual())); };
    return command;
}

}  // namespace gclust::commands
