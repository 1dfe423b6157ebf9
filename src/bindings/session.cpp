#include "bindings/session.hpp"

#include "analysis/cell_profiles.hpp"
#include "commands/write_eigengenes.hpp"
#include "gclust/analysis/eigengenes.hpp"

namespace gclust::bindings {

commands::Receiver& Session::add_output(const std::string& argument_name) {
    outputs_.emplace_back().name = argument_name;
    return outputs_.back();
}

ResultValue::Members Session::take_outputs() {
    ResultValue::Members outputs;
    for (MemoryOutput& output : outputs_) {
        if (!output.members.empty()) outputs.push_back({output.name, std::move(output.members)});
    }
    return outputs;
}

std::string Session::format_option(const commands::Option& option, bool is_own) const {
    return is_own ? '`' + option.get_argument_name() + '`' : "(option " + option.get_key() + ')';
}

void Session::observe_modules(const analysis::ModuleData& found) {
    // After a consensus of single cells, the columns are components and not cells.
    if (!found.correlations.expression || analysis::has_component_columns(*found.correlations.expression)) return;
    const analysis::Observer observer{
        .on_progress = [&](std::string_view stage, double done) { show_progress(stage, done); }};
    commands::write_eigengenes({.receiver = &add_output("eigengenes")}, found,
                               analysis::eigengenes(found, observer).eigengenes);
}

}  // namespace gclust::bindings
