#pragma once

#include <optional>

#include "commands/annotation_input.hpp"
#include "commands/positions_input.hpp"
#include "gclust/analysis/module_data.hpp"
#include "report/make_report.hpp"

namespace gclust::commands {

/// The gene sets and the sample sheet against which a report tests modules.
struct AnnotationInput {
    SetsInput sets;
    SamplesInput samples;
    PositionsInput positions = {};
    /// The options that choose the tests. Other readers of `samples`, such as that of `--regress`, must not see them.
    SamplesInput designs = {};
};

/// Adds --sets, --samples, --adjust and the options that go with them.
void add_annotation_options(Command& command, AnnotationInput& input);

struct Annotations {
    std::optional<MatchedSets> sets;
    std::optional<SampleSheet> sheet;
    std::string sets_name = {};
    std::optional<CellPositions> positions = {};  // set by the caller, which chooses the default
};

/// Reads the files that were given. Call it before the analysis, so that an invalid file fails early.
Annotations load_annotations(Run& run, const AnnotationInput& input, const TableView& table, const ReadOptions& read);

/// Completes `contents` with the annotations, the command and its warnings so far, and makes the report's page.
std::string make_report_page(Run& run, const analysis::ModuleData& data, const Annotations& annotations,
                             ReportContents contents, bool is_signed);

}  // namespace gclust::commands
