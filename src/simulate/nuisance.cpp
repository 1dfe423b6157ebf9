#include "gclust/simulate/nuisance.hpp"

#include <array>

#include "core/parallel.hpp"
#include "simulate/normal_rows.hpp"

namespace gclust {
namespace {

void mix_samples(std::span<double> row, Nuisance nuisance, Random& random) {
    switch (nuisance) {
        case Nuisance::none:
            break;
        case Nuisance::paired:
            for (std::size_t j = 1; j < row.size(); j += 2) {
                row[j] = (row[j] - row[j - 1]) / 2;
                row[j - 1] = -row[j];
            }
            break;
        case Nuisance::uneven:
            for (std::size_t j = 1; j < row.size(); j += 2) row[j] *= 3;
            break;
        case Nuisance::replicates:
            for (std::size_t j = 1; j < row.size(); j += 2) row[j] = row[j - 1];
            for (double& value : row) value += 0.3 * random.draw_normal();
            break;
        case Nuisance::time:
            for (std::size_t j = 1; j < row.size(); ++j) apply_loading(row.subspan(j, 1), row.subspan(j - 1, 1), 0.7);
            break;
        case Nuisance::batches:
            std::array<double, 6> shifts{};
            for (double& shift : shifts) shift = 0.7 * random.draw_normal();
            for (std::size_t j = 0; j < row.size(); ++j) row[j] += shifts[j % shifts.size()];
    }
}

}  // namespace

void add_nuisance(Matrix& values, Nuisance nuisance, std::uint64_t seed) {
    parallel_for_chunks(values.get_row_count(), 256, [&](std::size_t begin, std::size_t end) {
        for (std::size_t gene = begin; gene < end; ++gene) {
            // The lower streams drew the genes themselves.
            Random random(seed, values.get_row_count() + 1 + gene);
            mix_samples(values.get_row(gene), nuisance, random);
        }
    });
}

}  // namespace gclust
