#include "gclust/analysis/traits.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "analysis/check_input.hpp"
#include "analysis/expression_model.hpp"
#include "gclust/analysis/ranges.hpp"
#include "gclust/stats/p_values.hpp"

namespace gclust::analysis {
namespace {

void report_skipped_traits(Job& job, const TraitsRequest& request, const TraitsResult& result) {
    const std::vector<SkippedTrait>& skipped = result.tests.skipped;
    std::vector<std::string> reasons;
    reasons.reserve(skipped.size());
    for (const auto& [name, reason] : skipped)
        reasons.push_back(fmt::format("{} {}", name, describe_skip_reason(reason)));
    if (result.tested_traits == 0 || (!reasons.empty() && request.needs_every_trait))
        throw DataError(fmt::format("{}", fmt::join(reasons, "; ")));
    for (std::size_t i = 0; i < reasons.size(); ++i) {
        const auto report = skipped[i].skip_reason == SkipReason::confounded ? &Job::add_warning : &Job::add_note;
        (job.*report)(Topic::traits, "skipped: " + reasons[i], {skipped[i].name});
    }
}

/// An interaction or a survival test that gives NA has been asked for, so the reason must not stay in the table alone.
void report_untested_designs(Job& job, const SampleSheet& sheet, const TraitTests& tests) {
    std::map<std::pair<Index, SkipReason>, std::size_t> module_counts;
    for (const TraitTest& test : tests.rows) {
        if (!sheet.traits[test.trait].is_single_column() && test.association.skip_reason != SkipReason::none)
            ++module_counts[{test.trait, test.association.skip_reason}];
    }
    for (const auto& [key, count] : module_counts) {
        const std::string& name = sheet.traits[key.first].name;
        job.add_warning(
            Topic::traits,
            fmt::format("p is NA for {}: {} {}", format_count(count, "module"), name, describe_skip_reason(key.second)),
            {name});
    }
}

void report_units(Job& job, const Trait& unit) {
    if (const auto unknown = std::ranges::count_if(unit.values, [](double value) { return std::isnan(value); });
        unknown > 0)
        job.add_warning(Topic::traits,
                        fmt::format("left out {} whose {} is unknown", format_count(unknown, "sample"), unit.name));
    job.add_note(Topic::traits, fmt::format("the tests count the {} of {} as replicates",
                                            format_count(unit.levels.size(), "level"), unit.name));
}

}  // namespace

TraitsResult traits(const ModuleData& data, const SampleSheet& sheet, const TraitsRequest& request,
                    const Observer& observer) {
    require_samples(data.correlations, "a test of traits");
    require_joined(sheet, data.correlations.expression->samples.size());
    const Matrix scores = data.correlations.model->score_modules(data).eigengenes.values;
    if (!data.correlations.describe_model().has_replicates) {
        TraitsRequest without_replicates = request;
        without_replicates.are_cells = true;
        return traits(scores, sheet, without_replicates, observer);
    }
    const ModuleGenes genes{*data.correlations.source->get_profiles(), data.modules.partition};
    return traits(scores, sheet, request, observer, &genes);
}

TraitsResult traits(const Matrix& scores, const SampleSheet& sheet, const TraitsRequest& request,
                    const Observer& observer, const ModuleGenes* genes) {
    ranges::permutations.check_value(request.permutations);
    require_joined(sheet, scores.get_column_count());
    if (sheet.traits.empty()) throw DataError("the sample sheet has no column left to test");
    Job job(observer);
    job.begin_stage("testing traits");
    TraitsResult result{test_traits(scores, sheet, {request.permutations, request.seed, request.are_cells}, genes)};
    result.tested_traits = sheet.traits.size() - std::ranges::count(sheet.traits, TraitKind::groups, &Trait::kind) -
                           result.tests.skipped.size();
    report_skipped_traits(job, request, result);
    report_untested_designs(job, sheet, result.tests);
    result.significant = std::ranges::count_if(
        result.tests.rows, [](const TraitTest& row) { return !row.level && is_significant_q(row.log_q); });
    const std::string pairs = fmt::format("{} against {}", format_count(scores.get_row_count(), "module"),
                                          format_count(result.tested_traits, "trait"));
    if (sheet.unit) report_units(job, *sheet.unit);
    if (request.are_cells && !sheet.unit) {
        job.add_warning(
            Topic::traits,
            "p and q are NA, since the cells of one donor or sample are not replicates, and any split of the donors "
            "would look significant; name the column of donors or samples with ‹unit›");
        job.add_note(Topic::result, "gave the effects of " + pairs);
    } else {
        job.add_note(Topic::result, fmt::format("tested {}; found {} with q <= {}", pairs,
                                                format_count(result.significant, "association"), significant_q));
    }
    result.diagnostics = job.get_diagnostics();
    return result;
}

}  // namespace gclust::analysis
