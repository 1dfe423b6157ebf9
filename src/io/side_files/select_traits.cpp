#include "io/side_files/select_traits.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <optional>
#include <ranges>
#include <set>
#include <utility>

#include "annotate/derived_traits.hpp"
#include "core/fields.hpp"
#include "core/message_format.hpp"
#include "gclust/core/error.hpp"
#include "io/composed.hpp"
#include "io/side_files/survival_columns.hpp"

namespace gclust {
namespace {

void remove_repeated_messages(std::vector<std::string>& messages) {
    std::set<std::string> seen;
    std::erase_if(messages, [&](const std::string& message) { return !seen.insert(message).second; });
}

Index find_reference_level(const Trait& trait, const std::string& label) {
    auto level = std::ranges::find(trait.levels, normalize_unicode(label));
    if (const std::optional<double> number = parse_number(label); number && level == trait.levels.end())
        level = std::ranges::find(trait.levels, number, [](const std::string& text) { return parse_number(text); });
    if (level == trait.levels.end()) {
        throw DataError(fmt::format("the ‹reference› '{}' is not a level of {}; choose one of {}", label, trait.name,
                                    format_name_list(trait.levels)));
    }
    return static_cast<Index>(level - trait.levels.begin());
}

class TraitSelector {
public:
    TraitSelector(const std::vector<CandidateColumn>& candidates, const SheetOptions& options, SampleSheet& result)
        : candidates_(candidates), options_(options), result_(result) {
        for (const std::string& name : options.traits) {
            if (options.with_designs && !has_column(name) && name.contains(':')) {
                interactions_.push_back(split_interaction(name));
            } else {
                named_traits_.insert(get_column(name).name);
            }
        }
        for (const auto* list : {&options.covariates, &options.categorical, &options.numeric, &options.survival})
            std::ranges::for_each(*list, [&](const std::string& name) { get_column(name); });
        if (!options.unit.empty()) get_column(options.unit);
        for (const std::string& text : options.references) add_reference(text);
    }

    void select_all() {
        if (options_.with_designs) find_survival_traits();
        for (const CandidateColumn& column : candidates_) {
            try {
                select_column(column);
            } catch (const DataError& error) {
                if (named_traits_.contains(column.name) || has_stated_use(column.name)) throw;
                result_.warnings.push_back(fmt::format("set aside the column {}: {}", column.name, error.what()));
            }
        }
        for (const auto& [first, second] : interactions_)
            result_.traits.push_back(make_interaction(read_factor(first), read_factor(second)));
        // A column that has several uses is read several times.
        remove_repeated_messages(result_.notes);
        remove_repeated_messages(result_.warnings);
    }

private:
    bool has_column(const std::string& name) const {
        return std::ranges::contains(candidates_, name, &CandidateColumn::name);
    }

    const CandidateColumn& get_column(const std::string& name) const {
        const auto count = std::ranges::count(candidates_, name, &CandidateColumn::name);
        if (count > 1) throw DataError(fmt::format("{} columns are named '{}'; rename them", count, name));
        if (count == 0) {
            throw DataError(fmt::format("no column is named '{}'; there are {}", name,
                                        fmt::join(candidates_ | std::views::transform(&CandidateColumn::name), ", ")));
        }
        return *std::ranges::find(candidates_, name, &CandidateColumn::name);
    }

    /// Splits `text` at the last `separator` that follows a heading, since a heading may contain one too.
    std::pair<std::string, std::string> split_after_heading(const std::string& text, char separator) const {
        std::size_t at = text.rfind(separator);
        while (at != text.find(separator) && !has_column(text.substr(0, at))) at = text.rfind(separator, at - 1);
        return {get_column(text.substr(0, at)).name, text.substr(at + 1)};
    }

    std::pair<std::string, std::string> split_interaction(const std::string& text) const {
        const auto [first, second] = split_after_heading(text, ':');
        if (first == second || (second.contains(':') && !has_column(second)))
            throw UsageError(fmt::format("an interaction in ‹trait› must have two different columns, got '{}'", text));
        return {first, get_column(second).name};
    }

    void add_reference(const std::string& text) {
        if (!text.contains('=')) throw UsageError(fmt::format("‹reference› must be COLUMN=LEVEL, got '{}'", text));
        const auto [name, level] = split_after_heading(text, '=');
        if (!references_.emplace(name, level).second)
            throw UsageError(fmt::format("‹reference› names the column {} twice; keep one level", name));
        if (std::ranges::contains(options_.numeric, name))
            throw UsageError(fmt::format("‹reference› needs the levels of {}; remove it from ‹numeric›", name));
        named_traits_.insert(name);
    }

    ColumnType get_stated_type(const std::string& name) const {
        if ((!name.empty() && name == options_.unit) || std::ranges::contains(options_.categorical, name))
            return ColumnType::labels;
        return std::ranges::contains(options_.numeric, name) ? ColumnType::numbers : ColumnType::unspecified;
    }

    bool has_stated_use(const std::string& name) const {
        return get_stated_type(name) != ColumnType::unspecified || std::ranges::contains(options_.covariates, name);
    }

