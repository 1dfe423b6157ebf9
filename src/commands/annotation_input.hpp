#pragma once

#include <string>
#include <vector>

#include "commands/run.hpp"
#include "gclust/annotate/match_sets.hpp"
#include "gclust/annotate/sample_sheet.hpp"
#include "io/input_name.hpp"
#include "io/module_table.hpp"

namespace gclust::commands {

struct SetsInput {
    Input source;
    std::string set_column;
    Input background;
    std::size_t min_size = 1;
    std::optional<std::size_t> max_size;
};

/// Adds --sets, --set-column, --background, --min-set-size and --max-set-size.
void add_sets_options(Command& command, SetsInput& input, bool required = false);

/// Reads the gene sets, matches them to `genes`, and reports the match count in a note and the summary.
MatchedSets load_sets(Run& run, const SetsInput& input, const std::vector<std::string>& genes, const ReadOptions& read);

struct SamplesInput {
    Input source;
    SheetOptions sheet;
};

/// Whether a sheet or any column is named.
bool is_sheet_requested(const SamplesInput& input);
/// Whether there is a sheet: that of --samples, or else the one embedded in the table that was read.
bool has_sheet(Run& run, const SamplesInput& input);

/// Adds --samples, --categorical and --numeric.
void add_samples_options(Command& command, SamplesInput& input);

/// Adds --adjust, for a command that also has --samples.
void add_adjust_option(Command& command, SamplesInput& input);
/// `--reference` and `--survival`, for a command that tests traits. The sheet then has derived traits too.
void add_design_options(Command& command, SamplesInput& input);

/// Adds --unit likewise.
void add_unit_option(Command& command, SamplesInput& input);

/// Reads the sample sheet, joins it to `samples`, and names those that are on one side only. Without --samples it is
/// the table's own, and a UsageError if there is none. That is the run's first table, unless `own` says otherwise.
SampleSheet load_samples(Run& run, const SamplesInput& input, const std::vector<std::string>& samples,
                         const ReadOptions& read, const TableSamples* own = nullptr);

/// The main input of a command that takes a module table.
struct ModulesInput {
    Input source = {"-"};
    Input expression;
    Inputs others;  // the tables of further cohorts
    ReadOptions read;

    Inputs get_tables() const {
        Inputs tables = others;
        tables.insert(tables.begin(), expression);
        return tables;
    }
};

/// Adds the file argument and the reading options.
void add_modules_input(Command& command, ModulesInput& input);
void add_expression_option(Command& command, ModulesInput& input, bool required = true);

/// Reads the module table, and warns if it has no modules.
ModuleTable load_modules_input(Run& run, const ModulesInput& input);

}  // namespace gclust::commands
