#pragma once

#include <fmt/format.h>

#include <list>
#include <nlohmann/json.hpp>
#include <span>
#include <string>

#include "commands/command.hpp"
#include "commands/destination.hpp"
#include "commands/front_end.hpp"
#include "commands/strip_directories.hpp"
#include "core/message_format.hpp"
#include "gclust/analysis/observer.hpp"
#include "gclust/core/gene_names.hpp"
#include "io/output.hpp"
#include "io/sample_details.hpp"

namespace gclust::commands {

using Json = nlohmann::ordered_json;

/// The current value of the option's target. An input or an output is its path.
Json get_option_value(const Option& option);
/// `indent` is -1 for one line. Invalid UTF-8 is replaced.
std::string format_json(const Json& value, int indent = -1);

/// The sample metadata embedded in the run's first expression table.
struct TableSamples {
    std::string path;
    std::vector<std::string> names;  // empty if there are no details
    bool are_cells = false;
    SampleDetails details = {};
};

/// The context of a running command: its messages, its summary and its output files.
class Run {
public:
    Run(const Command& command, std::string command_line, FrontEnd& front_end);

    FrontEnd& get_front_end() { return front_end_; }
    std::uint64_t get_seed() const { return common_.seed; }
    /// The command as a shell would take it, without the options that cannot change the result.
    const std::string& get_command_line() const { return command_line_; }
    /// For a report, which must not disclose directories.
    std::string strip_input_directories(std::string text) const { return strip_directories(std::move(text), paths_); }

    /// Suppressed by `--quiet`.
    void log_note(std::string_view message);
    /// Not suppressed by `--quiet`, and also added to the summary.
    void log_warning(std::string_view message);
    /// Forwards an analysis's diagnostics and its progress.
    analysis::Observer make_observer();
    /// Reports a stage without a progress fraction.
    void begin_stage(std::string_view stage);

    /// Commands add their results as top-level keys.
    Json& get_summary() { return summary_; }
    bool has_summary_output() const { return !common_.summary.empty(); }
    /// The symbols from --gene-names, or else from the first table read that has its own. `look_up_symbols` looks them
    /// up.
    GeneNames& get_gene_names() { return gene_names_; }
    const Input& get_gene_names_input() const { return gene_names_input_; }
    TableSamples& get_table_samples() { return table_samples_; }
    /// The main result: `-o`, or standard output.
    Destination open_main_output();
    /// Empty if the main result is returned in memory.
    const std::string& get_output_path() const { return common_.output.path; }
    /// A further file. No file appears until the whole command has succeeded.
    Destination open_output(const OutputTarget& target);

    /// Writes the summary, and renames the temporary files to their paths.
    void commit_outputs();

private:
    const Command& command_;
    FrontEnd& front_end_;
    const CommonOptions& common_;
    std::string command_line_;
    std::vector<std::string> paths_;
    Json summary_;
    std::vector<std::string> checked_outputs_;
    Input gene_names_input_;
    GeneNames gene_names_;
    TableSamples table_samples_;
    std::list<Output> outputs_;
    std::optional<Destination> main_output_;
};

}  // namespace gclust::commands
