#include "commands/commands.hpp"
#include "commands/correlation_input.hpp"
#include "commands/module_data_input.hpp"
#include "commands/report_output.hpp"
#include "gclust/analysis/weigh_modules.hpp"
#include "io/registry/file_formats.hpp"

namespace gclust::commands {
namespace {

struct ReportArguments {
    ModulesInput input;
    analysis::InputRequest table;
    AnnotationInput annotation;
    bool is_signed = false;
};

void run_report(Run& run, const ReportArguments& arguments) {
    const analysis::JoinedModules data =
        load_module_data(run, arguments.input, arguments.table, {.restores_unassigned_genes = true});
    Annotations annotations =
        load_annotations(run, arguments.annotation, *data.correlations.expression, arguments.input.read);
    if (arguments.annotation.positions.is_requested()) {
        annotations.positions = load_positions(run, arguments.annotation.positions, arguments.annotation.samples,
                                               data.correlations.expression->samples, arguments.input.read);
    }
    const analysis::ModuleSignificance weighing = analysis::test_module_significance(data, run.make_observer());
    add_to_summary(run, weighing);
    const Partition& partition = data.modules.partition;
    const std::string page = make_report_page(
        run, data, annotations, {.verdicts = weighing.verdicts, .are_modules_imported = true}, arguments.is_signed);
    run.open_main_output().write(page);
    run.log_note(fmt::format("made a report on {}", format_count(partition.module_count(), "module")));
}

}  // namespace

Command make_report_command() {
    const auto options = std::make_shared<ReportArguments>();
    Command command{"report", "Make one HTML page about any module table, to explore offline or send on",
                    "gclust report modules.tsv --expression expression.tsv --sets go.gmt -o report.html"};
    add_expression_option(command, options->input);
    add_description_options(command, options->table);
    add_signed_option(command, options->is_signed);
    add_annotation_options(command, options->annotation);
    add_modules_input(command, options->input);
    command.unlisted = {"--seed"};
    command.get_output_formats = [] { return io::FormatKeys{"html"}; };
    command.run = [options](Run& run) { run_report(run, *options); };
    return command;
}

}  // namespace gclust::commands
