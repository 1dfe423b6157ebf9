#pragma once

#include <functional>
#include <stdexcept>
#include <string>
#include <vector>

#include "gclust/core/progress.hpp"

namespace gclust::analysis {

/// What a diagnostic is about, for a program that acts on some and not on others.
enum class Topic {
    values,             // what the numbers were taken for, and what was done to them
    few_samples,        // too few for r to be trusted
    dependent_samples,  // related or uneven, and so worth fewer
    samples_left_out,   // as asked, or for lack of values
    outlying_samples,
    genes_left_out,
    genes_not_found,  // listed in one input, and absent from another
    spelling,         // names that matched only in another spelling
    bicor_fallback,
    traits,  // columns of the sample sheet that were passed over
    search,  // the parameters that a method chose
    result,
};

/// A note or warning for the user. The message writes an option as ‹name›, which the front end formats.
struct Diagnostic {
    Topic topic;
    bool is_warning;
    std::string message;
    std::vector<std::string> names = {};  // all the genes, samples or traits concerned; the message may list only some
};

using Diagnostics = std::vector<Diagnostic>;

/// Callbacks for a running analysis. Each may be empty. A result that can still correlate genes keeps a copy.
struct Observer {
    /// Called synchronously for each diagnostic, on the calling thread. The result also lists them all.
    std::function<void(const Diagnostic&)> on_diagnostic = {};
    /// The fraction is NaN for a stage of unknown length.
    Progress on_progress = {};
    /// Polled at each progress step, from any thread. Once it returns true, the analysis throws `Cancelled`.
    std::function<bool()> is_cancelled = {};
};

struct Cancelled : std::runtime_error {
    Cancelled() : std::runtime_error("the analysis was cancelled") {}
};

}  // namespace gclust::analysis
