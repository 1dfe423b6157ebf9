#include "correlation/row_sums.hpp"

#include <algorithm>

#include "gclust/correlation/tiles.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "correlation/row_sums.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "correlation/strength-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace gclust::HWY_NAMESPACE {

void add_strengths(const Tile& tile, const float* weights, bool is_signed, double* sums) {
    const hn::CappedTag<float, 16> d;
    constexpr std::size_t lanes = hn::MaxLanes(d);
    HWY_ALIGN float column_sums[tile_size] = {};
    for (std::size_t i = 0; i < tile.rows; ++i) {
        const auto row_weight = hn::Set(d, weights[tile.first_row + i]);
        auto row_sum = hn::Zero(d);
#pragma GCC unroll 12
        for (std::size_t j = 0; j < tile_size; j += lanes) {
            const auto value = zero_if_nan(load_strength(d, tile.get_row(i) + j, is_signed));
            row_sum = hn::MulAdd(value, hn::LoadU(d, weights + tile.first_column + j), row_sum);
            hn::Store(hn::MulAdd(value, row_weight, hn::Load(d, column_sums + j)), d, column_sums + j);
        }
        sums[tile.first_row + i] += hn::GetLane(hn::SumOfLanes(d, row_sum));
    }
    for (std::size_t j = 0; j < tile.columns; ++j) sums[tile.first_column + j] += column_sums[j];
}

void add_moments(const Tile& tile, const double* weights, Moments* moments) {
    const hn::CappedTag<double, 8> d;
    const hn::Rebind<float, decltype(d)> narrow;
    constexpr std::size_t lanes = hn::MaxLanes(d);
    const auto sum_lanes = [&](auto values) HWY_ATTR { return hn::GetLane(hn::SumOfLanes(d, values)); };
    const auto add_to = [&](double* target, auto values)
                            HWY_ATTR { hn::Store(hn::Add(hn::Load(d, target), values), d, target); };
    HWY_ALIGN double counts[tile_size] = {}, sums[tile_size] = {}, squares[tile_size] = {};
    for (std::size_t i = 0; i < tile.rows; ++i) {
        const auto row_weight = hn::Set(d, weights[tile.first_row + i]);
        auto count = hn::Zero(d), sum = count, square = count;
        for (std::size_t j = 0; j < tile.columns; j += lanes) {
            const auto given = hn::PromoteTo(d, load_strength(narrow, tile.get_row(i) + j, false));
            const auto present = hn::IfThenElseZero(hn::Eq(given, given), hn::Set(d, 1));
            const auto for_row = hn::Mul(zero_if_nan(given), hn::LoadU(d, weights + tile.first_column + j));
            const auto for_column = hn::Mul(zero_if_nan(given), row_weight);
            count = hn::Add(count, present);
            sum = hn::Add(sum, for_row);
            square = hn::MulAdd(for_row, for_row, square);
            add_to(counts + j, present);
            add_to(sums + j, for_column);
            add_to(squares + j, hn::Mul(for_column, for_column));
        }
        moments[tile.first_row + i] += {sum_lanes(count), sum_lanes(sum), sum_lanes(square)};
    }
    for (std::size_t j = 0; j < tile.columns; ++j) moments[tile.first_column + j] += {counts[j], sums[j], squares[j]};
}

}  // namespace gclust::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gclust {

HWY_EXPORT(add_strengths);
HWY_EXPORT(add_moments);

std::vector<double> sum_strengths(const TileSource& source, std::span<const Index> genes,
                                  std::span<const double> weights, bool is_signed) {
    // Scaled into the range of float, and padded to whole tiles.
    double largest = std::numeric_limits<double>::min();
    for (double weight : weights) largest = std::max(largest, std::abs(weight));
    std::vector<float> scaled(genes.size() + tile_size);
    for (std::size_t i = 0; i < genes.size(); ++i) scaled[i] = static_cast<float>(weights[i] / largest);

    std::vector<double> sums(genes.size());
    for_each_pair_tile(source, genes, [&](const Tile& tile) {
        HWY_DYNAMIC_DISPATCH(add_strengths)(tile, scaled.data(), is_signed, sums.data());
    });
    for (double& sum : sums) sum *= largest;
    return sums;
}

Moments& Moments::operator+=(const Moments& other) {
    count += other.count;
    sum += other.sum;
    sum_of_squares += other.sum_of_squares;
    return *this;
}

double Moments::get_variance() const {
    return count < 2 ? 0 : std::max(0.0, sum_of_squares - sum * get_mean()) / (count - 1);
}

std::vector<Moments> compute_strength_moments(const TileSource& source, std::span<const Index> genes,
                                              std::span<const double> weights) {
    std::vector<double> padded(weights.begin(), weights.end());
    padded.resize(genes.size() + tile_size);
    std::vector<Moments> moments(genes.size());
    for_each_pair_tile(source, genes, [&](const Tile& tile) {
        HWY_DYNAMIC_DISPATCH(add_moments)(tile, padded.data(), moments.data());
    });
    return moments;
}

}  // namespace gclust
#endif
