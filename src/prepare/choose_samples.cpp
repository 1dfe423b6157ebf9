#include "gclust/prepare/choose_samples.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <unordered_set>

#include "core/fields.hpp"
#include "core/message_format.hpp"
#include "gclust/core/error.hpp"

namespace gclust {
namespace {

std::unordered_set<std::string_view> check_names(const std::vector<std::string>& names,
                                                 const std::vector<std::string>& samples) {
    if (names.empty()) return {};
    const std::unordered_set<std::string_view> known(samples.begin(), samples.end());
    for (const std::string& name : names) {
        if (known.contains(name)) continue;
        throw DataError(fmt::format("no sample is named '{}'; there are {}", name, format_name_list(samples)));
    }
    return {names.begin(), names.end()};
}

/// The number that stands for `text` among a trait's values.
double find_value(const Trait& trait, const std::string& text) {
    const double value = trait.is_text()
                             ? static_cast<double>(std::ranges::find(trait.levels, text) - trait.levels.begin())
                             : parse_number(text).value_or(missing);
    if (std::ranges::count(trait.values, value) > 0) return value;
    throw DataError(fmt::format("no sample has '{}' as its {}{}", text, trait.name,
                                trait.is_text() ? "; there are " + format_name_list(trait.levels) : ""));
}

}  // namespace

std::vector<Index> choose_samples(const std::vector<std::string>& samples, const SampleSheet& sheet,
                                  const SampleChoice& choice) {
    const auto keep = check_names(choice.keep, samples);
    const auto drop = check_names(choice.drop, samples);
    std::vector<Index> chosen = make_index_range(samples.size());
    std::erase_if(chosen,
                  [&](Index i) { return drop.contains(samples[i]) || !(keep.empty() || keep.contains(samples[i])); });

    for (const Trait& trait : sheet.traits) {
        std::vector<double> accepted_values;
        for (const Condition& condition : choice.where) {
            if (condition.column == trait.name) accepted_values.push_back(find_value(trait, condition.value));
        }
        if (!accepted_values.empty())
            std::erase_if(chosen, [&](Index i) { return std::ranges::count(accepted_values, trait.values[i]) == 0; });
    }
    for (const Trait& covariate : sheet.covariates) {
        const auto is_unknown = [&](Index i) { return std::isnan(covariate.values[i]); };
        std::vector<Index> unknown;
        std::ranges::copy_if(chosen, std::back_inserter(unknown), is_unknown);
        if (!unknown.empty() && !choice.drop_incomplete) {
            throw DataError(
                fmt::format("the sample sheet gives no {} for {}; fill it in, or leave such samples out with gclust "
                            "prepare ‹drop-incomplete›",
                            covariate.name, format_name_list(gather_elements(samples, unknown))));
        }
        std::erase_if(chosen, is_unknown);
    }
    if (chosen.empty()) throw DataError("no sample meets all of the conditions");
    return chosen;
}

}  // namespace gclust
