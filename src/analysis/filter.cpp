#include "gclust/analysis/filter.hpp"

#include <algorithm>
#include <numbers>
#include <numeric>
#include <unordered_set>
#include <utility>

#include "analysis/check_input.hpp"
#include "analysis/expression_model.hpp"
#include "analysis/open_cells.hpp"
#include "core/ids.hpp"
#include "gclust/analysis/ranges.hpp"

namespace gclust::analysis {
namespace {

void check(const FilterRequest& request) {
    ranges::top.check_value(request.top);
    ranges::fdr.check_value(request.fdr);
    if (request.top && request.threshold) throw UsageError("‹top› excludes ‹threshold›");
    if (request.trait && request.input.is_similarity) throw UsageError("‹trait› excludes ‹similarity›");
}

void score_by_criterion(Job& job, const TableView& table, const FilterRequest& request, FilterResult& result) {
    const ScoreOptions scoring{request.criterion, request.input.method, job.make_progress_callback()};
    if (request.input.is_similarity) {
        result.scores = score_similarity(to_table(table), scoring);
        std::vector<Exclusion> exclusion;
        exclusion.reserve(result.scores.size());
        for (double score : result.scores)
            exclusion.push_back(std::isnan(score) ? Exclusion::too_few_values : Exclusion::none);
        result.findings = find_exclusions(job, table, {}, exclusion, nullptr);
        return;
    }
    const Profiles profiles = make_profiles(table, request.input.method);
    result.findings = find_exclusions(job, table, result.findings.scale, profiles.exclusion, &profiles);
    result.scores = score_genes(profiles, scoring);
    if (!request.with_null) return;
    const std::size_t scored = std::ranges::count_if(result.scores, [](double score) { return !std::isnan(score); });
    if (scored > 0) result.null_scores = compute_mean_null_scores(scored, table.samples.size(), scoring, request.seed);
}

/// Returns the lowest score within the false discovery rate, which is infinite if none is.
double score_by_trait(Job& job, const TableView& table, const Trait& trait, const FilterRequest& request,
                      FilterResult& result) {
    require_joined({{trait}, request.covariates}, table.samples.size());
    if (const SkipReason obstacle = find_skip_reason(trait, request.covariates); obstacle != SkipReason::none)
        throw DataError(fmt::format("{} {}", trait.name, describe_skip_reason(obstacle)));
    result.associations = test_association(table.values, trait, request.covariates);
    std::vector<double> log_p;
    std::ranges::transform(result.associations, std::back_inserter(log_p), &Association::log_p);
    result.log_q = adjust_benjamini_hochberg(log_p);

    double min_score = std::numeric_limits<double>::infinity();
    std::size_t discoveries = 0;
    std::vector<std::string> untested;
    for (std::size_t gene = 0; gene < log_p.size(); ++gene) {
        result.scores.push_back(std::abs(log_p[gene]) / std::numbers::ln10);
        if (std::isnan(log_p[gene]) && !std::ranges::binary_search(result.findings.scale.hardly_expressed, gene))
            untested.push_back(table.genes[gene]);
        if (result.log_q[gene] <= std::log(request.fdr)) {
            min_score = std::min(min_score, result.scores.back());
            ++discoveries;
        }
    }
    if (!untested.empty()) {
        job.add_warning(Topic::genes_left_out,
                        fmt::format("could not test {} (flat, or too few values): {}",
                                    format_count(untested.size(), "gene"), format_name_list(untested)),
                        untested);
    }
    const std::string found = fmt::format("{} associated with {} at a false discovery rate of {}",
                                          format_count(discoveries, "gene"), trait.name, request.fdr);
    discoveries == 0 ? job.add_warning(Topic::result, found) : job.add_note(Topic::result, found);
    return min_score;
}

std::vector<bool> select_by_score(const FilterRequest& request, const std::vector<std::string>& genes,
                                  const std::vector<double>& scores, std::optional<double> threshold) {
    if (request.top) return select_top_scores(scores, genes, *request.top);
    // A score that equals the threshold must not miss it by rounding.
    const double min_score = threshold ? *threshold * (1 - 1e-13) : split_scores(scores, request.split);
    std::vector<bool> kept(scores.size());
    for (std::size_t gene = 0; gene < scores.size(); ++gene) kept[gene] = scores[gene] >= min_score;
    return kept;
}

void keep_listed_genes(Job& job, const std::vector<std::string>& requested_genes, const std::vector<std::string>& genes,
                       const std::vector<std::string>& symbols, std::vector<bool>& kept) {
    std::vector<std::string> as_given(genes.size());
    std::ranges::transform(genes, as_given.begin(), get_original_id);
    std::unordered_set<std::string_view> found;
    std::size_t added = 0;
    for (const std::vector<std::string>* names : {&genes, &std::as_const(as_given), &symbols}) {
        const std::vector<Index> indices = match_names(*names, requested_genes, NameKind::gene).positions;
        for (std::size_t gene = 0; gene < indices.size(); ++gene) {
            if (indices[gene] == unmatched) continue;
            found.insert(requested_genes[indices[gene]]);
            added += kept[gene] ? 0 : 1;
            kept[gene] = true;
        }
    }
    std::vector<std::string> listed = requested_genes;
    std::erase_if(listed, [&](const std::string& id) { return found.contains(id); });
    if (!listed.empty()) {
        job.add_warning(Topic::genes_not_found,
                        fmt::format("{} to keep not in the table: {}", format_count(listed.size(), "gene"),
                                    format_name_list(listed)),
                        listed);
    }
    job.add_note(Topic::result, "‹keep› added " + format_count(added, "gene"));
}

[[noreturn]] void throw_no_gene_kept(const std::vector<double>& scores) {
    const double highest =
        std::accumulate(scores.begin(), scores.end(), missing, [](double a, double b) { return std::fmax(a, b); });
    throw DataError(std::isnan(highest) ? "no gene varies and has enough values, so none is kept"
                                        : fmt::format("no gene is kept; the highest score is {:.6g}", highest));
}

}  // namespace

FilterResult filter(const TableView& given, const FilterRequest& request, const Observer& observer) {
    check(request);
    Job job(observer);
    if (request.trait && is_single_cell_input(given, request.input)) {
        throw DataError(
            "single cells are not replicates, so ‹trait› cannot test genes in them; sum them first with gclust prepare "
            "‹pseudobulk›");
    }
    const ScaledTable scaled = open_table(job, given, request.input, AutoTransformPolicy::counts);
    const TableView table = mask_genes(scaled.table, scaled.scale.hardly_expressed);
    job.begin_stage("scoring genes");
    require_symbols(request.symbols, table.genes.size());
    FilterResult result;
    result.findings.scale = scaled.scale;
    std::optional<double> threshold = request.threshold;
    if (request.trait) {
        threshold = threshold.value_or(score_by_trait(job, table, *request.trait, request, result));
    } else {
        score_by_criterion(job, table, request, result);
    }
    std::vector<bool> kept = select_by_score(request, table.genes, result.scores, threshold);
    for (std::size_t gene = 0; gene < kept.size(); ++gene) {
        if (kept[gene]) result.cut = std::fmin(result.cut, result.scores[gene]);
    }
    if (request.keep) keep_listed_genes(job, *request.keep, table.genes, request.symbols, kept);

    result.kept = make_index_range(kept.size());
    std::erase_if(result.kept, [&](Index gene) { return !kept[gene]; });
    if (result.kept.empty()) throw_no_gene_kept(result.scores);
    result.table = scaled.model->extract_genes(scaled.model->get_expression(scaled.table), result.kept);
    if (request.input.is_similarity) result.table = select_samples(result.table, result.kept);
    job.add_note(Topic::result, fmt::format("kept {} of {}; the cut is at a score of {:.6g}", result.kept.size(),
                                            format_count(kept.size(), "gene"), result.cut));
    result.diagnostics = job.get_diagnostics();
    return result;
}

}  // namespace gclust::analysis
