#include "gclust/analysis/correlate.hpp"

#include "commands/commands.hpp"
#include "commands/correlation_input.hpp"
#include "correlation/matrix_rows.hpp"
#include "io/write_table.hpp"

namespace gclust::commands {
namespace {

struct CorrelateArguments {
    TableFile file;
    analysis::InputRequest request;
};

void run_correlate(Run& run, const CorrelateArguments& arguments) {
    TableView table = load_input(run, arguments.file, false);
    const analysis::Correlations correlations = add_path_to_errors(arguments.file.source.get_name(), [&] {
        return analysis::correlate(std::move(table), arguments.request, run.make_observer()).correlations;
    });
    add_to_summary(run, correlations.findings);
    const std::span<const std::string> genes = correlations.expression->genes;
    write_header(run.open_main_output(), genes);
    stream_matrix(*correlations.source, [&](std::size_t first, std::span<const float> band) {
        write_rows(run.open_main_output(), genes.subspan(first, band.size() / genes.size()),
                   [&](std::size_t row) { return band.subspan(row * genes.size(), genes.size()); });
    });
}

}  // namespace

Command make_correlate_command() {
    const auto options = std::make_shared<CorrelateArguments>();
    Command command{"correlate", "Write the correlation of every pair of genes as a square matrix",
                    "gclust correlate expression.tsv --method spearman -o correlations.tsv"};
    add_correlation_input(command, options->file, options->request, transforms_nothing);
    command.unlisted = {"--seed", "--gene-names"};
    command.run = [options](Run& run) { run_correlate(run, *options); };
    return command;
}

}  // namespace gclust::commands
