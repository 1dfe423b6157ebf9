#include "commands/front_end.hpp"

#include "commands/commands.hpp"

namespace gclust::commands {

std::string FrontEnd::format_message(const Command& command, std::string_view message) const {
    constexpr std::string_view opening = "‹", closing = "›";
    const auto format_key = [&](std::string_view key) {
        if (const Option* const option = command.find_option(key)) return format_option(*option, true);
        static const std::vector<Command> others = make_all_commands();
        for (const Command& other : others) {
            const Option* const option = other.find_option(key);
            if (option != nullptr && !option->is_positional()) return format_option(*option, false);
        }
        return std::string(opening).append(key).append(closing);
    };
    std::string formatted;
    for (std::size_t end = 0; (end = message.find(closing)) != std::string_view::npos;) {
        const std::size_t start = message.rfind(opening, end);
        if (start == std::string_view::npos) {
            formatted += message.substr(0, end + closing.size());
        } else {
            formatted += message.substr(0, start);
            formatted += format_key(message.substr(0, end).substr(start + opening.size()));
        }
        message.remove_prefix(end + closing.size());
    }
    return formatted += message;
}

}  // namespace gclust::commands
