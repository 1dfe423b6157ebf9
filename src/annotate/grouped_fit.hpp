#pragma once

#include <Eigen/Core>
#include <span>
#include <vector>

#include "gclust/annotate/sample_sheet.hpp"
#include "linalg/least_squares.hpp"

// Least squares by sums over groups, which takes a few passes over a million cells and no copy of them.
namespace gclust {

/// One number for each group of some samples: their mean, or a slope across them.
struct GroupSummary {
    std::vector<Index> samples;
    std::vector<Index> group;    // for each of `samples`
    std::vector<double> weight;  // likewise: what its value counts for in its group's number
    Eigen::Index groups = 0;

    /// Each group must have a sample.
    static GroupSummary make_means(std::vector<Index> samples, std::vector<Index> group);
    /// The slopes on `x` in the same groups, for each standard deviation of it. They are 0 where it is constant.
    GroupSummary make_slopes(std::span<const double> x, double deviation) const;

    Eigen::VectorXd aggregate_values(std::span<const double> values) const;
    /// Each number's variance, if each value has a variance of 1.
    Eigen::VectorXd compute_variances() const;
};

/// The means of the samples that share a key. `used` gets each group's key, rising.
GroupSummary make_means_by_key(std::vector<Index> samples, const std::vector<std::size_t>& keys,
                               std::vector<std::size_t>& used);
/// The same for the levels of a trait.
GroupSummary make_means_by_level(const Trait& trait, const std::vector<Index>& samples, std::vector<std::size_t>& used);

/// The columns of some terms: one for each level of a text trait, and one of standard scores for a numeric trait.
class DesignMatrix {
public:
    DesignMatrix(const std::vector<const Trait*>& terms, std::span<const Index> samples);

    Eigen::Index get_column_count() const { return columns_; }
    /// Of the first term, which is numeric.
    double get_first_deviation() const { return terms_.front().deviation; }
    /// A row for each group.
    Eigen::MatrixXd aggregate_columns(const GroupSummary& summary) const;

    /// Calls `visit(column, value)` for each entry of a sample that need not be 0.
    template <class Visit>
    void for_each_entry(Index sample, Visit visit) const {
        for (const Term& term : terms_) {
            const double value = term.trait->values[sample];
            if (term.trait->is_text()) {
                visit(term.first + static_cast<Eigen::Index>(value), 1.0);
            } else {
                visit(term.first, (value - term.mean) / term.deviation);
            }
        }
    }

private:
    struct Term {
        const Trait* trait;
        Eigen::Index first;
        double mean = 0;
        double deviation = 1;
    };
    std::vector<Term> terms_;
    Eigen::Index columns_ = 0;
};

/// A fit of some terms, with a mean for each group.
struct GroupedFit {
    GroupedFit(GroupSummary group_means, const std::vector<const Trait*>& terms);

    struct Row {
        Eigen::VectorXd means;  // of each group, before any adjustment
        Eigen::VectorXd coefficients;
        double residual;  // the sum of squares
    };
    Row fit_values(std::span<const double> values) const;
    Eigen::Index get_degrees_of_freedom() const {
        return static_cast<Eigen::Index>(summary.samples.size()) - summary.groups - gram.rank;
    }

    GroupSummary summary;
    DesignMatrix design;
    Eigen::VectorXd sizes;
    Eigen::MatrixXd means;  // of the design's columns in each group
    GramInverse gram;       // of their products within the groups; its null space is constant in every group
};

}  // namespace gclust
