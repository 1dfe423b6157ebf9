#pragma once

#include <vector>

#include "core/random.hpp"
#include "gclust/correlation/links.hpp"

namespace gclust::test {

/// Groups of `group` genes that are linked with the chance `inside`, and otherwise with `between`.
inline std::vector<Link> make_random_links(Index genes, Index group, double inside, double between,
                                           std::uint64_t seed) {
    Random random(seed);
    std::vector<Link> links;
    for (Index a = 0; a < genes; ++a) {
        for (Index b = a + 1; b < genes; ++b) {
            if (random.draw_uniform() < (a / group == b / group ? inside : between)) links.push_back({a, b, 1});
        }
    }
    return links;
}

}  // namespace gclust::test
