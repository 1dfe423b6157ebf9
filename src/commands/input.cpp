#include "commands/input.hpp"

#include <algorithm>

#include "commands/input_reader.hpp"
#include "core/ids.hpp"
#include "gclust/core/match_names.hpp"
#include "io/file_identity.hpp"
#include "io/join_sample_files.hpp"
#include "io/read_gene_names.hpp"
#include "io/read_similarity.hpp"
#include "prepare/survey.hpp"

namespace gclust::commands {
namespace {

/// Sets the run's symbols, if it has none: from --gene-names, or else the table's `own`.
void load_gene_names(Run& run, const std::vector<std::string>& genes, GeneNames own, const ReadOptions& options) {
    const Input& input = run.get_gene_names_input();
    if (!run.get_gene_names().empty()) return;
    run.get_gene_names() = input.empty() ? std::move(own) : input.get_reader()->read_symbols(genes, options);
    if (input.empty()) return;
    const std::size_t named = genes.size() - std::ranges::count(look_up_symbols(run.get_gene_names(), genes), "");
    const std::string message =
        fmt::format("found the symbols of {} of {} in {}", named, format_count(genes.size(), "gene"), input.get_name());
    2 * named < genes.size() ? run.log_warning(message) : run.log_note(message);
    run.get_summary()["named_genes"] = named;
}

/// Reports an expression table from `source` in a note and the summary, and gives it the run's symbols.
OpenedTable register_table(Run& run, OpenedTable loaded, const std::string& source, const ReadOptions& options) {
    const TableView& table = loaded.table;
    const MissingValues missing_values = table.values.is_sparse() ? MissingValues() : find_missing_values(table);
    run.log_note(
        fmt::format("read {} and {} from {}{}", format_count(table.genes.size(), "gene"),
                    format_count(table.samples.size(), loaded.is_cells ? "cell" : "sample"), get_input_name(source),
                    missing_values.entry_count == 0
                        ? ""
                        : fmt::format(", with {}", format_count(missing_values.entry_count, "missing value"))));
    relay_diagnostics(run, source, loaded.notes, loaded.warnings);
    if (!missing_values.empty_samples.empty()) {
        run.log_warning(fmt::format("no values in {}: {}", format_count(missing_values.empty_samples.size(), "sample"),
                                    format_name_list(missing_values.empty_samples)));
    }
    run.get_summary()["genes"] = table.genes.size();
    run.get_summary()["samples"] = table.samples.size();
    run.get_summary()["missing"] = missing_values.entry_count;
    run.get_summary()["set_aside_rows"] = loaded.set_aside_rows;
    run.get_summary()["set_aside_columns"] = loaded.set_aside_columns;
    load_gene_names(run, table.genes, loaded.symbols.empty() ? GeneNames() : GeneNames{table.genes, loaded.symbols},
                    options);
    loaded.symbols = look_up_symbols(run.get_gene_names(), table.genes);
    if (TableSamples& first = run.get_table_samples(); first.path.empty()) {
        first = {source, {}, loaded.is_cells, loaded.details};
        if (!first.details.columns.empty() || !first.details.embeddings.empty()) first.names = table.samples;
    }
    return loaded;
}

void require_input(bool is_given, std::string_view key) {
    if (!is_given) throw UsageError(fmt::format("missing required input; give ‹{}›", key));
}

}  // namespace

void relay_diagnostics(Run& run, const std::string& path, const std::vector<std::string>& notes,
                       const std::vector<std::string>& warnings) {
    for (const std::string& note : notes) run.log_note(fmt::format("{}: {}", get_input_name(path), note));
    for (const std::string& warning : warnings) run.log_warning(fmt::format("{}: {}", get_input_name(path), warning));
}

void add_encoding_option(Command& command, ReadOptions& options) {
    command.add({"--encoding", &options.encoding, "The files' encoding if not UTF-8, such as windows-1252", "NAME"});
}

void add_read_options(Command& command, ReadOptions& options) {
    const std::size_t first = command.options.size();
    command.add({"--transpose", &options.transpose, "The expression table has samples in rows"});
    command.add({.names = "--genes-in-rows",
                 .target = &options.genes_in_rows,
                 .help = "Its rows are genes, even if they look like samples",
                 .excludes = {"--transpose"}});
    add_encoding_option(command, options);
    command.add({"--missing", &options.missing, "Further spellings of a missing value, such as '<LOD'", "TEXT,..."});
    command.add_choice<char>("--decimal", options.decimal, {{"auto", 0}, {"point", '.'}, {"comma", ','}},
                             "The decimal mark; the other one then marks thousands");
    command.add(
        {"--sheet", &options.sheet, "The workbook's sheet with the expression table, if not the first", "NAME"});
    command.add({"--layer", &options.layer,
                 "The matrix of an .h5ad to read: X, raw or a layer; by default the one with raw counts", "NAME"});
    command.add({"--header-line", &options.header_line, "The line with the sample names; 0 looks for it"});
    command.add({.names = "--no-header",
                 .target = &options.no_header,
                 .help = "The expression table has no line of sample names",
                 .excludes = {"--header-line"}});
    command.add({"--id-column", &options.id_column, "The column with the gene ids, by name or number", "COLUMN"});
    command.add(
        {"--skip-columns", &options.skip_columns, "Columns that are not samples, by name or number", "COLUMN,..."});
    command.add({"--sample-columns", &options.sample_columns,
                 "The columns that are samples, by name or by a pattern such as 'LFQ*'", "PATTERN,..."});
    command.add({"--long", &options.long_columns,
                 "The table has a row for each value: its gene, sample and value columns", "GENE,SAMPLE,VALUE"});
    // Only the run reads this file, once for all of the command's tables.
    const auto gene_names = std::make_shared<Input>();
    command.add(DataKind::gene_names, {.names = "--gene-names",
                                       .target = gene_names.get(),
                                       .help = "A table of ids and their symbols, for gene sets and labels",
                                       .on_parse = [gene_names] {}});
    for (Option& option : std::span(command.options).subspan(first)) option.group = "Reading";
}

void require_distinct_inputs(const Inputs& inputs) {
    std::vector<std::string> files;
    std::vector<std::optional<FileIdentity>> identities;
    for (const Input& input : inputs) {
        if (input.object) continue;
        files.push_back(list_table_files(input.path).front());
        identities.push_back(identify_input(files.back()));
        if (std::ranges::count(files, files.back()) > 1 ||
            (identities.back() && std::ranges::count(identities, identities.back()) > 1)) {
            throw UsageError(
                fmt::format("{} is given twice; each table must have samples of its own", input.get_name()));
        }
    }
}

std::vector<OpenedTable> load_tables(Run& run, const Inputs& inputs, const ReadOptions& options) {
    require_input(!inputs.empty() && !inputs.front().empty(), "expression");
    if (inputs.size() > 1) require_distinct_inputs(inputs);
    run.begin_stage("reading");
    std::vector<OpenedTable> tables = open_input_tables(inputs, options);
    for (std::size_t i = 0; i < tables.size(); ++i) {
        const std::string source =
            tables.size() == inputs.size() ? inputs[i].get_name() : format_count(inputs.size(), "file");
        tables[i] = register_table(run, std::move(tables[i]), source, options);
    }
    // One cohort's embedded sheet does not cover the other cohorts' samples.
    if (tables.size() > 1) run.get_table_samples() = {"the set of tables", {}};
    return tables;
}

OpenedTable load_located_expression(Run& run, const Input& input, const ReadOptions& options) {
    return std::move(load_tables(run, {input}, options).front());
}

SampleDetails get_sample_details(Run& run, const std::vector<std::string>& samples) {
    const TableSamples& own = run.get_table_samples();
    if (own.names.empty() || own.names == samples) return own.details;
    return select_samples(own.details, match_names(samples, own.names, NameKind::sample).positions);
}

OpenedTable load_sample_files(Run& run, const Inputs& inputs, const ReadOptions& options) {
    std::vector<std::string> paths(inputs.size());
    std::ranges::transform(inputs, paths.begin(), &Input::path);
    LoadedTable joined = join_sample_files(paths, options);
    TableView view = joined.table;
    return register_table(run, {replace_table(std::move(joined), std::move(view))}, format_count(inputs.size(), "file"),
                          options);
}

TableView load_expression(Run& run, const Input& input, const ReadOptions& options) {
    return load_located_expression(run, input, options).table;
}

Table load_similarity(Run& run, const Input& input, const ReadOptions& options) {
    require_input(!input.empty(), "expression");
    LoadedTable loaded = input.get_reader()->read_matrix(options);
    run.log_note(fmt::format("read the similarities of {} from {}", format_count(loaded.table.genes.size(), "gene"),
                             input.get_name()));
    relay_diagnostics(run, input.get_name(), loaded.notes, loaded.warnings);
    run.get_summary()["genes"] = loaded.table.genes.size();
    load_gene_names(run, loaded.table.genes, {}, options);
    return std::move(loaded.table);
}

ModuleTable load_modules(Run& run, const Input& input, const ReadOptions& options) {
    require_input(!input.empty(), "modules");
    LoadedModules modules = input.get_reader()->read_modules(options);
    run.log_note(fmt::format("read {} and {} from {}", format_count(modules.genes.size(), "gene"),
                             format_count(modules.partition.module_count(), "module"), input.get_name()));
    relay_diagnostics(run, input.get_name(), modules.notes, modules.warnings);
    relay_diagnostics(run, input.get_name(), {}, find_date_like_ids(modules.genes));
    load_gene_names(run, modules.genes, get_embedded_gene_names(modules), options);
    return modules;
}

}  // namespace gclust::commands
