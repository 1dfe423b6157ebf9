#include "analysis/job.hpp"

#include "gclust/core/matrix.hpp"

namespace gclust::analysis {

void Job::add_diagnostic(Diagnostic diagnostic) {
    if (observer_.on_diagnostic) observer_.on_diagnostic(diagnostic);
    diagnostics_.push_back(std::move(diagnostic));
}

void Job::add_note(Topic topic, std::string message, std::vector<std::string> names) {
    add_diagnostic({topic, false, std::move(message), std::move(names)});
}

void Job::add_warning(Topic topic, std::string message, std::vector<std::string> names) {
    add_diagnostic({topic, true, std::move(message), std::move(names)});
}

Progress Job::make_progress_callback() const {
    return [observer = observer_](std::string_view stage, double done) {
        if (observer.on_progress) observer.on_progress(stage, done);
        if (observer.is_cancelled && observer.is_cancelled()) throw Cancelled();
    };
}

void Job::begin_stage(std::string_view stage) const { make_progress_callback()(stage, missing); }

std::vector<Index> find_genes(Job& job, const std::vector<std::string>& genes, const std::vector<std::string>& others) {
    if (genes == others) return make_index_range(genes.size());
    NameMatches matches = match_names(genes, others, NameKind::gene);
    for (std::string& note : matches.notes) job.add_note(Topic::spelling, std::move(note));
    return std::move(matches.positions);
}

}  // namespace gclust::analysis
