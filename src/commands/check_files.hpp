#pragma once

#include <string>
#include <vector>

#include "commands/command.hpp"

namespace gclust::commands {

/// Refuses, before any work is done, an output that cannot be written, or that is an input or another output under any
/// name. Returns the outputs' paths.
std::vector<std::string> check_files(const Command& command);

}  // namespace gclust::commands
