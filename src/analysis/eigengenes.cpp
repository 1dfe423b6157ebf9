#include "gclust/analysis/eigengenes.hpp"

#include <cmath>

#include "analysis/check_input.hpp"
#include "analysis/expression_model.hpp"

namespace gclust::analysis {

EigengenesResult eigengenes(const ModuleData& data, const Observer& observer) {
    require_samples(data.correlations, "an eigengene");
    Job job(observer);
    job.begin_stage("finding eigengenes");
    ModuleScores scores = data.correlations.model->score_modules(data);
    EigengenesResult result{std::move(scores.eigengenes), std::move(scores.all_memberships), {}, {}};
    result.members = sort_members_by_centrality(data.modules, result.eigengenes.membership);
    const std::vector<std::string>& names = data.modules.module_names;
    const std::size_t count = result.members.size() - 1;
    std::vector<std::string> empty;
    for (Index module = 1; module <= count; ++module) {
        if (std::isnan(result.eigengenes.variance_explained[module - 1]))
            empty.push_back(names.empty() ? std::to_string(module) : names[module]);
    }
    if (!empty.empty())
        job.add_warning(Topic::result,
                        "these modules have no usable gene, and so no eigengene: " + format_name_list(empty), empty);
    const ModelDescription& model = data.correlations.describe_model();
    job.add_note(Topic::result,
                 fmt::format("found {} for each {}", format_count(count - empty.size(), model.score_noun),
                             model.observation_noun));
    result.diagnostics = job.get_diagnostics();
    return result;
}

EigengenesResult eigengenes(const ModuleData& data, const ModuleData& reference, const Observer& observer) {
    require_samples(reference.correlations, "‹reference›");
    if (data.modules.genes != reference.modules.genes)
        throw UsageError("‹reference› must be joined to the same module table");
    const std::string& noun = data.correlations.describe_model().observation_noun;
    const std::string& reference_noun = reference.correlations.describe_model().observation_noun;
    if (noun != reference_noun)
        throw DataError(fmt::format(
            "‹expression› holds {}s and ‹reference› holds {}s; give two tables of one kind, or set ‹values›", noun,
            reference_noun));
    EigengenesResult result = eigengenes(data, observer);
    result.eigengenes.values = data.correlations.model->project_modules(data, reference);
    return result;
}

}  // namespace gclust::analysis
