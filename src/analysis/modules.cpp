#include "gclust/analysis/modules.hpp"

#include <algorithm>

#include "analysis/cell_profiles.hpp"
#include "analysis/check_input.hpp"
#include "analysis/clustering_steps.hpp"
#include "analysis/expression_model.hpp"
#include "analysis/open_cohorts.hpp"
#include "annotate/module_families.hpp"
#include "core/resample.hpp"
#include "gclust/analysis/ranges.hpp"
#include "models/covariance/gene_rows.hpp"

namespace gclust::analysis {
namespace {

ModuleOptions make_module_options(const ModulesRequest& request, const ModelDescription& model) {
    const ClusteringRequest& clustering = request.clustering;
    const bool is_signed = clustering.is_signed || (model.is_signed_by_default && !clustering.is_unsigned);
    return {.min_size = request.min_size.value_or(model.min_module_size.value_or(ModuleOptions().min_size)),
            .resolution = request.resolution,
            .is_signed = is_signed,
            .with_broad_modules = !model.is_reduced};
}

/// For each gene, the cohorts in which its module is significant.
Column make_found_in_column(const Modules& found, const std::vector<std::string>& names) {
    std::vector<std::string> lists(found.modules.size());
    for (std::size_t module = 1; module < lists.size(); ++module) {
        for (std::size_t cohort = 0; cohort < names.size(); ++cohort) {
            if (is_significant(found.cohorts[cohort].test_results[module].evidence))
                lists[module] += (lists[module].empty() ? "" : ",") + names[cohort];
        }
    }
    return {"found_in", gather_elements(lists, found.partition.module)};
}

void add_kinds_and_families(ModulesResult& result) {
    ModuleTable& modules = result.modules;
    const ModuleScores& scores = result.scores.emplace(result.correlations.model->score_found_modules(result));
    modules.families = get_families({.modules = modules,
                                     .source = *result.correlations.source,
                                     .expression = result.correlations.expression.get(),
                                     .names = modules.module_names,
                                     .members = result.members,
                                     .eigengenes = scores.eigengenes},
                                    result.is_signed);
    modules.columns.push_back(make_kind_column(modules));
    modules.columns.push_back({"family", gather_elements(modules.families, modules.partition.module)});
}

/// Makes the rest of the result from what was found. The `names` of the cohorts, and which genes all of them share, are
/// empty for one table.
void finish_modules(Job& job, ModulesResult& result, const ClusteringRequest& clustering,
                    const std::vector<std::string>& names, const std::vector<bool>& is_shared,
                    const std::function<Partition(const Correlations&)>& rerun_search) {
    const Modules& found = result.found;
    ModuleSignificance weighing{.samples = found.samples};
    for (const FoundModule& module : found.modules)
        weighing.verdicts.push_back({.evidence = module.evidence, .is_broad = module.kind == ModuleKind::broad});
    store_modules(job, result, found.partition, found.membership, found.sign, std::move(weighing));
    result.modules.columns = {make_float_column("membership", found.membership),
                              {"sign", found.sign},
                              {"next_module", found.next_module},
                              make_float_column("next_membership", found.next_membership),
                              {"core", found.core}};
    for (std::size_t cohort = 0; cohort < names.size(); ++cohort)
        result.modules.columns.push_back(
            make_float_column("membership_" + names[cohort], found.cohorts[cohort].membership));
    const bool is_reduced = result.correlations.describe_model().is_reduced;
    if (is_reduced && !names.empty()) result.modules.columns.push_back(make_found_in_column(found, names));
    add_kinds_and_families(result);
    result.modules.core.assign(found.core.begin(), found.core.end());
    const auto get_exclusion_reason = [&](Index gene) {
        if (!is_shared.empty() && !is_shared[gene])
            return std::string(is_reduced ? "usable in too few cohorts" : "not usable in every cohort");
        const RejectionReason objection = found.rejection_reasons[gene];
        return std::string(is_outlier_rejection(objection) ? describe_rejection_reason(objection) : "fits no module");
    };
    finish_clustering(job, result, clustering,
                      {.get_exclusion_reason = get_exclusion_reason, .rerun_search = rerun_search});

    const Index family_count = std::ranges::max(result.modules.families);
    const auto broad_count = std::ranges::count(result.modules.kinds, ModuleKind::broad);
    job.add_note(Topic::result,
                 found.partition.module_count() == 0
                     ? "found no module that beats chance"
                     : fmt::format("found {}, in {}; {}{}", format_module_count(found.partition, "module"),
                                   family_count == 1 ? "1 family" : fmt::format("{} families", family_count),
                                   broad_count == 0 ? ""
                                                    : fmt::format("{} {} broad; ", format_count(broad_count, "module"),
                                                                  broad_count == 1 ? "is" : "are"),
                                   result.is_signed ? "anticorrelated genes are kept apart"
                                                    : "anticorrelated genes share a module, with sign -1"));
    result.diagnostics = job.get_diagnostics();
}

std::vector<const Profiles*> collect_pointers(const std::vector<Profiles>& profiles) {
    std::vector<const Profiles*> addresses(profiles.size());
    std::ranges::transform(profiles, addresses.begin(), [](const Profiles& own) { return &own; });
    return addresses;
}

/// A factor model needs vectors, so the search replaces Kendall's tau by the correlation of ranks.
ModulesRequest get_effective_request(ModulesRequest request) {
    if (request.clustering.input.method == Method::kendall) request.clustering.input.method = Method::spearman;
    return request;
}

}  // namespace

void check(const ModulesRequest& request) {
    if (request.clustering.input.is_similarity)
        throw UsageError("modules needs samples for its eigengenes, and a similarity matrix has none; use gclust mmc");
    check(request.clustering);
    ranges::min_size.check_value(request.min_size);
    ranges::resolution.check_value(request.resolution);
}

ModulesResult modules(TableView table, const ModulesRequest& request, const Observer& observer) {
    check(request);
    Job job(observer);
    const ModulesRequest effective = get_effective_request(request);
    const ClusteringRequest& clustering = effective.clustering;
    ModulesResult result{
        begin_clustering(job, std::move(table), clustering, AutoTransformPolicy::counts_and_intensities)};
    const ModuleOptions options = make_module_options(request, result.correlations.describe_model());
    result.min_size = options.min_size;
    result.options = effective;
    result.found = result.correlations.model->find_modules(result.correlations, options);
    finish_modules(job, result, clustering, {}, {},
                   [&](const Correlations& fewer) { return fewer.model->find_modules(fewer, options).partition; });
    return result;
}

ConsensusResult consensus(std::vector<Cohort> cohorts, const ModulesRequest& request,
                          std::optional<std::size_t> min_cohorts, const Observer& observer) {
    check(request);
    const ClusteringRequest& clustering = request.clustering;
    if (!clustering.covariates.empty()) throw UsageError("each cohort must bring its own covariates");
    const Range cohort_range{1, static_cast<double>(cohorts.size()), ranges::min_cohorts.option};
    cohort_range.check_value(min_cohorts);
    Job job(observer);
    InputRequest input = clustering.input;
    const ModelDescription model = reduce_cohorts(job, cohorts, input);
    if (model.is_reduced && clustering.resamples > 0)
        throw UsageError("‹resamples› is not supported in a consensus of single cells; leave it out");
    const std::size_t needed = min_cohorts.value_or(cohorts.size());
    if (needed > cohorts.size())
        throw DataError(fmt::format("‹min-cohorts› is {}, and only {} cohorts have enough cells; lower it", needed,
                                    cohorts.size()));
    const ModuleOptions options = make_module_options(request, model);
    const Values kind = open_cohorts(job, cohorts, input);
    // The order in which they were given must not change the modules.
    std::ranges::sort(cohorts, {}, &Cohort::name);
    const auto imputed =
        model.is_reduced ? impute_unusable_profiles(cohorts, needed) : std::vector<std::vector<Index>>();
    const Method method = get_effective_request(request).clustering.input.method;
    const auto make_cohort_profiles = [&](const std::function<TableView(const TableView&)>& choose_samples) {
        std::vector<Profiles> each(cohorts.size());
        std::ranges::transform(cohorts, each.begin(), [&](const Cohort& cohort) {
            return make_cohort_profile(cohort.name, choose_samples(cohort.table), method);
        });
        return each;
    };
    const std::vector<Profiles> profiles = make_cohort_profiles(std::identity());
    const std::vector<Index> shared = find_genes_usable_in_all(collect_pointers(profiles));
    const std::size_t genes = cohorts.front().table.genes.size();
    job.add_note(Topic::genes_not_found,
                 fmt::format("{} of {} are usable in {} {} cohorts", shared.size(), format_count(genes, "gene"),
                             model.is_reduced ? "at least" : "all", model.is_reduced ? needed : cohorts.size()));

    job.begin_stage("searching");
    Modules found = find_consensus(collect_pointers(profiles), needed, options, job.make_progress_callback());
    for (std::size_t cohort = 0; cohort < imputed.size(); ++cohort) {
        for (Index gene : imputed[cohort]) found.cohorts[cohort].membership[gene] = missing;
    }
    JoinedCohorts joined = join_cohorts(cohorts);
    const auto table = std::make_shared<TableView>(std::move(joined.table));
    ConsensusResult result;
    result.correlations = {table,
                           make_source(*table, method, job.make_progress_callback()),
                           {{model.is_reduced ? Values::cells : kind}},
                           make_bulk_model(model)};
    result.min_size = options.min_size;
    result.correlations.method = method;
    for (const Trait& covariate : cohorts.front().covariates) result.correlations.regressed.push_back(covariate.name);
    result.options = get_effective_request(request);
    result.min_cohorts = needed;
    result.modules.genes = table->genes;
    result.is_signed = options.is_signed;
    result.found = std::move(found);
    result.cohort = std::move(joined.cohort);
    // Each cohort is resampled on its own, so that none loses more than its share.
    std::uint64_t draw = clustering.seed;
    const auto rerun_search = [&](const Correlations&) {
        ++draw;
        const auto fewer = make_cohort_profiles([&](const TableView& all) { return resample_table(all, draw); });
        return find_consensus(collect_pointers(fewer), needed, options).partition;
    };
    finish_modules(job, result, clustering, result.cohort.levels,
                   scatter_elements(std::vector<bool>(shared.size(), true), shared, genes, false), rerun_search);
    return result;
}

}  // namespace gclust::analysis
