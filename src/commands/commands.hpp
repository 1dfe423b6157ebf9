#pragma once

#include <vector>

#include "commands/command.hpp"

namespace gclust::commands {

Command make_prepare_command();
Command make_filter_command();
Command make_correlate_command();
Command make_modules_command();
Command make_mmc_command();
Command make_curvature_command();
Command make_enrich_command();
Command make_traits_command();
Command make_eigengenes_command();
Command make_tree_command();
Command make_merge_command();
Command make_network_command();
Command make_extract_command();
Command make_plot_command();
Command make_report_command();
Command make_compare_command();
Command make_preserve_command();
Command make_simulate_command();
Command make_manual_command();

/// In the order of an analysis, which the help and the manual keep.
inline std::vector<Command> make_all_commands() {
    std::vector<Command> commands{
        make_prepare_command(),    make_filter_command(),    make_correlate_command(), make_modules_command(),
        make_mmc_command(),        make_curvature_command(), make_enrich_command(),    make_traits_command(),
        make_eigengenes_command(), make_tree_command(),      make_merge_command(),     make_network_command(),
        make_extract_command(),    make_plot_command(),      make_report_command(),    make_compare_command(),
        make_preserve_command(),   make_simulate_command(),  make_manual_command()};
    for (Command& command : commands) add_common_options(command);
    return commands;
}

}  // namespace gclust::commands
