#include "analysis/clustering_steps.hpp"

#include <algorithm>
#include <iterator>

#include "analysis/check_input.hpp"
#include "analysis/expression_model.hpp"
#include "gclust/analysis/ranges.hpp"
#include "stats/stability.hpp"

namespace gclust::analysis {
namespace {

/// Four fifths of these are the three samples that an r needs.
constexpr std::size_t min_samples_to_resample = 4;

Stability measure_stability(const Job& job, const Clustering& clustering, const ClusteringRequest& request,
                            const MethodSteps& method) {
    Stability stability(clustering.modules.partition);
    for (std::size_t done = 0; done < request.resamples; ++done) {
        const auto report_progress = [report = job.make_progress_callback(),
                                      share = static_cast<double>(done) / request.resamples](std::string_view, double) {
            report("resampling", share);
        };
        report_progress({}, 0);
        const std::uint64_t seed = request.seed + done + 1;
        const Correlations& all = clustering.correlations;
        stability.add_rerun(method.rerun_search(all.model->resample(all, request.input.method, seed, report_progress)));
    }
    return stability;
}

std::vector<std::string> list_exclusion_reasons(const Clustering& clustering, const MethodSteps& method) {
    std::vector<std::string> reasons(clustering.modules.genes.size());
    for (Index gene : clustering.members[0]) {
        const Exclusion exclusion = clustering.correlations.source->get_exclusions()[gene];
        reasons[gene] = exclusion == Exclusion::none ? method.get_exclusion_reason(gene)
                                                     : std::string(describe_exclusion(exclusion));
    }
    for (Index gene : clustering.correlations.findings.scale.hardly_expressed) reasons[gene] = hardly_expressed_note;
    for (Index gene : clustering.correlations.findings.scale.excluded_on_request) reasons[gene] = "excluded on request";
    for (Index module = 1; module < clustering.members.size(); ++module) {
        const RejectionReason objection = clustering.weighing.verdicts[module].rejection_reason;
        if (!is_outlier_rejection(objection)) continue;
        for (Index gene : clustering.members[module]) reasons[gene] = describe_rejection_reason(objection);
    }
    return reasons;
}

std::string format_broad_count(const ModuleSignificance& significance) {
    const auto count = std::ranges::count(significance.verdicts, ModuleKind::broad, &SignificanceResult::get_kind);
    return count == 0 ? "" : fmt::format(", of which {} {} broad", count, count == 1 ? "is" : "are");
}

}  // namespace

void check(const ClusteringRequest& request) {
    ranges::resamples.check_value(request.resamples);
    if (request.is_signed && request.is_unsigned) throw UsageError("‹signed› excludes ‹unsigned›");
    if (request.input.is_similarity && request.resamples > 0)
        throw UsageError("‹resamples› needs samples to draw from, and a similarity matrix has none");
    if (request.input.is_similarity && !request.covariates.empty())
        throw UsageError("‹regress› needs samples, and a similarity matrix has none");
}

Clustering begin_clustering(Job& job, TableView table, const ClusteringRequest& request, AutoTransformPolicy unasked) {
    if (request.resamples > 0 && table.samples.size() < min_samples_to_resample)
        throw DataError(fmt::format("‹resamples› needs at least {} samples", min_samples_to_resample));
    ModuleTable modules{table.genes, {}};
    ScaledTable scaled = open_table(job, std::move(table), request.input, unasked, request.covariates);
    Correlations correlations = open_correlations(job, std::move(scaled), request.input);
    require_two_usable_genes(*correlations.source);
    for (const Trait& covariate : request.covariates) correlations.regressed.push_back(covariate.name);
    const ModelDescription& model = correlations.describe_model();
    if (correlations.expression && model.has_replicates && request.input.method == Method::pearson) {
        correlations.findings.outliers =
            find_outlying_samples(job, correlations.expression->samples, *correlations.source->get_profiles(),
                                  "‹method› bicor resists outliers, and gclust prepare ‹drop-samples› leaves them out");
    }
    job.begin_stage("searching");
    const bool is_signed = request.is_signed || (model.is_signed_by_default && !request.is_unsigned);
    return {{std::move(correlations), std::move(modules)}, is_signed};
}

void store_modules(Job& job, Clustering& clustering, const Partition& partition, std::vector<double> centrality,
                   std::vector<double> sign, ModuleSignificance weighing) {
    clustering.modules = make_numbered_modules(std::move(clustering.modules.genes), partition);
    clustering.modules.centrality = std::move(centrality);
    clustering.modules.sign = std::move(sign);
    clustering.members = sort_members_by_centrality(clustering.modules);
    clustering.weighing = std::move(weighing);
    std::ranges::transform(clustering.weighing.verdicts, std::back_inserter(clustering.modules.kinds),
                           &SignificanceResult::get_kind);
    report_samples(job, clustering.correlations, clustering.weighing);
}

void finish_clustering(Job& job, Clustering& clustering, const ClusteringRequest& request, const MethodSteps& method) {
    ModuleTable& modules = clustering.modules;
    if (request.resamples > 0) {
        const Stability stability = measure_stability(job, clustering, request, method);
        clustering.gene_stability = stability.get_gene_stability();
        clustering.module_stability = stability.get_module_stability();
        modules.columns.push_back({"stability", clustering.gene_stability});
    }
    modules.reasons = list_exclusion_reasons(clustering, method);
    modules.columns.push_back({"note", modules.reasons});
}

ModuleScores get_scores(const Clustering& clustering, bool is_needed) {
    if (clustering.scores) return *clustering.scores;
    if (!is_needed || !clustering.correlations.expression) return {};
    return clustering.correlations.model->score_found_modules(clustering);
}

Column make_float_column(std::string name, const std::vector<double>& values) {
    return {std::move(name), std::vector<float>(values.begin(), values.end())};
}

Column make_kind_column(const ModuleTable& modules) {
    std::vector<std::string> names;
    names.reserve(modules.partition.module.size());
    for (Index module : modules.partition.module) names.emplace_back(get_kind_name(modules.kinds[module]));
    return {"kind", std::move(names)};
}

std::vector<Column> make_significance_columns(const Clustering& clustering) {
    std::vector<double> evidence;
    std::vector<std::string> words;
    for (const SignificanceResult& verdict : clustering.weighing.verdicts) {
        const bool is_tested = clustering.weighing.samples && !evidence.empty();
        evidence.push_back(verdict.evidence);
        words.emplace_back(!is_tested ? "NA" : is_significant(verdict.evidence) ? "yes" : "no");
    }
    const std::vector<Index>& module_of = clustering.modules.partition.module;
    return {make_float_column("evidence", gather_elements(evidence, module_of)),
            {"beats_chance", gather_elements(words, module_of)},
            make_kind_column(clustering.modules)};
}

std::string format_significant_count(const ModuleSignificance& weighing) {
    if (!weighing.samples) return "without samples there is no test against chance";
    const std::size_t real = weighing.count_significant();
    return real == 0 ? "none beats chance"
                     : fmt::format("{} {} chance{}", real, real == 1 ? "beats" : "beat", format_broad_count(weighing));
}

std::string format_module_count(const Partition& partition, std::string_view noun) {
    const std::size_t genes = partition.module.size();
    return fmt::format("{} holding {} of {}", format_count(partition.module_count(), noun),
                       genes - std::ranges::count(partition.module, 0U), format_count(genes, "gene"));
}

}  // namespace gclust::analysis
