#include "analysis/open_cohorts.hpp"

#include <algorithm>
#include <cmath>

#include "analysis/check_input.hpp"
#include "analysis/expression_model.hpp"
#include "analysis/open_cells.hpp"
#include "annotate/mismatch.hpp"

namespace gclust::analysis {
namespace {

/// Two tables that agree on this many genes, value for value, hold the same samples.
constexpr std::size_t genes_to_compare = 200;

Values scale_cohort(Job job, Cohort& cohort, const InputRequest& request) {
    try {
        ScaledTable scaled = open_table(job, std::move(cohort.table), request,
                                        AutoTransformPolicy::counts_and_intensities, cohort.covariates);
        cohort.model = scaled.model->get_description();
        cohort.table = mask_genes(std::move(scaled.table), scaled.scale.hardly_expressed);
        return scaled.scale.kind;
    } catch (const DataError& error) {
        throw DataError(fmt::format("{}: {}", cohort.name, error.what()));
    }
}

void align_cohort_genes(Job& job, const Cohort& first, Cohort& cohort) {
    const std::vector<std::string>& genes = first.table.genes;
    if (cohort.table.genes == genes) return;
    NameMatches matches = match_genes(first, cohort);
    const std::size_t shared = genes.size() - std::ranges::count(matches.positions, unmatched);
    if (shared == 0) {
        throw_mismatch("gene", first.name, genes, cohort.name, cohort.table.genes, 0,
                       "‹gene-names› joins other ids, or orthologues, through a table of both");
    }
    for (std::string& note : matches.notes) job.add_note(Topic::spelling, std::move(note));
    if (2 * shared < std::min(genes.size(), cohort.table.genes.size())) {
        job.add_warning(Topic::genes_not_found,
                        fmt::format("{} has only {} of the {} of {}; ‹gene-names› joins other ids, or orthologues",
                                    cohort.name, shared, format_count(genes.size(), "gene"), first.name));
    }
    cohort.table = align_rows(cohort.table, genes, std::move(matches.positions));
}

/// Whatever the order and names of the samples.
bool have_same_values(const TableView& a, const TableView& b) {
    if (a.samples.size() != b.samples.size()) return false;
    std::size_t same = 0;
    std::vector<double> left, right;
    const auto read_sorted = [](const TableView& table, Index gene, std::vector<double>& row) {
        row.resize(table.samples.size());
        table.values.read(gene, row);
        std::erase_if(row, [](double value) { return std::isnan(value); });
        std::ranges::sort(row);
        return !row.empty() && row.front() != row.back();
    };
    for (Index gene = 0; gene < a.genes.size() && same < genes_to_compare; ++gene) {
        if (!read_sorted(a, gene, left) || !read_sorted(b, gene, right)) continue;
        if (left != right) return false;
        ++same;
    }
    return same > 0;
}

}  // namespace

Job make_cohort_job(Job& job, const std::string& cohort) {
    return Job({.on_diagnostic =
                    [&job, cohort](const Diagnostic& diagnostic) {
                        const auto report = diagnostic.is_warning ? &Job::add_warning : &Job::add_note;
                        (job.*report)(diagnostic.topic, fmt::format("{}: {}", cohort, diagnostic.message),
                                      diagnostic.names);
                    },
                .on_progress = job.make_progress_callback()});
}

void require_cohort_size(const std::string& cohort, std::size_t count, std::string_view noun) {
    if (count >= min_cohort_samples) return;
    throw DataError(fmt::format("{} has {}, and a cohort needs at least {}; leave it out, or merge it with another",
                                cohort, format_count(count, noun), min_cohort_samples));
}

Values open_cohorts(Job& job, std::vector<Cohort>& cohorts, const InputRequest& request) {
    if (request.is_similarity) throw UsageError("cohorts need samples, and a similarity matrix has none");
    if (cohorts.size() < 2) throw UsageError("there must be at least two cohorts");
    for (const Cohort& cohort : cohorts) {
        require_cohort_size(cohort.name, cohort.table.samples.size(), "sample");
        require_symbols(cohort.symbols, cohort.table.genes.size());
        if (!cohort.units.empty() && cohort.units.size() != cohort.table.samples.size())
            throw UsageError(fmt::format("{} needs a subject for each sample", cohort.name));
    }
    std::vector<Values> kinds;
    for (auto cohort = cohorts.begin(); cohort != cohorts.end(); ++cohort) {
        kinds.push_back(scale_cohort(make_cohort_job(job, cohort->name), *cohort, request));
        align_cohort_genes(job, cohorts.front(), *cohort);
        for (const Cohort& earlier : std::span(cohorts.begin(), cohort)) {
            if (have_same_values(earlier.table, cohort->table)) {
                throw DataError(fmt::format("{} and {} hold the same values; each cohort must have samples of its own",
                                            earlier.name, cohort->name));
            }
            if (earlier.name == cohort->name) throw UsageError(fmt::format("two cohorts are named {}", earlier.name));
        }
    }
    return kinds.front();
}

Profiles make_cohort_profile(const std::string& cohort, const TableView& table, Method method) {
    Profiles profiles = make_profiles(table, method == Method::kendall ? Method::spearman : method);
    require_cohort_size(cohort, profiles.samples.size(), "usable sample");
    return profiles;
}

JoinedCohorts combine(std::vector<Cohort> cohorts, const InputRequest& request, const Observer& observer) {
    reject_single_cells(
        cohorts, request,
        "cannot be set beside another table; score each on its own, or give the folder that holds all samples");
    Job job(observer);
    open_cohorts(job, cohorts, request);
    job.add_note(Topic::values,
                 fmt::format("standardised each gene within each of {}", format_count(cohorts.size(), "cohort")));
    return join_cohorts(cohorts);
}

}  // namespace gclust::analysis
