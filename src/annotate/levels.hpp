#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "gclust/annotate/sample_sheet.hpp"

namespace gclust {

/// A level needs this many samples to be tested, and a survival endpoint this many events.
inline constexpr std::size_t min_level_size = 3;

/// The number in each of `levels`, if they all are numbers or differ only in one, as "day 2" and "day 10" do.
std::optional<std::vector<double>> parse_level_numbers(std::span<const std::string> levels);

/// A text trait with a level for each distinct value of `numbers`, in ascending order.
Trait convert_numbers_to_labels(const Trait& numbers);

/// Whether a numeric trait takes a few repeated values, as a time point, a dose or a cluster number does.
bool is_few_valued(const Trait& trait);

/// "tissue: liver", or the trait's own name without a level.
std::string format_trait_label(const Trait& trait, std::optional<Index> level);

/// A numeric trait that is 1 where `trait` has the level, and 0 where it has another.
Trait make_indicator(const Trait& trait, Index level);

/// How many of `samples` have each value of a trait that is known for all of them.
std::map<double, std::size_t> count_values(const Trait& trait, std::span<const Index> samples);

/// Whether most of `samples` have a level of their own in a text trait.
bool is_identifier(const Trait& trait, std::span<const Index> samples);

/// Whether `level_size` of `all` samples can be compared with the rest, which takes three on each side. A test of fewer
/// only says that those samples are odd.
bool is_comparable(std::size_t level_size, std::size_t all);

/// The size from which levels of these sizes can be compared: `min_level_size`, or 2 where pairs hold most of the
/// samples, as in a paired design or one in duplicate.
std::size_t choose_min_level_size(std::span<const Index> level_sizes);

/// `samples` without those of a level too rare to compare. The two values of a binary number count as levels.
std::vector<Index> drop_rare_levels(const Trait& trait, std::vector<Index> samples);

/// As in Trixy, a value is a keyword if at least 10% of the samples whose trait is known have it. It must also have
/// enough samples to compare.
bool is_keyword(const Trait& trait, double value);

}  // namespace gclust
