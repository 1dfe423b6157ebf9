#include "clustering/mixture/mixture.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>

#include "core/parallel.hpp"
#include "gclust/core/partition.hpp"
#include "models/covariance/likelihood.hpp"

namespace gclust {

float Mixture::Module::compute_log_likelihood_ratio(float r, float degrees_of_freedom) const {
    // The members' z is taken as normal, but a gene above their mean fits no worse for it.
    const float gained = compute_information(r, degrees_of_freedom);
    const float shortfall = std::max(0.0F, mean_z - std::sqrt(2 * gained)) / z_spread;
    return gained + std::min(log_odds[r < 0 ? 1 : 0] - shortfall * shortfall / 2, -min_information);
}

Mixture::Mixture(const JointModel& model, std::vector<bool> is_distinct, const ModuleOptions& options,
                 const Hyperparameters& hyperparameters)
    : model_(model),
      is_distinct_(std::move(is_distinct)),
      is_signed_(options.is_signed),
      penalty_scale_(ModuleOptions().resolution / options.resolution),
      hyperparameters_(hyperparameters),
      assignments_(is_distinct_.size()) {}

float Mixture::get_degrees_of_freedom() const { return static_cast<float>(model_.get_degrees_of_freedom() - 1); }

std::vector<Index> Mixture::get_labels() const {
    std::vector<Index> labels(assignments_.size());
    std::ranges::transform(assignments_, labels.begin(), &GeneAssignment::module);
    return labels;
}

float Mixture::compute_weight(const GeneAssignment& assignment) const {
    const float preference = std::max(0.01F, assignment.fit - assignment.next_fit);
    return assignment.r * preference / (preference + static_cast<float>(hyperparameters_.half_weight_at));
}

std::size_t Mixture::add_modules(const std::vector<std::vector<SeedGene>>& groups) {
    auto module = static_cast<Index>(modules_.size());
    for (const auto& group : groups) {
        ++module;
        for (const auto [row, sign] : group) assignments_[row] = {.module = module, .weight = sign};
    }
    return groups.size();
}

Mixture::Module Mixture::estimate_module(std::span<const Index> members, double noise_rows, std::span<float> factor) {
    const PaddedFloatMatrix& rows = model_.get_rows().values;
    add_rows(factor, rows, members, [&](Index row) { return assignments_[row].weight; });
    Module module{.length = normalise(factor)};
    const auto size = static_cast<double>(members.size());
    double mean_r2 = 0, mean_z = 0, mean_z2 = 0, opposed = 0;
    for (Index row : members) {
        GeneAssignment& assignment = assignments_[row];
        const float r = assignment.r =
            compute_leave_one_out_r(dot(factor, rows[row]), assignment.weight, module.length);
        const double z2 = 2 * compute_information(r, get_degrees_of_freedom());
        mean_r2 += r * r / size;
        mean_z += std::sqrt(z2) / size;
        mean_z2 += z2 / size;
        opposed += r < 0 ? 1 : 0;
    }

    // The r between members at which each would have this r^2 with the sum of the others.
    mean_r2 = std::clamp(mean_r2, 1e-6, 0.9999);
    const double mean_r = std::min(0.99995, (mean_r2 + std::sqrt(mean_r2 * mean_r2 + 4 * mean_r2 / (size - 1))) / 2);
    // The fits take the factor as known. This is what it costs that it is not.
    const double factor_penalty = -get_degrees_of_freedom() / 2 * size * std::log1p(-mean_r2) -
                                  compute_shared_information(size, mean_r, get_degrees_of_freedom());
    module.penalty =
        factor_penalty + penalty_scale_ * hyperparameters_.module_penalty + hyperparameters_.member_penalty * size;
    module.min_information =
        std::min(static_cast<float>(std::pow(hyperparameters_.sufficient_z, 2) / 2),
                 compute_information(static_cast<float>(hyperparameters_.min_correlation), get_degrees_of_freedom()));

    const double expected = 1 + std::pow(hyperparameters_.loading_spread * mean_z, 2);
    const double variance = (size * (mean_z2 - mean_z * mean_z) + hyperparameters_.prior_sample_size * expected) /
                            (size + hyperparameters_.prior_sample_size);
    module.mean_z = static_cast<float>(mean_z);
    module.z_spread = static_cast<float>(std::sqrt(std::max(1.0, variance)));

    noise_rows =
        std::max(noise_rows, 1 + hyperparameters_.min_noise_fraction * (static_cast<double>(rows.size()) - size));
    const double odds = size / noise_rows / module.z_spread, against = is_signed_ ? 0 : (opposed + 1) / (size + 2);
    module.log_odds = {static_cast<float>(std::log(odds * (1 - against))),
                       static_cast<float>(std::log(odds * against))};
    for (Index row : members)
        assignments_[row].fit = module.compute_log_likelihood_ratio(
            assignments_[row].r, get_degrees_of_freedom() * model_.get_observed_fraction(row));
    return module;
}

void Mixture::refit_modules() {
    std::vector<std::vector<Index>> members = Partition{get_labels()}.get_members();
    members.front().clear();
    auto noise_rows = static_cast<double>(assignments_.size());
    std::erase_if(members, [&](const std::vector<Index>& rows) {
        if (rows.size() >= min_core_size) return false;
        for (Index row : rows) assignments_[row] = {};
        return true;
    });
    for (const auto& rows : members) noise_rows -= static_cast<double>(rows.size());
    modules_.resize(members.size());
    factors_ = PaddedFloatMatrix(members.size(), model_.get_rows().values.get_width());
    parallel_for(members.size(), [&](std::size_t index) {
        for (Index row : members[index]) {
            assignments_[row].module = static_cast<Index>(index + 1);
            assignments_[row].next_module = 0;
        }
        modules_[index] = estimate_module(members[index], noise_rows, factors_[index]);
    });
}

/// For each module, an |r| under which no row fits it.
PaddedFloatMatrix Mixture::compute_min_fitting_correlations() const {
    PaddedFloatMatrix floors(1, modules_.size());
    for (std::size_t index = 0; index < modules_.size(); ++index) {
        float& floor = floors[0][index];
        for (float step = 0.5F; step > 0.002F; step /= 2) {
            const Module& module = modules_[index];
            if (module.compute_log_likelihood_ratio(floor + step, get_degrees_of_freedom()) <= 0 &&
                module.compute_log_likelihood_ratio(-floor - step, get_degrees_of_freedom()) <= 0)
                floor += step;
        }
    }
    return floors;
}

GeneAssignment Mixture::assign_row(Index row, std::span<const float> r, std::span<const Index> candidates) const {
    const float own_freedom = get_degrees_of_freedom() * model_.get_observed_fraction(row);
    GeneAssignment best;
    for (Index index : candidates) {
        const float fit = modules_[index].compute_log_likelihood_ratio(r[index], own_freedom);
        if (fit > best.fit) {
            best = {index + 1, best.module, r[index], best.r, fit, best.fit};
        } else if (fit > best.next_fit) {
            best.next_module = index + 1;
            best.next_r = r[index];
            best.next_fit = fit;
        }
    }
    best.weight = compute_weight(best);
    return best;
}

std::size_t Mixture::reassign_rows() {
    if (modules_.empty()) return 0;
    const PaddedFloatMatrix columns = factors_.make_transpose(), floors = compute_min_fitting_correlations();
    std::atomic<std::size_t> moved = 0;
    parallel_for_chunks(assignments_.size(), rows_per_block, [&](std::size_t begin, std::size_t end) {
        PaddedFloatMatrix block = multiply_matrices(model_.get_rows().values.slice_rows(begin, end - begin), columns);
        std::vector<Index> candidates(block.get_stride());
        std::size_t moved_here = 0;
        for (auto row = static_cast<Index>(begin); row < end; ++row) {
            if (!is_distinct_[row]) continue;
            const auto r = block[row - begin];
            const Index before = assignments_[row].module;
            if (before != 0) r[before - 1] = assignments_[row].r;
            assignments_[row] =
                assign_row(row, r, std::span(candidates).first(find_indices_above(r, floors[0], candidates.data())));
            moved_here += assignments_[row].module != before ? 1 : 0;
        }
        moved += moved_here;
    });
    return moved;
}

/// The median module's mean r^2 between its members' residuals, against that of a module of exactly one factor.
double Mixture::estimate_dispersion(const std::vector<std::vector<Index>>& members) const {
    constexpr std::size_t max_rows = 32;
    std::vector<double> ratios(modules_.size(), 1);
    parallel_for(modules_.size(), [&](std::size_t index) {
        const std::span<const Index> own = members[index + 1];
        if (own.size() < min_core_size) return;
        PaddedFloatMatrix rest = model_.get_rows().values.gather_rows(own.first(std::min(own.size(), max_rows)));
        for (std::size_t i = 0; i < rest.size(); ++i) project_out_factor(factors_[index], rest[i]);
        // The residuals of all members sum to 0, which opposes them a little.
        ratios[index] = (compute_mean_squared_r(rest) - 1 / std::pow(own.size() - 1, 2)) * get_degrees_of_freedom();
    });
    std::ranges::sort(ratios);
    return ratios[(ratios.size() - 1) / 2];
}

/// The loss of the objective per row if `module` is removed, and the module that would receive most of its rows.
Mixture::RemovalCost Mixture::compute_removal_cost(Index module, const std::vector<std::vector<Index>>& members,
                                                   const std::vector<bool>& is_removed, double overlap_penalty) const {
    std::vector<double> inherited(members.size());
    for (Index row : members[module]) ++inherited[assignments_[row].exclude_modules(is_removed).next_module];
    double sum = -modules_[module - 1].penalty;
    for (Index row : members[module]) {
        const GeneAssignment assignment = assignments_[row].exclude_modules(is_removed);
        const Index merge_target = assignment.next_module;
        // The factor of `merge_target` would shift towards the rows that it receives and recover part of their loss.
        const double made_up = merge_target == 0
                                   ? 0
                                   : inherited[merge_target] /
                                         (inherited[merge_target] + static_cast<double>(members[merge_target].size()));
        sum += (assignment.fit - assignment.next_fit) * (1 - made_up) - overlap_penalty * assignment.next_fit;
    }
    return {sum / static_cast<double>(members[module].size() + 1),
            static_cast<Index>(std::ranges::max_element(inherited) - inherited.begin())};
}

std::size_t Mixture::prune_modules() {
    if (modules_.empty()) return 0;
    std::vector<std::vector<Index>> members = Partition{get_labels()}.get_members();
    members.resize(modules_.size() + 1);
    const double overlap_penalty =
        penalty_scale_ * std::clamp(hyperparameters_.overlap_penalty * (estimate_dispersion(members) - 1),
                                    hyperparameters_.min_overlap_penalty, hyperparameters_.max_overlap_penalty);

    std::vector<bool> is_removed(members.size()), is_merge_target(members.size());
    std::vector<std::pair<double, Index>> failing;
    for (Index module = 1; module < members.size(); ++module) {
        if (const double own = compute_removal_cost(module, members, is_removed, overlap_penalty).per_row; own < 0)
            failing.emplace_back(own, module);
    }
    // Of two redundant modules, the worse is removed, and the other is re-evaluated after it has received the rows.
    std::ranges::sort(failing);
    for (const auto& [before, module] : failing) {
        const RemovalCost now = compute_removal_cost(module, members, is_removed, overlap_penalty);
        if (is_merge_target[module] || now.per_row >= 0) continue;
        is_removed[module] = true;
        is_merge_target[now.merge_target] = true;
    }
    for (GeneAssignment& assignment : assignments_) {
        if (!is_removed[assignment.module]) continue;
        assignment = assignment.exclude_modules(is_removed);
        assignment.weight = compute_weight(assignment);
    }
    return std::count(is_removed.begin(), is_removed.end(), true);
}

}  // namespace gclust
