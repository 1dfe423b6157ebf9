#pragma once

#include <string_view>

#include "gclust/annotate/sample_sheet.hpp"

namespace gclust {

/// How strongly two headings suggest a survival time and its event.
enum class SurvivalHeadings {
    unrelated,
    ambiguous,  // such as time and status, which a time course could have too
    certain,    // such as time and event, or OS_MONTHS and OS_STATUS
};

SurvivalHeadings match_survival_headings(std::string_view time_heading, std::string_view event_heading);

/// Whether a survival trait has both events and censored times, and times that are not those of a time course.
bool is_plausible_survival(const Trait& survival, SurvivalHeadings headings);

/// Converts a text trait to 1 for an event and 0 for a censored time. It may hold 1 and 0, 2 and 1 as R's `Surv`
/// allows, or words such as TRUE and FALSE or dead and alive. Throws a DataError for anything else.
Trait parse_events(Trait labels);

}  // namespace gclust
