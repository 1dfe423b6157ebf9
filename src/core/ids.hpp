#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace gclust {

/// Makes `ids` distinct: the repeats of `TP53` become `TP53~2`, `TP53~3`, passing over numbers that the list already
/// uses, and an empty id becomes `unnamed`. Returns a warning for each of the two, about a `noun` such as "gene id".
std::vector<std::string> deduplicate_ids(std::vector<std::string>& ids, std::string_view noun);

/// A warning if some of `ids` are dates, as spreadsheets make of `MARCH1` and `SEPT2`; none otherwise.
std::vector<std::string> find_date_like_ids(const std::vector<std::string>& ids);

/// The id as spelt in the input file, without the suffix that `deduplicate_ids` added.
std::string_view get_original_id(std::string_view id);

}  // namespace gclust
