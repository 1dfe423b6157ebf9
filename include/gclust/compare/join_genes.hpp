#pragma once

#include <string>
#include <vector>

#include "gclust/core/partition.hpp"

namespace gclust {

/// How to treat a gene that only some of the lists have.
enum class AbsentGenePolicy { skip, unassigned };

/// The genes of several module tables, joined by name.
class GeneJoin {
public:
    /// Each list must name a gene at most once.
    GeneJoin(std::span<const std::span<const std::string>> lists, AbsentGenePolicy absent);

    /// The genes that are compared: those in every list, or with `Absent::unassigned` those in any.
    std::size_t size() const { return size_; }
    /// The genes that some list lacks.
    std::size_t get_partial_count() const { return partial_; }

    /// A list's partition over the compared genes. Modules keep their numbers, so some may be left empty.
    Partition map_partition(std::size_t list, const Partition& partition) const;
    /// Values of the compared genes, in the order of a list; NaN for a gene that was skipped.
    std::vector<double> map_values_back(std::size_t list, const std::vector<double>& values) const;

private:
    std::vector<std::vector<Index>> indices_;  // for each list's genes; `size_` and above for a skipped one
    std::size_t size_ = 0;
    std::size_t partial_ = 0;
};

}  // namespace gclust
