#include "core/resample.hpp"

#include <algorithm>

#include "core/parallel.hpp"
#include "core/random.hpp"

namespace gclust {

std::vector<Index> draw_samples(const std::vector<std::string>& names, std::uint64_t seed) {
    std::vector<Index> samples = order_by_name(names);
    Random(seed).shuffle(samples);
    samples.resize((4 * samples.size() + 2) / 5);
    std::sort(samples.begin(), samples.end());
    return samples;
}

TableView resample_table(const TableView& table, std::uint64_t seed) {
    return select_samples(table, draw_samples(table.samples, seed));
}

Table shuffle_each_gene(const TableView& table, std::uint64_t seed) {
    const std::vector<Index> genes = order_by_name(table.genes);
    Table shuffled = to_table(select_samples(table, order_by_name(table.samples)));
    parallel_for_chunks(genes.size(), 256, [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) Random(seed, i).shuffle(shuffled.values.get_row(genes[i]));
    });
    return shuffled;
}

}  // namespace gclust
