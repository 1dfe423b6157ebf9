#pragma once

#include "bindings/session.hpp"
#include "commands/command.hpp"

namespace gclust::bindings {

/// Sets the command's options from a record of arguments. An argument that equals its default counts as not given.
/// Returns the given arguments, formatted as in a call.
std::string set_options(const commands::Command& command, const Value& arguments, Session& session);

}  // namespace gclust::bindings
