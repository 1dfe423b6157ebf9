#include "commands/report_output.hpp"

#include "commands/input.hpp"
#include "plot/module_colours.hpp"

namespace gclust::commands {

void add_annotation_options(Command& command, AnnotationInput& input) {
    const std::size_t first = command.options.size();
    add_sets_options(command, input.sets);
    add_samples_options(command, input.samples);
    command.add({"--trait", &input.designs.sheet.traits, "Test only these columns; A:B is the interaction of two",
                 "COLUMN,..."});
    add_design_options(command, input.designs);
    add_adjust_option(command, input.samples);
    add_unit_option(command, input.samples);
    for (Option& option : std::span(command.options).subspan(first)) option.group = "Gene sets and traits";
    add_positions_options(command, input.positions);
}

Annotations load_annotations(Run& run, const AnnotationInput& input, const TableView& table, const ReadOptions& read) {
    Annotations annotations;
    annotations.sets_name = input.sets.source.get_name();
    if (!input.sets.source.empty()) annotations.sets = load_sets(run, input.sets, table.genes, read);
    SamplesInput samples = input.samples;
    samples.sheet.with_designs = true;
    samples.sheet.traits = input.designs.sheet.traits;
    samples.sheet.references = input.designs.sheet.references;
    samples.sheet.survival = input.designs.sheet.survival;
    if (has_sheet(run, samples) || is_sheet_requested(samples))
        annotations.sheet = load_samples(run, samples, table.samples, read);
    return annotations;
}

std::string make_report_page(Run& run, const analysis::ModuleData& data, const Annotations& annotations,
                             ReportContents contents, bool is_signed) {
    run.begin_stage("making the report");
    contents.correlations = &data.correlations;
    contents.version = GCLUST_VERSION;
    contents.command_line = run.strip_input_directories(run.get_command_line());
    for (const Json& warning : run.get_summary()["warnings"])
        contents.warnings.push_back(run.strip_input_directories(warning));
    contents.sets_name = run.strip_input_directories(annotations.sets_name);
    contents.sets = annotations.sets ? &*annotations.sets : nullptr;
    contents.sheet = annotations.sheet ? &*annotations.sheet : nullptr;
    const SampleDetails details = data.correlations.describe_model().is_reduced
                                      ? get_sample_details(run, data.correlations.expression->samples)
                                      : SampleDetails();
    auto embedding = read_embedding(details);
    if (annotations.positions) {
        embedding = StoredEmbedding{annotations.positions->name, {}, {}};
        for (const auto& [x, y] : annotations.positions->points) {
            embedding->x.push_back(static_cast<float>(x));
            embedding->y.push_back(static_cast<float>(y));
        }
    }
    contents.embedding = embedding ? &*embedding : nullptr;
    return make_report(separate_module_colours(data.make_view(), is_signed), contents, {.is_signed = is_signed});
}

}  // namespace gclust::commands
