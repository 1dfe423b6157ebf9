#pragma once

#include <string>

#include "commands/run.hpp"
#include "gclust/analysis/weigh_modules.hpp"
#include "gclust/io/read_table.hpp"
#include "io/input_name.hpp"

namespace gclust::commands {

/// The file that holds a command's table.
struct TableFile {
    Input source = {"-"};
    ReadOptions read;
};

// What --values auto does.
inline constexpr std::string_view transforms_both = "recognises each";
inline constexpr std::string_view transforms_counts = "does so for counts, and where the samples differ in loading";
inline constexpr std::string_view transforms_nothing = "changes nothing here";

void add_values_option(Command& command, Values& values, std::string_view by_default, bool takes_cells = true);
/// Adds --method and --values to a command that describes modules.
void add_description_options(Command& command, analysis::InputRequest& request);
void add_signed_option(Command& command, bool& is_signed);
void add_similarity_option(Command& command, bool& is_similarity);

/// Adds the file argument, --method, --values and the reading options. `by_default` says what --values auto does.
void add_correlation_input(Command& command, TableFile& file, analysis::InputRequest& request,
                           std::string_view by_default);

/// The expression table or, with --similarity, the square matrix.
TableView load_input(Run& run, const TableFile& file, bool is_similarity);

/// Adds an analysis's findings on its input to the summary.
void add_to_summary(Run& run, const analysis::InputFindings& findings);
void add_to_summary(Run& run, const analysis::ValueScale& scale);
void add_to_summary(Run& run, const analysis::ModuleSignificance& weighing);

}  // namespace gclust::commands
