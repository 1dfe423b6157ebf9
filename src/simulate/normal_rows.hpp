#pragma once

#include "core/random.hpp"
#include "gclust/simulate/simulation.hpp"

namespace gclust {

/// The stem followed by 1, 2 and so on, padded with zeros to `digits`, which can put them in byte order too.
std::vector<std::string> make_numbered_names(std::string_view stem, std::size_t count, std::size_t digits = 1);

/// Independent N(0, 1) genes in no module, which the models then mix. Row i takes stream i + 1 of the seed, and stream
/// 0 is left to the model.
Simulation draw_independent_genes(std::size_t genes, std::size_t samples, std::uint64_t seed);

/// A matrix of N(0, 1) values.
Matrix draw_normal_matrix(std::size_t rows, std::size_t columns, Random& random);

/// Gives the N(0, 1) values of `row` the correlation `loading` with those of `factor`, and keeps their variance.
void apply_loading(std::span<double> row, std::span<const double> factor, double loading);

}  // namespace gclust
