#include "gclust/analysis/prepare.hpp"

#include <algorithm>

#include "analysis/cell_profiles.hpp"
#include "commands/annotation_input.hpp"
#include "commands/cell_filter_options.hpp"
#include "commands/commands.hpp"
#include "commands/correlation_input.hpp"
#include "commands/input.hpp"
#include "gclust/analysis/pseudobulk.hpp"
#include "io/composed.hpp"
#include "io/registry/file_formats.hpp"
#include "io/write_cells.hpp"
#include "io/write_table.hpp"

namespace gclust::commands {
namespace {

struct PrepareArguments {
    Inputs inputs = {Input{"-"}};
    ReadOptions read;
    SamplesInput samples;
    std::vector<std::string> where;
    analysis::PrepareRequest request;
    analysis::PseudobulkRequest pseudobulk;
    OutputTarget sheet_output;
    bool writes_profiles = false;
    analysis::InputRequest profile_input;
};

/// Parses --where, and works out which columns of the sheet are needed.
void complete_request(PrepareArguments& arguments) {
    SheetOptions& sheet = arguments.samples.sheet;
    sheet.traits = sheet.covariates;
    if (const std::string& column = arguments.request.average; !column.empty()) {
        sheet.traits.push_back(column);
        sheet.categorical.push_back(column);
    }
    for (const std::string& column : arguments.pseudobulk.columns) {
        sheet.traits.push_back(column);
        sheet.categorical.push_back(column);
    }
    for (const std::string& condition : arguments.where) {
        const std::size_t sign = condition.find('=');
        if (sign == std::string::npos) throw UsageError(fmt::format("‹where› needs COLUMN=VALUE, not '{}'", condition));
        arguments.request.choice.where.push_back(
            {condition.substr(0, sign), normalize_unicode(condition.substr(sign + 1))});
        sheet.traits.push_back(condition.substr(0, sign));
    }
}

/// The columns that the options name, and with `wants_all` every other one among the traits.
SampleSheet load_sheet(Run& run, const PrepareArguments& arguments, const TableView& table, bool wants_all) {
    const SheetOptions& named = arguments.samples.sheet;
    if (!wants_all && is_sheet_requested(arguments.samples) && named.traits.empty())
        throw UsageError("‹samples› needs ‹regress›, ‹where›, ‹average› or ‹pseudobulk›");
    if (!is_sheet_requested(arguments.samples) && !(wants_all && has_sheet(run, arguments.samples))) return {};
    SamplesInput input = arguments.samples;
    input.sheet.with_all_traits = wants_all;
    return load_samples(run, input, table.samples, arguments.read);
}

/// Several files are either samples' cells, or one sample each.
OpenedTable load_input_table(Run& run, const PrepareArguments& arguments) {
    if (arguments.inputs.size() == 1) return load_located_expression(run, arguments.inputs[0], arguments.read);
    if (std::ranges::all_of(arguments.inputs, is_matrix_file, &Input::path)) {
        std::vector<OpenedTable> tables = load_tables(run, arguments.inputs, arguments.read);
        if (tables.size() > 1) throw DataError("the files are not all of single cells, so they cannot be joined");
        return std::move(tables.front());
    }
    return load_sample_files(run, arguments.inputs, arguments.read);
}

bool has_value_transform(const PrepareArguments& arguments) {
    const analysis::PrepareRequest& request = arguments.request;
    return request.collapse != Collapse::none || analysis::is_explicit_kind(request.values) || request.log2 ||
           request.log_cpm || request.min_expression || request.centre != Centre::none || request.scale ||
           !request.average.empty() || request.impute || request.resample ||
           !arguments.samples.sheet.covariates.empty();
}

void write_chosen_cells(Run& run, const PrepareArguments& arguments, const OpenedTable& loaded) {
    const SampleSheet sheet = load_sheet(run, arguments, loaded.table, true);
    const std::vector<Index> chosen = choose_samples(loaded.table.samples, sheet, arguments.request.choice);
    SampleDetails details{.embeddings = loaded.details.embeddings};
    for (const Trait& column : sheet.traits) details.columns.push_back({column.name, [&] { return column; }});
    const TableView table = select_samples(loaded.table, chosen);
    if (const Destination output = run.open_main_output(); output.file != nullptr) {
        write_anndata(output, table, select_samples(details, chosen), loaded.symbols, run.make_observer().on_progress);
    } else {
        write_table(output, table);
    }
    run.get_summary()["kept_genes"] = table.genes.size();
    run.get_summary()["kept_cells"] = chosen.size();
    run.log_note(
        fmt::format("wrote {} and {}", format_count(table.genes.size(), "gene"), format_count(chosen.size(), "cell")));
}

analysis::PrepareResult sum_and_prepare(Run& run, PrepareArguments& arguments, const TableView& cells,
                                        const std::string& path) {
    const SampleSheet sheet = load_sheet(run, arguments, cells, !arguments.sheet_output.empty());
    arguments.pseudobulk.where = std::exchange(arguments.request.choice.where, {});
    const analysis::PseudobulkResult sums = add_path_to_errors(
        path, [&] { return analysis::pseudobulk(cells, sheet, arguments.pseudobulk, run.make_observer()); });
    analysis::PrepareResult result = analysis::prepare(sums.table, sums.sheet, arguments.request, run.make_observer());
    if (!arguments.sheet_output.empty())
        write_columns(run.open_output(arguments.sheet_output), make_sheet_columns(sums, result.table.samples));
    return result;
}

analysis::PrepareResult prepare_samples(Run& run, const PrepareArguments& arguments, OpenedTable& loaded,
                                        const std::string& path) {
    const SampleSheet sheet = load_sheet(run, arguments, loaded.table, false);
    try {
        // The names stay behind, to say where a bad value stands.
        Table table{loaded.table.genes, loaded.table.samples, to_matrix(std::exchange(loaded.table.values, {}))};
        return analysis::prepare(std::move(table), sheet, arguments.request, run.make_observer());
    } catch (const analysis::ValueError& error) {
        throw DataError(fmt::format("{}: {}: {}", get_input_name(path),
                                    loaded.format_location(error.gene, error.sample), error.cause));
    }
}

void write_cell_profiles(Run& run, const PrepareArguments& arguments, const TableView& table, const std::string& path) {
    const SampleSheet sheet = load_sheet(run, arguments, table, false);
    // A cell without a label forms a group of its own, as in `modules`.
    const std::vector<Index> chosen = choose_samples(table.samples, {sheet.traits, {}}, arguments.request.choice);
    std::vector<Trait> covariates = sheet.covariates;
    for (Trait& covariate : covariates) covariate.values = gather_elements(covariate.values, chosen);
    const TableView profiles = add_path_to_errors(path, [&] {
        return analysis::compute_cell_profiles(select_samples(table, chosen), arguments.profile_input, covariates,
                                               run.make_observer());
    });
    std::vector<Column> columns{{"gene", profiles.genes}};
    if (const auto symbols = look_up_symbols(run.get_gene_names(), profiles.genes); !symbols.empty())
        columns.push_back({"symbol", symbols});
    const Matrix values = to_matrix(profiles.values);
    for (std::size_t column = 0; column < profiles.samples.size(); ++column) {
        std::vector<double> entries(profiles.genes.size());
        for (std::size_t gene = 0; gene < entries.size(); ++gene) entries[gene] = values(gene, column);
        columns.push_back({profiles.samples[column], std::move(entries)});
    }
    write_columns(run.open_main_output(), columns);
    run.get_summary()["kept_cells"] = chosen.size();
    run.log_note(fmt::format("wrote the profiles of {} in {}", format_count(profiles.genes.size(), "gene"),
                             format_count(chosen.size(), "cell")));
}

void run_prepare(Run& run, PrepareArguments& arguments) {
    complete_request(arguments);
    arguments.request.seed = run.get_seed();
    check(arguments.request);
    const bool sums = !arguments.pseudobulk.columns.empty(),
               to_anndata = io::has_extension_of(run.get_output_path(), "h5ad");
    if (to_anndata && (sums || has_value_transform(arguments)))
        throw UsageError(
            "an .h5ad is written only for a choice of cells, with their values as they are; name a table, such as "
            "expression.tsv");
    const std::string path =
        arguments.inputs.size() > 1 ? format_count(arguments.inputs.size(), "file") : arguments.inputs.at(0).get_name();
    OpenedTable loaded = load_input_table(run, arguments);
    if (arguments.writes_profiles) return write_cell_profiles(run, arguments, loaded.table, path);
    const bool is_sparse = loaded.table.values.is_sparse();
    if (to_anndata && !is_sparse)
        throw DataError(
            get_input_name(path) +
            ": is no file of single cells, so it is not written as an .h5ad; name a table, such as expression.tsv");
    if (is_sparse && !sums) {
        if (to_anndata || (run.get_output_path().empty() && !has_value_transform(arguments)))
            return write_chosen_cells(run, arguments, loaded);
        throw DataError(get_input_name(path) +
                        ": holds single cells, which gclust modules takes as they are; ‹pseudobulk› sums them into "
                        "samples, and -o NAME.h5ad writes those that ‹where› chooses");
    }
    arguments.request.symbols = std::move(loaded.symbols);
    const analysis::PrepareResult result =
        sums ? sum_and_prepare(run, arguments, loaded.table, path) : prepare_samples(run, arguments, loaded, path);
    const Table& table = result.table;
    write_table(run.open_main_output(), table);
    add_to_summary(run, result.findings);
    if (arguments.request.tmm) run.get_summary()["tmm_factors"] = result.tmm_factors;
    run.get_summary()["kept_genes"] = table.genes.size();
    run.get_summary()["kept_samples"] = table.samples;
    run.log_note(fmt::format("wrote {} and {}", format_count(table.genes.size(), "gene"),
                             format_count(table.samples.size(), "sample")));
}

}  // namespace

Command make_prepare_command() {
    const auto options = std::make_shared<PrepareArguments>();
    analysis::PrepareRequest& request = options->request;
    Command command{
        "prepare", "Write any table as clean TSV, after logs, normalising or removing covariates",
        "gclust prepare counts.csv --log-cpm --tmm --min-expression 1 --samples samples.csv --regress batch"};
    command.add(DataKind::expression,
                {"expression", &options->inputs,
                 "The expression table, or several files of one sample each; - is standard input"});
    command.add({"--keep-samples", &request.choice.keep, "Keep only these samples", "NAME,..."});
    command.add({"--drop-samples", &request.choice.drop, "Leave these samples out", "NAME,..."});
    command.add({.names = "--where",
                 .target = &options->where,
                 .help = "Keep the samples with one of these values in each column named",
                 .value_name = "COLUMN=VALUE,..."});
    command.add_choice<Collapse>(
        "--collapse", request.collapse,
        {{"none", Collapse::none}, {"highest", Collapse::highest}, {"mean", Collapse::mean}, {"sum", Collapse::sum}},
        "Give each symbol or repeated id one row: its probe with the highest mean, their mean, or their sum");
    add_values_option(command, request.values, transforms_nothing, false);
    command.add({"--log2", &request.log2, "Take log2 of each value"});
    command.add({.names = "--log-cpm",
                 .target = &request.log_cpm,
                 .help = "Turn read counts into log2(counts per million + 1)",
                 .excludes = {"--log2"}});
    command.add({.names = "--tmm",
                 .target = &request.tmm,
                 .help = "Correct the library sizes for composition, by edgeR's TMM",
                 .needs = {"--log-cpm"}});
    command.add({.names = "--pseudocount",
                 .target = &request.pseudocount,
                 .help = "Add this before the logarithm; 0 for --log2 and 1 for --log-cpm if not given",
                 .range = ranges::pseudocount});
    command.add({"--min-expression", &request.min_expression,
                 "Keep the genes that reach this before the logarithm; in counts per million with --log-cpm"});
    command.add({.names = "--min-samples",
                 .target = &request.min_samples,
                 .help = "In this many samples; a quarter of them if not given",
                 .range = ranges::min_samples,
                 .needs = {"--min-expression"}});
    command.add_choice<Centre>("--center-samples", request.centre,
                               {{"none", Centre::none}, {"mean", Centre::mean}, {"median", Centre::median}},
                               "Subtract each sample's mean or median");
    command.add({"--scale-samples", &request.scale, "Divide each sample by its standard deviation"});
    add_samples_options(command, options->samples);
    command.add({.names = "--regress",
                 .target = &options->samples.sheet.covariates,
                 .help = "Keep each gene's residuals after these columns of the sheet",
                 .value_name = "COLUMN,..."});
    command.add({.names = "--drop-incomplete",
                 .target = &request.choice.drop_incomplete,
                 .help = "Leave out the samples for which one of those columns is unknown",
                 .needs = {"--regress"}});
    command.add({.names = "--average",
                 .target = &request.average,
                 .help = "Average the replicates that share a value in this column of the sheet",
                 .value_name = "COLUMN"});
    command.add_choice<bool>("--impute", request.impute, {{"none", false}, {"mean", true}},
                             "Fill each gap with its gene's mean");
    command.add({"--resample", &request.resample, "Keep a random 80% of the samples, drawn by --seed"});
    command.add({"--pseudobulk", &options->pseudobulk.columns,
                 "First sum the cells that share their labels in these columns, such as donor,type", "COLUMN,..."});
    command.add({.names = "--min-cells",
                 .target = &options->pseudobulk.min_cells,
                 .help = fmt::format("Leave out the sums of fewer cells; {} if not given", analysis::default_min_cells),
                 .range = ranges::min_cells,
                 .needs = {"--pseudobulk"}});
    command.add(
        DataKind::table,
        {.names = "--write-samples",
         .target = &options->sheet_output,
         .help = "Write the sums' sample sheet: their numbers of cells, and the columns that are constant in each",
         .needs = {"--pseudobulk"},
         .excludes = {"--average"}});
    command.add({.names = "--profiles",
                 .target = &options->writes_profiles,
                 .help = "Write the genes' profiles in these cells; gclust modules finds the programs that recur in "
                         "several such tables",
                 .excludes = {"--pseudobulk", "--collapse", "--values", "--log2", "--log-cpm", "--min-expression",
                              "--center-samples", "--scale-samples", "--drop-incomplete", "--average", "--impute",
                              "--resample"},
                 .group = "Single cells"});
    const std::size_t first_filter = command.options.size();
    add_cell_filter_options(command, options->profile_input.cell_filters);
    for (Option& option : std::span(command.options).subspan(first_filter)) option.needs = {"--profiles"};
    add_read_options(command, options->read);
    command.is_rewrite = [options] { return options->pseudobulk.columns.empty() && !options->writes_profiles; };
    command.get_output_formats = [] { return io::FormatKeys{"tsv", "h5ad"}; };
    command.run = [options](Run& run) { run_prepare(run, *options); };
    return command;
}

}  // namespace gclust::commands
