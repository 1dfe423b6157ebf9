#include "models/covariance/loadings.hpp"

#include <algorithm>

namespace gclust {

FirstComponent compute_first_component(const PaddedFloatMatrix& rows, std::span<const Index> members) {
    constexpr int iteration_count = 6;
    FirstComponent component{PaddedFloatMatrix(1, rows.get_width()), std::vector<float>(members.size())};
    PaddedFloatMatrix next(1, rows.get_width());
    const auto factor = component.factor[0], sum = next[0];
    for (Index row : members) add_scaled(sum, dot(rows[row], sum) < 0 ? -1 : 1, rows[row]);
    for (int iteration = 0; iteration < iteration_count; ++iteration) {
        std::ranges::copy(sum, factor.begin());
        normalise(factor);
        std::ranges::fill(sum, 0);
        for (std::size_t i = 0; i < members.size(); ++i) {
            component.loadings[i] = dot(rows[members[i]], factor);
            add_scaled(sum, component.loadings[i], rows[members[i]]);
        }
    }
    return component;
}

}  // namespace gclust
