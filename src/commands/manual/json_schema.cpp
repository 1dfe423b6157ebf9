#include "commands/manual/manual.hpp"
#include "commands/run.hpp"

namespace gclust::commands {
namespace {

Json describe_option(const Option& option, bool is_shared) {
    return {{"name", option.get_name()},
            {"argument", option.get_argument_name()},
            {"kind", get_kind_name(option.kind)},
            {"type", option.is_flag()      ? "flag"
                     : option.is_integer() ? "integer"
                     : option.is_number()  ? "number"
                                           : "text"},
            {"is_list", option.is_list()},
            {"is_shared", is_shared},
            {"required", option.required},
            {"default", get_option_value(option)},
            {"choices", option.choices},
            {"range", option.range ? Json{option.range->minimum, option.range->maximum} : Json()},
            {"needs", option.needs},
            {"excludes", option.excludes},
            {"negation", option.negation},
            {"help", option.help}};
}

}  // namespace

std::string format_json_schema(const Manual& manual) {
    Json schema;
    for (const ManualEntry& entry : manual.entries) {
        Json options = Json::array();
        for (const Option& option : entry.command.options) options.push_back(describe_option(option, false));
        for (const SharedOptions& group : entry.shared) {
            for (const Option& option : group.options) options.push_back(describe_option(option, true));
        }
        schema[entry.command.name] = {{"summary", entry.command.summary}, {"options", std::move(options)}};
    }
    return format_json(schema, 2) + '\n';
}

}  // namespace gclust::commands
