#pragma once

#include <span>
#include <vector>

#include "clustering/mmc/problem.hpp"

namespace gclust {

/// A gene's weight to all other genes, in units of its own strongest pair, so that none underflows however weak it is.
struct Attachment {
    double degree = 0;
    double to_own = 0;     // to its own module
    Index competitor = 0;  // another module, or its own if there is none
    double to_competitor = 0;
};

/// Every gene's attachment, from one pass over the problem's screen. Its competitor is the other module that it has the
/// most weight to.
std::vector<Attachment> screen_attachments(const Problem& problem, double beta, std::span<const Index> labels);

/// Sums the weights between some genes and others, from the problem's source.
class WeightAccumulator {
public:
    /// `labels` only order the genes, which is fastest with a module's together.
    WeightAccumulator(const Problem& problem, double beta, std::span<const Index> labels);

    /// The attachments of `genes`. A competitor is the other module whose weight most exceeds what its share of all
    /// weight leads one to expect.
    std::vector<Attachment> compute_attachments(std::span<const Index> genes, std::span<const Index> labels,
                                                std::span<const double> shares) const;

    /// Every gene's weight to `others` together.
    std::vector<double> sum_weights_to_set(std::span<const Index> others) const;

    /// In row i and column j, the weight of `band[j]` to `others[i]`. A band has at most `tile_size` genes.
    Matrix compute_pair_weights(std::span<const Index> others, std::span<const Index> band) const;

private:
    /// Genes, and their panels.
    struct Packed {
        std::vector<Index> genes;
        std::vector<Panel> panels;
    };

    Packed pack_genes(std::span<const Index> genes) const;
    /// In row g and column j, the weight of the j-th gene of a panel of `columns` to the `rows` whose group is g.
    Matrix sum_weights_by_group(const Packed& rows, std::span<const Index> groups, std::size_t group_count,
                                const Packed& columns, std::size_t panel) const;

    const Problem& problem_;
    float beta_;
    Packed all_;
};

}  // namespace gclust
