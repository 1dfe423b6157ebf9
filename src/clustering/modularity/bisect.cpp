#include "clustering/modularity/bisect.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/random.hpp"
#include "core/vectors.hpp"

namespace gclust {
namespace {

/// A gain counts if it is this share of the weights that it was worked out from.
constexpr double min_split_gain = 1e-9;

/// 1 or -1 for each member.
std::vector<double> compute_spectral_sides(const GroupAffinity& group, const BisectOptions& options) {
    const std::vector<double>& expected = group.expected;
    const std::size_t size = expected.size();
    const double volume = std::accumulate(expected.begin(), expected.end(), 0.0);
    std::vector<double> row_sums(size), scale(size, 1), start(size), scaled(size);
    group.multiply_vector(scale, row_sums);

    // A start in proportion to the weights leaves no error that would swamp a weak member's entry.
    Random random(0);
    for (std::size_t i = 0; i < size; ++i) {
        const double weight = row_sums[i] + expected[i] * volume;
        if (options.normalise) scale[i] = weight > 0 ? 1 / std::sqrt(weight) : 0;
        start[i] = (random.draw_uniform() - 0.5) * weight * scale[i];
        row_sums[i] -= expected[i] * volume;
    }
    const auto multiply_vector = [&](std::span<const double> in, std::span<double> out) {
        for (std::size_t i = 0; i < size; ++i) scaled[i] = in[i] * scale[i];
        group.multiply_vector(scaled, out);
        const double overlap = compute_dot(expected, scaled);
        for (std::size_t i = 0; i < size; ++i)
            out[i] = scale[i] * (out[i] - expected[i] * overlap - row_sums[i] * scaled[i]);
    };
    std::vector<double> sides = compute_leading_eigenvector(multiply_vector, std::move(start), options.eigen).vector;
    for (double& side : sides) side = side < 0 ? -1 : 1;
    return sides;
}

/// Moves every member once, always the best move left even if it loses, and goes back to the best state seen.
bool run_kernighan_lin_pass(const GroupAffinity& group, std::size_t max_stalled_moves, std::vector<double>& sides) {
    const std::vector<double>& expected = group.expected;
    std::vector<double> field(sides.size());
    group.multiply_vector(sides, field);
    double balance = compute_dot(expected, sides);

    std::vector<Index> order = make_index_range(sides.size());
    double gained = 0, handled = 0, best_gained = 0;
    std::size_t moves = 0, best_moves = 0;
    const auto compute_gain = [&](Index i) {
        return sides[i] * (expected[i] * balance - field[i]) - expected[i] * expected[i];
    };
    while (moves < order.size() && moves - best_moves < max_stalled_moves) {
        double best_gain = compute_gain(order[moves]);
        std::size_t best = moves;
        for (std::size_t at = moves + 1; at < order.size(); ++at) {
            if (const double gain = compute_gain(order[at]); gain > best_gain) {
                best_gain = gain;
                best = at;
            }
        }
        std::swap(order[moves], order[best]);
        const Index member = order[moves++];
        gained += best_gain;
        handled += std::abs(field[member]) + expected[member] * (std::abs(balance) + expected[member]);
        sides[member] = -sides[member];
        group.add_column(member, 2 * sides[member], field);
        balance += 2 * sides[member] * expected[member];
        if (gained > best_gained + min_split_gain * handled) {
            best_gained = gained;
            best_moves = moves;
        }
    }
    for (std::size_t undone = best_moves; undone < moves; ++undone) sides[order[undone]] *= -1;
    return best_moves > 0;
}

/// The expected weight between the sides must exceed the actual one. Neither is a difference, so both keep their
/// digits.
bool raises_modularity(const GroupAffinity& group, const std::vector<Index>& sides) {
    std::vector<double> on_one(sides.begin(), sides.end()), to_one(sides.size());
    group.multiply_vector(on_one, to_one);
    double cut = 0, volumes[2] = {};
    for (std::size_t i = 0; i < sides.size(); ++i) {
        volumes[sides[i]] += group.expected[i];
        if (sides[i] == 0) cut += to_one[i];
    }
    return volumes[0] * volumes[1] > cut * (1 + min_split_gain);
}

}  // namespace

std::optional<std::vector<Index>> bisect_group(const GroupAffinity& group, const BisectOptions& options) {
    if (group.expected.size() < 2) return {};
    std::vector<double> signs = compute_spectral_sides(group, options);
    // Rounding could let weak members go round in circles.
    constexpr int max_passes = 100;
    for (int pass = 0; pass < max_passes && options.max_stalled_moves > 0; ++pass) {
        if (!run_kernighan_lin_pass(group, options.max_stalled_moves, signs)) break;
    }
    std::vector<Index> sides;
    sides.reserve(signs.size());
    for (double sign : signs) sides.push_back(sign == signs.front() ? 0 : 1);
    if (!raises_modularity(group, sides)) return {};
    return sides;
}

}  // namespace gclust
