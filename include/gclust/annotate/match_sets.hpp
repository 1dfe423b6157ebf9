#pragma once

#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "gclust/annotate/gene_sets.hpp"
#include "gclust/core/gene_names.hpp"
#include "gclust/core/matrix.hpp"
#include "gclust/stats/hypergeometric.hpp"
#include "gclust/stats/p_values.hpp"

namespace gclust {

struct MatchOptions {
    /// The genes that could have been in a module. Without it: the table's genes that are in any set.
    std::optional<std::vector<std::string>> background = {};
    std::size_t min_set_size = 1;  // counted within the background
    std::size_t max_set_size = std::numeric_limits<std::size_t>::max();
    GeneNames names = {};  // a gene whose id no set has is matched by its symbol
};

/// Gene sets laid over the genes of a table, ready to test any number of partitions of those genes.
struct MatchedSets {
    struct Set {
        std::string name;
        std::string description;
        Index size;  // within the background
    };

    std::vector<Set> sets;                         // those to test, by name
    std::vector<std::vector<Index>> sets_of_gene;  // for each gene of the table, rising
    std::vector<bool> in_background;               // for each gene of the table
    std::vector<Index> first_copy;  // for each gene, the first with the same id or symbol: they count as one gene
    std::size_t background_size = 0;
    std::size_t matched_genes = 0;  // the table's genes that the file names
    HypergeometricTail tail;
    std::vector<std::string> notes;  // how names were matched, where not exactly
};

/// Matches genes as `match_names` does, and a group by each of its members. Throws a DataError with examples from both
/// sides if next to none match.
MatchedSets match_sets(const GeneSets& sets, const std::vector<std::string>& genes, const MatchOptions& options = {});

}  // namespace gclust
