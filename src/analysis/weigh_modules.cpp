#include "gclust/analysis/weigh_modules.hpp"

#include <algorithm>

#include "analysis/expression_model.hpp"
#include "analysis/significance.hpp"

namespace gclust::analysis {
namespace {

/// Sampling alone leaves the effective number above this share of the real one.
constexpr double min_effective_fraction = 0.7;
/// Most real modules have a lower r than this between their members.
constexpr double strong_r = 0.75;
constexpr double very_strong_r = 0.9;

}  // namespace

std::size_t ModuleSignificance::count_significant() const {
    return std::ranges::count_if(verdicts, is_significant, &SignificanceResult::evidence);
}

std::optional<SignificanceTest> fit_significance_test(const Correlations& correlations) {
    const TileSource& source = *correlations.source;
    if (source.get_profiles() == nullptr || source.get_usable_genes().size() < 2) return {};
    if (source.progress) source.progress("modelling the samples", missing);
    return correlations.model->fit_significance_test(correlations);
}

ModuleSignificance test_partition(const std::optional<SignificanceTest>& test, const Correlations& correlations,
                                  const Partition& partition, std::span<const ModuleKind> kinds) {
    if (!test) return {std::vector<SignificanceResult>(partition.module_count() + 1)};
    return correlations.model->test_modules(*test, partition, kinds);
}

void report_samples(Job& job, const Correlations& correlations, const ModuleSignificance& weighing) {
    if (!weighing.samples || correlations.describe_model().is_reduced) return;
    const SampleSummary& samples = *weighing.samples;
    const std::size_t count = correlations.source->get_profiles()->samples.size();
    // The groups of an experiment make samples alike too, and the broad modules say more about those.
    const bool has_broad_module =
        std::ranges::contains(weighing.verdicts, ModuleKind::broad, &SignificanceResult::get_kind);
    if (!has_broad_module && 2 * samples.replicated > count) {
        job.add_note(
            Topic::dependent_samples,
            fmt::format("{} of the {} samples come in near-identical pairs or groups, so they count as about {:.0f}; "
                        "the test against chance allows for that, and gclust prepare ‹average› merges them",
                        samples.replicated, count, samples.effective));
    } else if (!has_broad_module && samples.effective < min_effective_fraction * static_cast<double>(count)) {
        job.add_note(
            Topic::dependent_samples,
            fmt::format("the {} samples count as about {:.0f} independent ones, as some are alike or vary more than "
                        "others; the test against chance allows for that",
                        count, samples.effective));
    }
    if (samples.min_correlation < strong_r) return;
    const std::string needed = samples.min_correlation < 1 ? fmt::format("an r of {} or more", samples.min_correlation)
                                                           : "almost equal values";
    const std::string message = fmt::format(
        "so few independent samples ({:.0f}) show only {} modules: {} genes need {}", samples.independent,
        samples.min_correlation < very_strong_r ? "strong" : "very strong", SampleSummary::typical_size, needed);
    samples.min_correlation < very_strong_r ? job.add_note(Topic::few_samples, message)
                                            : job.add_warning(Topic::few_samples, message);
}

ModuleSignificance test_module_significance(const ModuleData& data, const Observer& observer) {
    Job job(observer);
    job.begin_stage("weighing modules");
    ModuleSignificance weighing = test_partition(fit_significance_test(data.correlations), data.correlations,
                                                 data.modules.partition, data.modules.kinds);
    report_samples(job, data.correlations, weighing);
    return weighing;
}

}  // namespace gclust::analysis
