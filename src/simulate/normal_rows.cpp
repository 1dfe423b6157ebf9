#include "simulate/normal_rows.hpp"

#include <fmt/format.h>

#include <cmath>

#include "core/memory.hpp"
#include "core/parallel.hpp"

namespace gclust {

std::vector<std::string> make_numbered_names(std::string_view stem, std::size_t count, std::size_t digits) {
    std::vector<std::string> names(count);
    for (std::size_t i = 0; i < count; ++i) names[i] = fmt::format("{}{:0{}}", stem, i + 1, digits);
    return names;
}

Simulation draw_independent_genes(std::size_t genes, std::size_t samples, std::uint64_t seed) {
    if (const double values = static_cast<double>(genes) * static_cast<double>(samples); values > 1e6) {
        require_memory(values * sizeof(double), fmt::format("a table of {} genes and {} samples", genes, samples),
                       "ask for fewer genes or samples");
    }
    Table table{make_numbered_names("g", genes), make_numbered_names("s", samples),
                Matrix::make_uninitialised(genes, samples)};
    parallel_for_chunks(genes, 256, [&](std::size_t begin, std::size_t end) {
        for (std::size_t gene = begin; gene < end; ++gene) {
            Random random(seed, gene + 1);
            for (double& value : table.values.get_row(gene)) value = random.draw_normal();
        }
    });
    return {std::move(table), {std::vector<Index>(genes, 0)}};
}

Matrix draw_normal_matrix(std::size_t rows, std::size_t columns, Random& random) {
    Matrix matrix = Matrix::make_uninitialised(rows, columns);
    for (double& value : matrix.values()) value = random.draw_normal();
    return matrix;
}

void apply_loading(std::span<double> row, std::span<const double> factor, double loading) {
    const double own = std::sqrt(1 - loading * loading);
    for (std::size_t j = 0; j < row.size(); ++j) row[j] = loading * factor[j] + own * row[j];
}

}  // namespace gclust
