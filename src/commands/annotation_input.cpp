#include "commands/annotation_input.hpp"

#include <algorithm>

#include "commands/input.hpp"
#include "commands/input_reader.hpp"
#include "gclust/core/error.hpp"
#include "io/join_samples.hpp"
#include "io/read_gene_sets.hpp"
#include "io/read_text.hpp"

namespace gclust::commands {

void add_sets_options(Command& command, SetsInput& input, bool required) {
    command.add(DataKind::gene_sets, {.names = "--sets",
                                      .target = &input.source,
                                      .help = "Gene sets: GMT, GMX, GAF, JSON, or a table of genes and sets",
                                      .required = required});
    command.add({.names = "--set-column",
                 .target = &input.set_column,
                 .help = "The column with the sets, by name or number, if --sets is a table",
                 .value_name = "COLUMN",
                 .needs = {"--sets"}});
    command.add(DataKind::gene_list,
                {.names = "--background",
                 .target = &input.background,
                 .help = "The genes that could have been in a module; by default the table's genes that are in any set",
                 .needs = {"--sets"}});
    command.add({.names = "--min-set-size",
                 .target = &input.min_size,
                 .help = "Test only sets with at least this many genes of the background",
                 .needs = {"--sets"}});
    command.add({.names = "--max-set-size",
                 .target = &input.max_size,
                 .help = "Test only sets with at most this many",
                 .needs = {"--sets"}});
}

MatchedSets load_sets(Run& run, const SetsInput& input, const std::vector<std::string>& genes,
                      const ReadOptions& read) {
    MatchOptions options{.min_set_size = input.min_size, .names = run.get_gene_names()};
    options.max_set_size = input.max_size.value_or(options.max_set_size);
    if (options.min_set_size > options.max_set_size) throw UsageError("‹min-set-size› is above ‹max-set-size›");
    if (!input.background.empty()) options.background = input.background.get_reader()->read_genes(read);
    std::vector<std::string> known = look_up_symbols(options.names, genes);
    known.insert(known.end(), genes.begin(), genes.end());
    ReadOptions sets_options = read;
    sets_options.set_column = input.set_column;
    const GeneSets sets = input.source.get_reader()->read_sets(known, sets_options);
    MatchedSets matched = add_path_to_errors(input.source.get_name(), [&] { return match_sets(sets, genes, options); });

    const std::string message =
        fmt::format("read {} from {}, which matched {} of {}", format_count(sets.sets.size(), "gene set"),
                    input.source.get_name(), matched.matched_genes, format_count(genes.size(), "gene"));
    if (10 * matched.matched_genes < genes.size()) {
        run.log_warning(message + "; do both use the same kind of id? ‹gene-names› gives the symbols of a table's ids");
    } else {
        run.log_note(message);
    }
    relay_diagnostics(run, input.source.get_name(), sets.notes, sets.warnings);
    relay_diagnostics(run, input.source.get_name(), matched.notes, {});
    run.get_summary()["sets"] = matched.sets.size();
    run.get_summary()["matched"] = matched.matched_genes;
    run.get_summary()["background"] = matched.background_size;
    const std::size_t outside = std::count(matched.in_background.begin(), matched.in_background.end(), false);
    if (options.background && outside > 0)
        run.log_warning(fmt::format("left out {} that the background lacks", format_count(outside, "gene")));
    if (matched.sets.empty())
        run.log_warning("no set is left to test; check the limits on their size, and the background");
    return matched;
}

bool is_sheet_requested(const SamplesInput& input) {
    const SheetOptions& columns = input.sheet;
    return !(input.source.empty() && columns.traits.empty() && columns.covariates.empty() &&
             columns.categorical.empty() && columns.numeric.empty() && columns.unit.empty() &&
             columns.references.empty() && columns.survival.empty());
}

bool has_sheet(Run& run, const SamplesInput& input) {
    return !input.source.empty() || !run.get_table_samples().details.columns.empty();
}

void add_samples_options(Command& command, SamplesInput& input) {
    command.add(DataKind::sample_sheet,
                {.names = "--samples",
                 .target = &input.source,
                 .help = "The sample sheet: a row for each sample, joined by name; by default an .h5ad's obs"});
    command.add({.names = "--categorical",
                 .target = &input.sheet.categorical,
                 .help = "Columns of the sheet whose numbers are labels",
                 .value_name = "COLUMN,..."});
    command.add({.names = "--numeric",
                 .target = &input.sheet.numeric,
                 .help = "Columns of the sheet whose numbers are amounts",
                 .value_name = "COLUMN,..."});
}

void add_adjust_option(Command& command, SamplesInput& input) {
    command.add({.names = "--adjust",
                 .target = &input.sheet.covariates,
                 .help = "Covariates to adjust for, such as batch, or subject in a paired design",
                 .value_name = "COLUMN,..."});
}

void add_design_options(Command& command, SamplesInput& input) {
    input.sheet.with_designs = true;
    command.add({"--reference", &input.sheet.references,
                 "Test each level of a column against this one, such as treatment=control", "COLUMN=LEVEL,..."});
    command.add({"--survival", &input.sheet.survival,
                 "Test survival by Cox regression: the column of times, and that of events (1, or 0 if censored)",
                 "TIME,EVENT"});
}

void add_unit_option(Command& command, SamplesInput& input) {
    command.add({"--unit", &input.sheet.unit,
                 "Test traits on the means of this column's groups, such as the donors of cells or of replicates",
                 "COLUMN"});
}

SampleSheet load_samples(Run& run, const SamplesInput& input, const std::vector<std::string>& samples,
                         const ReadOptions& read, const TableSamples* own) {
    const std::vector<MetadataColumn> columns =
        own != nullptr ? own->details.columns : get_sample_details(run, samples).columns;
    const TableSamples& table = own != nullptr ? *own : run.get_table_samples();
    SheetOptions options = input.sheet;
    options.missing = read.missing;
    if (input.source.empty()) {
        if (columns.empty()) {
            throw UsageError(fmt::format("this needs ‹samples›, since {} has no sample sheet of its own",
                                         get_input_name(table.path)));
        }
        SampleSheet sheet = add_path_to_errors(table.path, [&] { return build_embedded_sheet(columns, options); });
        relay_diagnostics(run, table.path, sheet.notes, sheet.warnings);
        return sheet;
    }
    const auto reader = input.source.get_reader();
    for (const std::string& name : reader->list_factor_columns()) {
        if (!std::ranges::contains(options.numeric, name)) options.categorical.push_back(name);
    }
    const TextTable text = reader->read_sheet(read);
    SampleSheet sheet =
        add_path_to_errors(input.source.get_name(), [&] { return join_samples(text, samples, options, columns); });
    run.log_note(fmt::format("found {} of {} in {}", samples.size() - sheet.unlisted.size(),
                             format_count(samples.size(), table.are_cells ? "cell" : "sample"),
                             input.source.get_name()));
    relay_diagnostics(run, input.source.get_name(), text.notes, {});
    if (!sheet.unused.empty()) sheet.notes.push_back("not in the expression table: " + format_name_list(sheet.unused));
    if (!sheet.unlisted.empty()) sheet.warnings.push_back("no row for " + format_name_list(sheet.unlisted));
    relay_diagnostics(run, input.source.get_name(), sheet.notes, sheet.warnings);
    run.get_summary()["samples_not_in_sheet"] = sheet.unlisted;
    run.get_summary()["samples_not_in_table"] = sheet.unused;
    return sheet;
}

void add_modules_input(Command& command, ModulesInput& input) {
    command.add(DataKind::modules,
                {"modules", &input.source, "A table with the columns gene and module; - is standard input"});
    add_read_options(command, input.read);
}

void add_expression_option(Command& command, ModulesInput& input, bool required) {
    command.add(
        DataKind::expression,
        {.names = "--expression", .target = &input.expression, .help = "The expression table", .required = required});
}

ModuleTable load_modules_input(Run& run, const ModulesInput& input) {
    if (input.source.is_standard_input() && input.expression.is_standard_input()) {
        throw UsageError("the module table and the expression table cannot both be standard input");
    }
    ModuleTable modules = load_modules(run, input.source, input.read);
    if (modules.partition.module_count() == 0)
        run.log_warning(fmt::format("{} has no modules", input.source.get_name()));
    return modules;
}

}  // namespace gclust::commands
