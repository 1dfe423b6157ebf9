#include "annotate/mismatch.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <span>

#include "core/message_format.hpp"
#include "gclust/core/error.hpp"

namespace gclust {

void throw_mismatch(std::string_view what, std::string_view left_name, const std::vector<std::string>& left,
                    std::string_view right_name, const std::vector<std::string>& right, std::size_t shared,
                    std::string_view remedy) {
    const auto format_examples = [](std::span<const std::string> names) {
        return fmt::format("'{}'", fmt::join(names.first(std::min<std::size_t>(names.size(), 3)), "', '"));
    };
    const std::string few = shared == 0 ? fmt::format("no {}", what) : "only " + format_count(shared, what);
    throw DataError(fmt::format("{} of {} (such as {}) {} in {} (such as {}); {}", few, left_name,
                                format_examples(left), shared > 1 ? "are" : "is", right_name, format_examples(right),
                                remedy));
}

}  // namespace gclust
