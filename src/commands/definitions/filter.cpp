#include "gclust/analysis/filter.hpp"

#include "annotate/result_columns.hpp"
#include "commands/annotation_input.hpp"
#include "commands/commands.hpp"
#include "commands/correlation_input.hpp"
#include "commands/input.hpp"
#include "commands/input_reader.hpp"
#include "commands/plot_output.hpp"
#include "io/read_text.hpp"
#include "io/registry/file_formats.hpp"
#include "io/write_cells.hpp"
#include "io/write_table.hpp"
#include "plot/stage_figures.hpp"

namespace gclust::commands {
namespace {

struct FilterArguments {
    TableFile file;
    SamplesInput samples;
    std::string trait;
    Input keep;
    OutputTarget scores;
    PlotOutput plot;
    analysis::FilterRequest request;
};

void load_side_files(Run& run, FilterArguments& arguments, const TableView& table) {
    analysis::FilterRequest& request = arguments.request;
    if (!arguments.keep.empty()) {
        request.keep = arguments.keep.get_reader()->read_genes(arguments.file.read);
        request.symbols = look_up_symbols(run.get_gene_names(), table.genes);
    }
    if (arguments.trait.empty()) return;
    arguments.samples.sheet.traits = {arguments.trait};
    const SampleSheet sheet = load_samples(run, arguments.samples, table.samples, arguments.file.read);
    request.trait = sheet.traits.front();
    request.covariates = sheet.covariates;
}

void write_scores(Destination output, const std::vector<std::string>& genes, const analysis::FilterResult& result) {
    std::vector<Column> columns{
        {"gene", genes},
        {"score", result.scores},
        {"kept", scatter_elements<Index>(std::vector<Index>(result.kept.size(), 1), result.kept, genes.size(), 0)}};
    if (!result.associations.empty())
        std::ranges::move(make_association_columns(result.associations, result.log_q), std::back_inserter(columns));
    write_columns(output, columns);
}

void run_filter(Run& run, FilterArguments& arguments) {
    analysis::FilterRequest& request = arguments.request;
    request.with_null = !arguments.plot.empty();
    request.seed = run.get_seed();
    const TableView table = load_input(run, arguments.file, request.input.is_similarity);
    load_side_files(run, arguments, table);
    const analysis::FilterResult result = add_path_to_errors(
        arguments.file.source.get_name(), [&] { return analysis::filter(table, request, run.make_observer()); });

    if (!arguments.scores.empty()) write_scores(run.open_output(arguments.scores), table.genes, result);
    if (!arguments.plot.empty()) {
        write_plot(run, arguments.plot,
                   plot_filter_scores(
                       {run.get_summary()["options"]["criterion"], result.scores, result.null_scores, result.cut},
                       arguments.plot.style));
    }
    add_to_summary(run, result.findings);
    run.get_summary()["kept"] = result.kept.size();
    run.get_summary()["threshold"] = result.cut;
    if (!io::has_extension_of(run.get_output_path(), "h5ad")) return write_table(run.open_main_output(), result.table);
    if (!result.table.values.is_sparse())
        throw DataError("an .h5ad is written only for single cells; name a table, such as kept.tsv");
    write_anndata(run.open_main_output(), result.table, get_sample_details(run, table.samples),
                  look_up_symbols(run.get_gene_names(), result.table.genes), run.make_observer().on_progress);
}

void add_trait_options(Command& command, FilterArguments& arguments) {
    const std::size_t first = command.options.size();
    add_samples_options(command, arguments.samples);
    command.add({.names = "--trait",
                 .target = &arguments.trait,
                 .help = "Score genes by their association with this column of the sheet, as -log10 p",
                 .value_name = "COLUMN",
                 .excludes = {"--criterion", "--split", "--method", "--similarity", "--plot"}});
    add_adjust_option(command, arguments.samples);
    for (Option& option : std::span(command.options).subspan(first)) {
        if (option.names != "--trait") option.needs = {"--trait"};
    }
    command.add({.names = "--fdr",
                 .target = &arguments.request.fdr,
                 .help = "Keep the genes whose q is at most this",
                 .range = ranges::fdr,
                 .needs = {"--trait"},
                 .excludes = {"--top", "--threshold"}});
    for (Option& option : std::span(command.options).subspan(first)) option.group = "Choosing by a trait";
}

}  // namespace

Command make_filter_command() {
    const auto options = std::make_shared<FilterArguments>();
    analysis::FilterRequest& request = options->request;
    Command command{"filter", "Keep the genes that are likely to belong to modules",
                    "gclust filter expression.tsv --scores scores.tsv | gclust mmc"};
    add_correlation_input(command, options->file, request.input, transforms_counts);
    add_similarity_option(command, request.input.is_similarity);
    command.add_choice<Criterion>(
        "--criterion", request.criterion,
        {{"sumcov", Criterion::sumcov},
         {"sumcor", Criterion::sumcor},
         {"var", Criterion::var},
         {"varcov", Criterion::varcov},
         {"varcor", Criterion::varcor}},
        "A gene's score: the sum or the variance of its absolute covariances or correlations, or its own variance");
    command.add_choice<Split>("--split", request.split, {{"kmeans", Split::kmeans}, {"pam", Split::pam}},
                              "How the scores are split in two; pam is better where a few are extreme");
    command.add({.names = "--top",
                 .target = &request.top,
                 .help = "Keep this many genes",
                 .range = ranges::top,
                 .excludes = {"--split", "--threshold"}});
    command.add({.names = "--threshold",
                 .target = &request.threshold,
                 .help = "Keep the genes that score at least this",
                 .excludes = {"--split"}});
    command.add(DataKind::gene_list, {"--keep", &options->keep, "Also keep the genes listed here, one a line"});
    command.add(DataKind::table, {"--scores", &options->scores, "Write every gene's score, and 1 or 0 for kept"});
    add_plot_option(command, options->plot, "the scores against those of random tables, with the cut");
    add_trait_options(command, *options);
    command.is_rewrite = [] { return true; };
    command.get_output_formats = [] { return io::FormatKeys{"tsv", "h5ad"}; };
    command.run = [options](Run& run) { run_filter(run, *options); };
    return command;
}

}  // namespace gclust::commands
