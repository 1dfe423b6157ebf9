#include "io/side_files/survival_columns.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <set>
#include <utility>

#include "annotate/derived_traits.hpp"
#include "core/fields.hpp"
#include "core/message_format.hpp"
#include "gclust/core/error.hpp"
#include "io/side_files/read_trait.hpp"

namespace gclust {
namespace {

constexpr auto time_heading_words = std::to_array<std::string_view>({"time", "futime", "survtime", "duration"});
constexpr auto time_unit_words = std::to_array<std::string_view>({"days", "weeks", "months", "years"});
constexpr auto event_heading_words =
    std::to_array<std::string_view>({"event", "fustat", "vital", "dead", "died", "deceased"});
/// A time and its event must share these.
constexpr auto endpoint_words =
    std::to_array<std::string_view>({"os", "pfs", "dfs", "rfs", "dss", "efs", "mfs", "dmfs", "pfi", "dfi", "relapse",
                                     "recurrence", "progression", "metastasis"});
/// These speak of survival, and may be in either heading alone.
constexpr auto survival_words = std::to_array<std::string_view>(
    {"survival", "surv", "overall", "free", "death", "follow", "up", "followup", "fu", "last", "to", "in"});

constexpr auto event_labels =
    std::to_array<std::string_view>({"true", "t", "yes", "y", "event", "dead", "death", "died", "deceased", "relapse",
                                     "relapsed", "recurred", "progressed"});
constexpr auto censored_labels =
    std::to_array<std::string_view>({"false", "f", "no", "n", "censored", "alive", "living"});

/// The kinds of word in a heading.
struct SurvivalHeading {
    explicit SurvivalHeading(std::string_view heading) {
        for (const std::string& word : split_heading_words(heading)) {
            bool is_known = false;
            const auto record_word = [&](const auto& words, bool& flag) {
                if (std::ranges::contains(words, word)) flag = is_known = true;
            };
            record_word(time_heading_words, has_time);
            record_word(time_unit_words, has_time_unit);
            record_word(event_heading_words, has_event);
            record_word(survival_words, has_survival);
            record_word(std::array{"status"}, has_status);
            if (std::ranges::contains(endpoint_words, word)) {
                endpoint += word;
            } else if (!is_known) {
                has_other_word = true;
            }
        }
    }

    std::string endpoint;
    bool has_time = false;
    bool has_time_unit = false;
    bool has_event = false;
    bool has_status = false;
    bool has_survival = false;
    bool has_other_word = false;
};

/// 1 for an event, 0 for a censored time, or the number that the label is or, as in "1:DECEASED", starts with.
std::optional<double> parse_event_label(const std::string& label) {
    const std::string word = to_lower_case(label);
    if (std::ranges::contains(event_labels, word)) return 1;
    if (std::ranges::contains(censored_labels, word)) return 0;
    const std::string code = label.substr(0, label.find(':'));
    return parse_number(code, code.contains(',') ? ',' : '.');
}

}  // namespace

SurvivalHeadings match_survival_headings(std::string_view time_heading, std::string_view event_heading) {
    const SurvivalHeading time(time_heading), event(event_heading);
    const bool names_time = time.has_time || time.has_survival || !time.endpoint.empty();
    const bool is_time = !time.has_other_word && !time.has_status &&
                         (time.has_event ? time.has_time || time.has_time_unit : names_time || time.has_time_unit);
    const bool names_event = event.has_event || event.has_survival || !event.endpoint.empty();
    const bool is_event =
        !event.has_other_word && !event.has_time && !event.has_time_unit && (names_event || event.has_status);
    if (!is_time || !is_event) return SurvivalHeadings::unrelated;
    if (time.endpoint == event.endpoint && names_time && names_event) return SurvivalHeadings::certain;
    // A bare unit, such as years, may be an age. An event that names no endpoint is a death, so it goes with os.
    const bool is_compatible = time.endpoint.empty() || (time.endpoint == "os" && event.endpoint.empty());
    return is_compatible && (names_time || event.has_event) ? SurvivalHeadings::ambiguous : SurvivalHeadings::unrelated;
}

bool is_plausible_survival(const Trait& survival, SurvivalHeadings headings) {
    std::set<double> events;
    for (std::size_t i = 0; i < survival.values.size(); ++i) {
        if (!std::isnan(survival.values[i])) events.insert(survival.parts.at(0).values[i]);
    }
    const Trait times{"", survival.values};
    return events.size() == 2 && !is_binary_number(times) &&
           (headings == SurvivalHeadings::certain || !is_few_valued(times));
}

Trait parse_events(Trait labels) {
    std::vector<double> codes;
    codes.reserve(labels.levels.size());
    for (const std::string& label : labels.levels) codes.push_back(parse_event_label(label).value_or(missing));
    const double censored = std::ranges::contains(codes, 2) ? 1 : 0;
    if (!std::ranges::all_of(codes, [&](double code) { return code == censored || code == censored + 1; })) {
        throw DataError(
            fmt::format("the event column {} must hold 1 for an event and 0 for a censored time, got {}; recode it",
                        labels.name, format_name_list(labels.levels)));
    }
    for (double& value : labels.values) value = std::isnan(value) ? value : codes[static_cast<Index>(value)] - censored;
    return {std::move(labels.name), std::move(labels.values)};
}

}  // namespace gclust