    bool is_trait(const CandidateColumn& column) const {
        const bool takes_all = options_.traits.empty() || options_.with_all_traits;
        const bool is_unit = !options_.unit.empty() && column.name == options_.unit;
        return named_traits_.contains(column.name) || (takes_all && column.is_default_trait && !is_unit &&
                                                       !std::ranges::contains(options_.covariates, column.name));
    }

    Trait read_column(const CandidateColumn& column) const {
        return column.read(
            {get_stated_type(column.name), std::ranges::contains(options_.covariates, column.name), options_.missing});
    }

    bool has_implicit_groups(const Trait& trait) const {
        return options_.with_designs && get_stated_type(trait.name) == ColumnType::unspecified && is_few_valued(trait);
    }

    /// The column as levels if it has a reference or implicit groups, and else as it is.
    Trait convert_to_factor(Trait trait) const {
        const auto reference = references_.find(trait.name);
        const bool has_groups = has_implicit_groups(trait);
        if (has_groups || (reference != references_.end() && !trait.is_text()))
            trait = convert_numbers_to_labels(trait);
        if (has_groups) trait.kind = TraitKind::groups;
        if (reference != references_.end()) trait.reference = find_reference_level(trait, reference->second);
        return trait;
    }

    Trait read_factor(const std::string& name) const {
        Trait factor = convert_to_factor(read_column(get_column(name)));
        const bool is_stated = get_stated_type(name) == ColumnType::numbers;
        return !is_stated && is_binary_number(factor) ? convert_numbers_to_labels(factor) : factor;
    }

    void add_survival_trait(const std::string& time, const std::string& event, Trait survival) {
        survival_traits_.emplace(time, std::move(survival));
        event_columns_.insert(event);
    }

    Trait read_survival(const CandidateColumn& time, const CandidateColumn& event) const {
        return make_survival(time.read({ColumnType::numbers, false, options_.missing}),
                             parse_events(event.read({ColumnType::labels, false, options_.missing})));
    }

    void find_survival_traits() {
        if (const std::vector<std::string>& names = options_.survival; !names.empty()) {
            if (names.size() != 2 || names[0] == names[1])
                throw UsageError(
                    fmt::format("‹survival› must be two columns, TIME,EVENT, got '{}'", fmt::join(names, ",")));
            add_survival_trait(names[0], names[1], read_survival(get_column(names[0]), get_column(names[1])));
            // It comes before any that is only detected, since a figure takes the first.
            result_.traits.push_back(survival_traits_.at(names[0]));
        }
        for (const CandidateColumn& time : candidates_) {
            if (!is_trait(time) || has_stated_use(time.name) || references_.contains(time.name)) continue;
            for (const CandidateColumn& event : candidates_) {
                if (&event != &time && !has_stated_use(event.name) && !survival_traits_.contains(time.name))
                    detect_survival_trait(time, event);
            }
        }
    }

    void detect_survival_trait(const CandidateColumn& time, const CandidateColumn& event) {
        const SurvivalHeadings headings = match_survival_headings(time.name, event.name);
        if (headings == SurvivalHeadings::unrelated) return;
        try {
            Trait survival = read_survival(time, event);
            if (!is_plausible_survival(survival, headings)) return;
            add_survival_trait(time.name, event.name, std::move(survival));
        } catch (const DataError&) {
            return;  // the values are not times and events, so the columns are ordinary traits
        }
        result_.notes.push_back(fmt::format(
            "{0} and {1} are taken as a survival time and its event; ‹numeric› {0} takes them as two traits", time.name,
            event.name));
    }

    void select_column(const CandidateColumn& column) {
        const auto survival = survival_traits_.find(column.name);
        const bool is_survival = survival != survival_traits_.end();
        if (is_survival && !std::ranges::contains(options_.survival, column.name))
            result_.traits.push_back(survival->second);
        const bool is_tested = is_trait(column) && !is_survival && !event_columns_.contains(column.name);
        const bool is_covariate = std::ranges::contains(options_.covariates, column.name);
        const bool is_unit = !options_.unit.empty() && column.name == options_.unit;
        if (!is_tested && !is_covariate && !is_unit) return;
        Trait trait = read_column(column);
        if (is_unit) result_.unit = trait;
        if (is_covariate) result_.covariates.push_back(trait);
        if (!is_tested) return;
        if (has_implicit_groups(trait)) result_.traits.push_back(trait);
        result_.traits.push_back(convert_to_factor(std::move(trait)));
    }

    const std::vector<CandidateColumn>& candidates_;
    const SheetOptions& options_;
    SampleSheet& result_;
    std::set<std::string> named_traits_;
    std::vector<std::pair<std::string, std::string>> interactions_;
    std::map<std::string, std::string> references_;  // by heading
    std::map<std::string, Trait> survival_traits_;   // by the heading of the time
    std::set<std::string> event_columns_;
};

}  // namespace

void select_traits(const std::vector<CandidateColumn>& candidates, const SheetOptions& options, SampleSheet& result) {
    TraitSelector(candidates, options, result).select_all();
}

}  // namespace gclust
