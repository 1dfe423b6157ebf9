#include "prepare/average_samples.hpp"

#include <fmt/format.h>

#include <cmath>

#include "core/message_format.hpp"
#include "core/parallel.hpp"
#include "gclust/core/error.hpp"
#include "gclust/core/partition.hpp"
#include "gclust/prepare/transform.hpp"

namespace gclust {

Table average_samples(const Table& table, const Trait& groups) {
    if (!groups.is_text()) throw UsageError(groups.name + " must hold labels, not amounts, to average by");
    std::vector<Index> labels;
    std::vector<std::string> unknown;
    for (std::size_t sample = 0; sample < table.samples.size(); ++sample) {
        const double level = groups.values[sample];
        std::isnan(level) ? unknown.push_back(table.samples[sample]) : labels.push_back(static_cast<Index>(level));
    }
    if (!unknown.empty()) {
        throw DataError(fmt::format("the sample sheet gives no {} for {}; fill it in, or use ‹drop-samples›",
                                    groups.name, format_name_list(unknown)));
    }
    const std::vector<std::vector<Index>> members = group_by_label(labels);
    Table means{table.genes, {}, Matrix::make_uninitialised(table.genes.size(), members.size())};
    for (const std::vector<Index>& samples : members) means.samples.push_back(groups.levels[labels[samples.front()]]);
    parallel_for_chunks(table.genes.size(), 256, [&](std::size_t begin, std::size_t end) {
        std::vector<double> values;
        for (std::size_t gene = begin; gene < end; ++gene) {
            for (std::size_t group = 0; group < members.size(); ++group) {
                values.clear();
                for (Index sample : members[group]) values.push_back(table.values(gene, sample));
                means.values(gene, group) = compute_observed_mean(values);
            }
        }
    });
    return means;
}

}  // namespace gclust
