#include "correlation/packing.hpp"

#include <algorithm>
#include <new>

#include "core/parallel.hpp"

namespace gclust {

std::shared_ptr<float> allocate_floats(std::size_t count) {
    static constexpr std::align_val_t cache_line{64};
    return {static_cast<float*>(operator new(count * sizeof(float), cache_line)),
            [](float* floats) { operator delete(floats, cache_line); }};
}

std::vector<Panel> pack_panels(std::span<const Index> genes, const std::function<Panel(std::span<const Index>)>& pack) {
    std::vector<Panel> panels((genes.size() + tile_size - 1) / tile_size);
    parallel_for_chunks(genes.size(), tile_size, [&](std::size_t begin, std::size_t end) {
        panels[begin / tile_size] = pack(genes.subspan(begin, end - begin));
    });
    return panels;
}

Panel pack_rows(const MatrixView& values, std::span<const Index> genes) {
    const std::size_t depth = values.get_column_count();
    const std::size_t padded = get_padded_count(genes.size());
    Panel panel{{genes.begin(), genes.end()}, allocate_floats(padded * depth)};
    Matrix group = Matrix::make_uninitialised(group_size, depth);
    for (std::size_t first = 0; first < padded; first += group_size) {
        const auto some = genes.subspan(std::min(first, genes.size()));
        const std::size_t count = std::min(group_size, some.size());
        values.read(some.first(count), group.values().first(count * depth));
        std::ranges::fill(group.values().subspan(count * depth), 0);
        float* line = get_packed_gene(panel, depth, first);
        for (std::size_t sample = 0; sample < depth; ++sample, line += group_size) {
            for (std::size_t i = 0; i < group_size; ++i) line[i] = static_cast<float>(group(i, sample)) + 0.0F;
        }
    }
    return panel;
}

Panel pack_profiles(const Profiles& profiles, std::span<const Index> genes, float gap_mark) {
    Panel panel = pack_rows(profiles.get_vectors(), genes);
    const std::size_t depth = profiles.samples.size();
    for (std::size_t i = 0; i < genes.size(); ++i) {
        float* values = get_packed_gene(panel, depth, i);
        if (profiles.exclusion[genes[i]] != Exclusion::none) {
            for (std::size_t sample = 0; sample < depth; ++sample) values[sample * group_size] = missing;
            continue;
        }
        for (Index gap : profiles.gaps[genes[i]]) values[gap * group_size] = gap_mark;
        panel.has_gaps |= !profiles.gaps[genes[i]].empty();
    }
    return panel;
}

}  // namespace gclust
