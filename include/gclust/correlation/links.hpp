#pragma once

#include <span>
#include <vector>

#include "gclust/correlation/tiles.hpp"

namespace gclust {

/// Two genes, as positions in the list that was searched.
struct Link {
    Index a;
    Index b;
    float r;
};

struct LinkOptions {
    double threshold = 0.8;
    bool is_signed = false;
};

/// Every pair of `genes` whose strength reaches the threshold. Throws early if the links would not fit in memory. The
/// set of pairs is exact; r comes from `select_screening_source`, so for many genes it is accurate to about 1e-5.
std::vector<Link> find_links(const TileSource& source, std::span<const Index> genes, const LinkOptions& options);

/// Whether a link's strength reaches the threshold, settled in double precision where its r cannot tell.
bool reaches_threshold(const TileSource& source, std::span<const Index> genes, const Link& link,
                       const LinkOptions& options);

struct SampledLinks {
    std::vector<Link> strong;
    std::vector<Link> sample;
};

/// Gathers, from one pass over the pairs of `genes` genes, those above the threshold and a random `share` of the
/// others.
class LinkSampler {
public:
    LinkSampler(std::size_t genes, const LinkOptions& options, double share, std::uint64_t seed);

    void add(const Tile& tile);
    SampledLinks finish() &&;

private:
    std::size_t genes_;
    bool is_signed_;
    double share_;
    std::uint64_t seed_;
    std::vector<float> floors_;
    std::vector<std::vector<Link>> strong_, sample_;  // by band of rows
};

}  // namespace gclust
