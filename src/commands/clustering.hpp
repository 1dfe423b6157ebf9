#pragma once

#include <functional>

#include "commands/correlation_input.hpp"
#include "commands/report_output.hpp"
#include "gclust/analysis/clustering.hpp"

namespace gclust::commands {

/// The files that mmc, curvature and modules all take.
struct ClusteringFiles {
    TableFile table;
    OutputTarget report;
    AnnotationInput annotation;
    std::vector<std::string> regress;  // columns of its sample sheet
};

void add_clustering_options(Command& command, ClusteringFiles& files, analysis::ClusteringRequest& request,
                            std::string_view values_by_default);

/// The side files to read, with the columns of --regress among the covariates.
AnnotationInput make_annotation_input(const ClusteringFiles& files);

struct ClusteringInput {
    TableView table;
    Annotations annotations = {};
};

/// Reads the files, and completes the request from them and from the options that all commands share.
/// `table` is the expression table, if it has already been read.
ClusteringInput load_clustering_input(Run& run, const ClusteringFiles& files, analysis::ClusteringRequest& request,
                                      std::optional<TableView> table = {});

/// The method-specific parts of the output.
struct MethodOutput {
    /// Adds to a module's entry in the summary.
    std::function<void(Index module, Json& entry)> describe;
    std::function<void(ReportContents& contents)> add_to_report = {};
};

/// Gives the result the run's symbols, and writes the module table, the summary's list of modules and the report.
void write_clustering(Run& run, const ClusteringFiles& files, const analysis::ClusteringRequest& request,
                      analysis::Clustering& result, const Annotations& annotations, const MethodOutput& method);

/// The keys that every list of modules in a summary starts with. The hub is the first of `members`.
Json summarise_module(const ModuleTable& modules, Index module, std::span<const Index> members);

/// Writes the module table as the main output, in the order of `members`, which is by module number.
void write_found_modules(Run& run, const analysis::ModuleData& data, const std::vector<std::vector<Index>>& members);

}  // namespace gclust::commands
