#include "gclust/analysis/prepare.hpp"

#include <algorithm>

#include "analysis/check_input.hpp"
#include "core/resample.hpp"
#include "gclust/analysis/ranges.hpp"
#include "gclust/annotate/linear_model.hpp"
#include "prepare/average_samples.hpp"
#include "prepare/tmm.hpp"

namespace gclust::analysis {
namespace {

double get_pseudocount(const PrepareRequest& request) { return request.pseudocount.value_or(request.log_cpm ? 1 : 0); }

void require_logarithms(const Table& table, std::span<const Index> samples, const PrepareRequest& request) {
    const double pseudocount = get_pseudocount(request);
    for (Index gene = 0; gene < table.genes.size(); ++gene) {
        for (Index sample : samples) {
            const double value = table.values(gene, sample);
            if (!(value + pseudocount <= 0 || (request.log_cpm && value < 0))) continue;
            throw ValueError(
                table, gene, sample,
                value < 0
                    ? fmt::format("{} is negative, and has no logarithm; are the values logarithms already?", value)
                    : "0 has no logarithm; add ‹pseudocount› 1, or ‹missing› 0 if it means not measured");
        }
    }
}

void keep_samples(Job& job, std::span<const Index> chosen, Table& table, SampleSheet& sheet) {
    if (chosen.size() == table.samples.size()) return;
    std::vector<Index> dropped;
    std::ranges::set_difference(make_index_range(table.samples.size()), chosen, std::back_inserter(dropped));
    const std::vector<std::string> names = gather_elements(table.samples, dropped);
    job.add_note(Topic::samples_left_out,
                 fmt::format("left out {}: {}", format_count(names.size(), "sample"), format_name_list(names)), names);
    table = select_samples(table, chosen);
    for (Trait& trait : sheet.traits) trait.values = gather_elements(trait.values, chosen);
    for (Trait& covariate : sheet.covariates) covariate.values = gather_elements(covariate.values, chosen);
}

void keep_expressed_genes(Job& job, double min_expression, std::size_t samples, Table& table) {
    const std::vector<Index> kept = find_expressed_genes(table, min_expression, samples);
    const std::string rule = fmt::format("{} in at least {}", min_expression, format_count(samples, "sample"));
    if (kept.empty()) throw DataError(fmt::format("no gene reaches {}; lower ‹min-expression›", rule));
    job.add_note(Topic::genes_left_out, fmt::format("kept the {} of {} that reach {}", kept.size(),
                                                    format_count(table.genes.size(), "gene"), rule));
    table = select_genes(table, kept);
}

void collapse_rows(Job& job, Table& table, const PrepareRequest& request) {
    require_symbols(request.symbols, table.genes.size());
    const std::size_t rows = table.genes.size(), unnamed = std::ranges::count(request.symbols, "");
    table = collapse_genes(table, request.symbols, request.collapse);
    if (request.symbols.empty() && table.genes.size() == rows)
        throw DataError("no id is repeated, and the table has no symbols to collapse its rows by; give ‹gene-names›");
    job.add_note(
        Topic::values,
        fmt::format(
            "collapsed {} to {}{}", format_count(rows, "row"), format_count(table.genes.size(), "gene"),
            unnamed == 0 ? "" : fmt::format("; {} without a symbol kept the id", format_count(unnamed, "row"))));
}

/// Returns what was done. Raw counts that only pass through are right for the next command, and need no warning.
ValueScale scale_if_requested(Job& job, Table& table, const PrepareRequest& request, const SampleSheet& sheet) {
    const bool mixes_samples = !sheet.covariates.empty() || !request.average.empty() || request.impute;
    if (!is_explicit_kind(request.values) && !mixes_samples && request.centre == Centre::none && !request.scale)
        return {};
    ScaledTable scaled = scale_values(job, table, request.values, AutoTransformPolicy::nothing);
    if (scaled.scale.kind == Values::as_given) return {};
    std::vector<Index> kept;
    std::ranges::set_difference(make_index_range(table.genes.size()), scaled.scale.hardly_expressed,
                                std::back_inserter(kept));
    if (kept.empty()) throw DataError("no gene is expressed");
    table = to_table(select_genes(scaled.table, kept));
    return std::move(scaled.scale);
}

/// Returns the TMM factors, if they are asked for.
std::vector<double> normalise_counts(Table& table, bool by_tmm) {
    std::vector<double> sizes = compute_library_sizes(table), factors;
    if (by_tmm) factors = compute_tmm_factors(table.values, sizes);
    for (std::size_t sample = 0; sample < factors.size(); ++sample) sizes[sample] *= factors[sample];
    to_counts_per_million(table, std::move(sizes));
    return factors;
}

void average_replicates(Job& job, Table& table, const SampleSheet& sheet, const std::string& column) {
    const auto groups = std::ranges::find(sheet.traits, column, &Trait::name);
    if (groups == sheet.traits.end())
        throw UsageError(fmt::format("the sample sheet has no trait {} to average by", column));
    const std::size_t before = table.samples.size();
    table = average_samples(table, *groups);
    job.add_note(Topic::values, fmt::format("averaged {} into {}, by {}", format_count(before, "sample"),
                                            table.samples.size(), column));
}

}  // namespace

ValueError::ValueError(const Table& table, Index row, Index column, const std::string& why)
    : DataError(fmt::format("{} in {}: {}", table.genes[row], table.samples[column], why)),
      gene(row),
      sample(column),
      cause(why) {}

bool is_explicit_kind(Values values) {
    return values == Values::counts || values == Values::intensities || values == Values::logs;
}

void check(const PrepareRequest& request) {
    ranges::pseudocount.check_value(request.pseudocount);
    ranges::min_samples.check_value(request.min_samples);
    if (request.log2 && request.log_cpm) throw UsageError("‹log-cpm› excludes ‹log2›");
    if (request.tmm && !request.log_cpm) throw UsageError("‹tmm› needs ‹log-cpm›");
    if (request.values == Values::cells) throw UsageError("single cells need no preparing; leave ‹values› out");
    if (is_explicit_kind(request.values) && (request.log2 || request.log_cpm || request.min_expression))
        throw UsageError(
            "‹values› takes logarithms and drops genes itself, so it excludes ‹log2›, ‹log-cpm› and ‹min-expression›");
    if (request.pseudocount && !request.log2 && !request.log_cpm)
        throw UsageError("‹pseudocount› needs ‹log2› or ‹log-cpm›");
}

PrepareResult prepare(Table table, const SampleSheet& given_sheet, const PrepareRequest& request,
                      const Observer& observer) {
    check(request);
    require_values(table);
    require_joined(given_sheet, table.samples.size());
    Job job(observer);
    job.begin_stage("transforming");
    SampleSheet sheet = given_sheet;
    const std::vector<Index> chosen = choose_samples(table.samples, sheet, request.choice);
    const bool takes_log = request.log2 || request.log_cpm;
    if (takes_log) require_logarithms(table, chosen, request);
    keep_samples(job, chosen, table, sheet);
    if (request.collapse != Collapse::none) collapse_rows(job, table, request);

    PrepareResult result{};
    if (!takes_log) result.findings.scale = scale_if_requested(job, table, request, sheet);
    if (request.log_cpm) result.tmm_factors = normalise_counts(table, request.tmm);
    if (request.min_expression)
        keep_expressed_genes(job, *request.min_expression, request.min_samples.value_or((chosen.size() + 3) / 4),
                             table);
    if (takes_log) apply_log2(table, get_pseudocount(request));
    centre_samples(table, request.centre);
    if (request.scale) scale_samples(table);
    if (!sheet.covariates.empty()) {
        job.begin_stage("regressing");
        table.values = regress_out_covariates(table.values, sheet.covariates);
    }
    job.begin_stage("looking for outliers");
    result.findings.outliers =
        find_outlying_samples(job, table.samples, make_profiles(table), "‹drop-samples› leaves any out");
    if (!request.average.empty()) average_replicates(job, table, sheet, request.average);
    if (request.impute)
        job.add_note(Topic::values, fmt::format("filled {} with gene means", format_count(impute_means(table), "gap")));
    if (request.resample) table = to_table(resample_table(table, request.seed));
    result.table = std::move(table);
    result.diagnostics = job.get_diagnostics();
    return result;
}

}  // namespace gclust::analysis
