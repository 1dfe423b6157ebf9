#include "correlation/eigengene.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/vectors.hpp"
#include "linalg/leading_eigenvector.hpp"

namespace gclust {
namespace {

constexpr int max_als_iterations = 200;
constexpr double convergence_tolerance = 1e-10;

/// The vectors of a set of genes, for many passes over them.
class MemberVectors {
public:
    MemberVectors(const Profiles& profiles, std::span<const Index> members)
        : profiles_(profiles),
          members_(members),
          cached_(profiles.read(members.first(std::min(members.size(), max_cached_values / profiles.samples.size())))),
          latest_(profiles.samples.size()) {}

    /// Valid until the next call.
    std::span<const double> operator[](std::size_t member) {
        if (member < cached_.get_row_count()) return cached_.get_row(member);
        profiles_.read(members_[member], latest_);
        return latest_;
    }

private:
    /// 32 MB. The rest of a larger set is read again on each pass, so that no module costs a copy of the table.
    static constexpr std::size_t max_cached_values = 1 << 22;

    const Profiles& profiles_;
    std::span<const Index> members_;
    Matrix cached_;
    std::vector<double> latest_;
};

/// The fraction of the squared norm of the unit vector `values` that lies on the observed columns of `gene`.
double compute_observed_fraction(const Profiles& profiles, Index gene, std::span<const double> values) {
    double share = 1;
    for (Index gap : profiles.gaps[gene]) share -= values[gap] * values[gap];
    return share;
}

/// Alternating least squares over the observed values.
void refit_with_missing_values(const Profiles& profiles, std::span<const Index> members, MemberVectors& vectors,
                               std::vector<double>& values) {
    // This lower bound limits the weight of a gene, or a sample, whose observed entries cover little of the component.
    constexpr double min_observed_fraction = 0.25;
    std::vector<double> next(values.size()), absent(values.size());
    for (int round = 0; round < max_als_iterations; ++round) {
        std::fill(next.begin(), next.end(), 0);
        std::fill(absent.begin(), absent.end(), 0);
        double total = 0;
        for (std::size_t i = 0; i < members.size(); ++i) {
            const Index gene = members[i];
            const auto row = vectors[i];
            const double loading = compute_dot(row, values) /
                                   std::max(min_observed_fraction, compute_observed_fraction(profiles, gene, values));
            add_scaled(next, loading, row);
            total += loading * loading;
            for (Index gap : profiles.gaps[gene]) absent[gap] += loading * loading;
        }
        for (std::size_t i = 0; i < next.size(); ++i) next[i] /= std::max(min_observed_fraction, 1 - absent[i] / total);
        normalise_vector(next);
        const bool done = compute_dot(next, values) > 1 - convergence_tolerance;
        values.swap(next);
        if (done) return;
    }
}

/// A vector over the samples, with the sums that each of its correlations needs.
struct SummedVector {
    std::span<const double> values;
    double sum = std::reduce(values.begin(), values.end());
    double squares = compute_dot(values, values);
};

/// The r of a gene's unit vector with `other`, over the columns that the gene has.
double correlate_observed(const SummedVector& unit, std::span<const Index> gaps, const SummedVector& other) {
    double sum = other.sum, squares = other.squares;
    for (Index gap : gaps) {
        sum -= other.values[gap];
        squares -= other.values[gap] * other.values[gap];
    }
    const auto count = static_cast<double>(unit.values.size() - gaps.size());
    const double variances = (1 - unit.sum * unit.sum / count) * (squares - sum * sum / count);
    if (unit.squares == 0 || variances <= convergence_tolerance * other.squares) return missing;
    return std::clamp((compute_dot(unit.values, other.values) - unit.sum * sum / count) / std::sqrt(variances), -1.0,
                      1.0);
}

}  // namespace

Eigengene find_eigengene(const Profiles& profiles, std::span<const Index> members) {
    Eigengene eigengene{std::vector<double>(profiles.samples.size()), {}};
    if (members.empty()) return eigengene;
    std::vector<double>& values = eigengene.values;
    MemberVectors vectors(profiles, members);

    // Unequal weights, so that opposed genes cannot cancel in the start.
    double weight = 1;
    for (std::size_t i = 0; i < members.size(); ++i) {
        const auto row = vectors[i];
        add_scaled(values, std::copysign(weight += 1 / weight, compute_dot(row, values)), row);
    }
    const auto multiply = [&](std::span<const double> in, std::span<double> out) {
        std::fill(out.begin(), out.end(), 0);
        for (std::size_t i = 0; i < members.size(); ++i) {
            const auto row = vectors[i];
            add_scaled(out, compute_dot(row, in), row);
        }
    };
    values = compute_leading_eigenvector(multiply, std::move(values), {.tolerance = 1e-9}).vector;
    if (std::any_of(members.begin(), members.end(), [&](Index gene) { return !profiles.gaps[gene].empty(); })) {
        refit_with_missing_values(profiles, members, vectors, values);
    }

    // The sum of the loadings breaks a tie between the signs.
    double votes = 0, sum = 0;
    for (std::size_t i = 0; i < members.size(); ++i) {
        const double loading = eigengene.loadings.emplace_back(compute_dot(vectors[i], values));
        votes += std::copysign(1, loading);
        sum += loading;
        if (const double share = compute_observed_fraction(profiles, members[i], values);
            share > convergence_tolerance) {
            eigengene.variance_explained +=
                std::min(1.0, loading * loading / share) / static_cast<double>(members.size());
        }
    }
    if (votes != 0 ? votes < 0 : sum < 0) {
        for (double& value : values) value = -value;
        for (double& loading : eigengene.loadings) loading = -loading;
    }
    return eigengene;
}

double correlate_with(const Profiles& profiles, Index gene, std::span<const double> values) {
    std::vector<double> unit(profiles.samples.size());
    profiles.read(gene, unit);
    return correlate_observed({unit}, profiles.gaps[gene], {values});
}

MatrixView correlate_with_each(const Profiles& profiles, const Matrix& vectors) {
    std::vector<SummedVector> others;
    others.reserve(vectors.get_row_count());
    for (std::size_t j = 0; j < vectors.get_row_count(); ++j) others.push_back({vectors.get_row(j)});
    return {profiles.get_gene_count(), vectors.get_row_count(),
            [units = profiles.get_vectors(), gaps = profiles.gaps, others, owner = vectors.get_owner()](
                std::span<const Index> genes, std::span<double> block) {
                const Matrix rows = units.read(genes);
                auto r = block.begin();
                for (std::size_t i = 0; i < genes.size(); ++i) {
                    const SummedVector unit{rows.get_row(i)};
                    for (const SummedVector& other : others) *r++ = correlate_observed(unit, gaps[genes[i]], other);
                }
            }};
}

}  // namespace gclust
