#pragma once

#include <span>

#include "models/cells/residuals.hpp"

namespace gclust {

struct CellModel::Fitted : Residuals {
    using Residuals::Residuals;

    /// `rows` has the row index of each of the partition's genes. If `request.output_genes` is empty, only the members
    /// are fitted.
    GeneFits fit_factors(std::span<const Index> rows, const Partition& partition, std::span<const double> weights,
                         Request request) const;
};

}  // namespace gclust
