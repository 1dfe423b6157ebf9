#pragma once

#include "bindings/value.hpp"
#include "commands/command.hpp"

namespace gclust::bindings {

/// Converts the argument of an input option of `command`: `tables` (tables.hpp) or a frame (frames.hpp). The inputs
/// refer to `argument` and `command`, and read them only when the command does.
commands::Inputs make_memory_inputs(const commands::Command& command, const Value& argument);

/// Throws `UsageError` if the sample sheet is a file and the samples of the table in memory have no names to join on.
void check_sheet_file(const commands::Command& command, const Value& arguments);

}  // namespace gclust::bindings
