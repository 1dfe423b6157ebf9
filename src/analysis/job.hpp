#pragma once

#include <fmt/format.h>

#include "core/message_format.hpp"
#include "gclust/analysis/observer.hpp"
#include "gclust/core/error.hpp"
#include "gclust/core/match_names.hpp"

namespace gclust::analysis {

/// One call of an analysis. It forwards diagnostics and progress to the observer, and stores the diagnostics.
class Job {
public:
    explicit Job(Observer observer) : observer_(std::move(observer)) {}

    void add_note(Topic topic, std::string message, std::vector<std::string> names = {});
    void add_warning(Topic topic, std::string message, std::vector<std::string> names = {});
    const Diagnostics& get_diagnostics() const { return diagnostics_; }

    /// The callback throws `Cancelled` once the observer requests it, and may outlive the job.
    Progress make_progress_callback() const;
    /// Starts a stage of unknown length.
    void begin_stage(std::string_view stage) const;

private:
    void add_diagnostic(Diagnostic diagnostic);

    Observer observer_;
    Diagnostics diagnostics_;
};

/// The index of each of `genes` in `others`, or `unmatched`. Adds a note for each inexact kind of match.
std::vector<Index> find_genes(Job& job, const std::vector<std::string>& genes, const std::vector<std::string>& others);

}  // namespace gclust::analysis
