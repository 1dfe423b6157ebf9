#pragma once

namespace gclust::cli {

/// Makes the signals that end the program delete its unfinished files first. Only a closed pipe is silent.
void install_signal_handlers();

}  // namespace gclust::cli
