#pragma once

#include "commands/annotation_input.hpp"
#include "gclust/cohorts/cohort.hpp"
#include "io/open_table.hpp"

namespace gclust::commands {

/// The columns of the sample sheet that define and adjust cohorts.
struct CohortColumns {
    std::string by = {};
    std::string unit = {};
    std::vector<std::string> regress = {};
};

/// Adds --in.
void add_in_option(Command& command, Inputs& inputs, std::string help);
/// Adds --by, for a command that also has --samples.
void add_by_option(Command& command, std::string& column, std::string help);

struct LoadedCohorts {
    std::vector<Cohort> tables;       // one for each file, under the file's name
    std::vector<Cohort> groups = {};  // of the one table, with --by
};

/// Reads the tables, and joins the sheet to each if any of its columns are named.
LoadedCohorts load_cohorts(Run& run, const Inputs& inputs, const ReadOptions& read, const SamplesInput& samples = {},
                           const CohortColumns& columns = {});

/// The same for tables that have been read: one for each input, or one for all.
LoadedCohorts make_cohorts(Run& run, std::vector<OpenedTable> tables, const Inputs& inputs, const ReadOptions& read,
                           const SamplesInput& samples = {}, const CohortColumns& columns = {});

}  // namespace gclust::commands
