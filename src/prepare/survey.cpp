#include "prepare/survey.hpp"

#include <algorithm>
#include <cmath>
#include <mutex>

namespace gclust {

MissingValues find_missing_values(const TableView& table) {
    std::vector<std::size_t> in_sample(table.samples.size());
    std::mutex adding;
    for_each_block(table.values, [&](Index, const Matrix& block) {
        if (std::ranges::count_if(block.values(), [](double value) { return std::isnan(value); }) == 0) return;
        const std::scoped_lock lock(adding);
        for (std::size_t row = 0; row < block.get_row_count(); ++row) {
            for (std::size_t sample = 0; sample < block.get_column_count(); ++sample)
                in_sample[sample] += std::isnan(block(row, sample)) ? 1 : 0;
        }
    });
    MissingValues gaps;
    for (std::size_t sample = 0; sample < table.samples.size(); ++sample) {
        gaps.entry_count += in_sample[sample];
        if (in_sample[sample] == table.genes.size()) gaps.empty_samples.push_back(table.samples[sample]);
    }
    return gaps;
}

}  // namespace gclust
