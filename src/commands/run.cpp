#include "commands/run.hpp"

#include <algorithm>
#include <stdexcept>

#include "commands/check_files.hpp"
#include "gclust/core/matrix.hpp"

namespace gclust::commands {

Json get_option_value(const Option& option) {
    const auto get_label = [](const Input& input) { return input.object ? input.get_name() : input.path; };
    return std::visit(
        [&]<class Type>(const Type* value) {
            if constexpr (std::is_same_v<Type, Input>) {
                return Json(get_label(*value));
            } else if constexpr (std::is_same_v<Type, Inputs>) {
                Json labels = Json::array();
                for (const Input& input : *value) labels.push_back(get_label(input));
                // The main table is a string, whether or not the command could take several.
                const bool is_main_table = option.is_positional() && option.kind == DataKind::expression;
                return is_main_table && labels.size() == 1 ? labels[0] : labels;
            } else if constexpr (std::is_same_v<Type, OutputTarget>) {
                return value->receiver != nullptr ? Json(true) : Json(value->path);
            } else if constexpr (requires { value->has_value(); }) {
                return *value ? Json(**value) : Json();
            } else {
                return Json(*value);
            }
        },
        option.target);
}

std::string format_json(const Json& value, int indent) {
    return value.dump(indent, ' ', false, Json::error_handler_t::replace);
}

Run::Run(const Command& command, std::string command_line, FrontEnd& front_end)
    : command_(command),
      front_end_(front_end),
      common_(*command.common),
      command_line_(std::move(command_line)),
      paths_(collect_paths(command)),
      summary_{{"format", 1}, {"version", GCLUST_VERSION}, {"command", command.name}, {"seed", common_.seed}},
      checked_outputs_(check_files(command)) {
    Json& options = summary_["options"] = Json::object();
    for (const Option& option : command.options) {
        if (option.is_in_summary) options[option.get_key()] = get_option_value(option);
        if (option.kind == DataKind::gene_names) gene_names_input_ = *std::get<Input*>(option.target);
    }
    summary_["warnings"] = Json::array();
}

void Run::log_note(std::string_view message) {
    if (!common_.quiet) front_end_.emit_message(front_end_.format_message(command_, message), false);
}

void Run::log_warning(std::string_view message) {
    const std::string formatted = front_end_.format_message(command_, message);
    front_end_.emit_message(formatted, true);
    summary_["warnings"].push_back(formatted);
}

analysis::Observer Run::make_observer() {
    return {[this](const analysis::Diagnostic& diagnostic) {
                diagnostic.is_warning ? log_warning(diagnostic.message) : log_note(diagnostic.message);
            },
            [this](std::string_view stage, double done) { front_end_.show_progress(stage, done); }};
}

void Run::begin_stage(std::string_view stage) { front_end_.show_progress(stage, missing); }

Destination Run::open_main_output() {
    begin_stage("writing");
    if (common_.output.path == "-") front_end_.release_standard_output();
    if (!main_output_) main_output_ = open_output(common_.output);
    return *main_output_;
}

Destination Run::open_output(const OutputTarget& target) {
    if (target.receiver != nullptr) return {.receiver = target.receiver};
    if (!std::ranges::contains(checked_outputs_, target.path))
        throw std::logic_error("no output option names " + target.path);
    return {.file = &outputs_.emplace_back(target.path)};
}

void Run::commit_outputs() {
    if (has_summary_output()) open_output(common_.summary).write(format_json(summary_, 2) + '\n');
    for (Output& output : outputs_) output.close();
    for (Output& output : outputs_) output.commit();
}

}  // namespace gclust::commands
