#include "clustering/mmc/paper_search.hpp"

#include <algorithm>
#include <atomic>
#include <memory>
#include <numeric>

#include "clustering/mmc/weights.hpp"
#include "clustering/modularity/bisect.hpp"
#include "core/memory.hpp"
#include "core/parallel.hpp"

namespace gclust {
namespace {

/// The range grows by this many steps when the best sigma is within a fifth of that from its end.
constexpr int extension = 50;

/// Row by row, with NaN on the diagonal and for pairs without an r.
std::vector<float> compute_closeness_matrix(const Problem& problem) {
    const std::size_t size = problem.genes.size();
    std::vector<float> matrix(size * size, missing);
    for_each_pair_tile(problem.source, problem.genes, [&](const Tile& tile) {
        for (std::size_t i = 0; i < tile.rows; ++i) {
            for (std::size_t j = 0; j < tile.columns; ++j) {
                if (std::isnan(tile.get_row(i)[j])) continue;
                const std::size_t a = tile.first_row + i, b = tile.first_column + j;
                matrix[a * size + b] = matrix[b * size + a] =
                    static_cast<float>(problem.affinity.compute_closeness(tile.get_row(i)[j]));
            }
        }
    });
    return matrix;
}

/// The affinities at one sigma, of one group at a time. Each group has its own scale, so that a weak one does not
/// underflow.
class DenseGroup : public GroupAffinity {
public:
    DenseGroup(const Problem& problem, const std::vector<float>& closeness, double sigma)
        : problem_(problem),
          closeness_(closeness),
          beta_(compute_beta(sigma)),
          own_degree_(problem.genes.size()),
          storage_(std::make_unique_for_overwrite<float[]>(closeness.size())) {
        const std::size_t size = problem.genes.size();
        for (std::size_t gene = 0; gene < size; ++gene) {
            exponentiate_closeness(get_row(gene), problem.gene_top[gene], static_cast<float>(beta_), weights_);
            own_degree_[gene] = std::reduce(weights_, weights_ + size, 0.0);
            total_ += compute_degree(gene, problem.top);
        }
    }

    void select_members(const std::vector<Index>& members) {
        float top = problem_.gene_top[members.front()];
        for (Index gene : members) top = std::max(top, problem_.gene_top[gene]);
        expected.clear();
        float* next = weights_;
        const double root_scale = std::sqrt(std::exp(beta_ * (top - problem_.top)) / total_);
        for (Index gene : members) {
            expected.push_back(compute_degree(gene, top) * root_scale);
            const auto row = get_row(gene);
            for (Index other : members) *next++ = row[other];
        }
        exponentiate_closeness({weights_, next}, top, static_cast<float>(beta_), weights_);
        scale_ = root_scale * root_scale;
    }

    /// What the selected group adds to Q as a module.
    double compute_modularity() const {
        const double inside = std::reduce(weights_, weights_ + expected.size() * expected.size(), 0.0);
        return scale_ * (inside - std::pow(std::accumulate(expected.begin(), expected.end(), 0.0), 2));
    }

    void multiply_vector(std::span<const double> in, std::span<double> out) const override {
        multiply_dense(weights_, in, out);
    }

    void add_column(Index column, double factor, std::span<double> sum) const override {
        for (std::size_t i = 0; i < sum.size(); ++i) sum[i] += factor * weights_[column * sum.size() + i];
    }

private:
    std::span<const float> get_row(std::size_t gene) const {
        return std::span(closeness_).subspan(gene * own_degree_.size(), own_degree_.size());
    }
    double compute_degree(std::size_t gene, float top) const {
        return own_degree_[gene] * std::exp(beta_ * (problem_.gene_top[gene] - top));
    }

    const Problem& problem_;
    const std::vector<float>& closeness_;
    double beta_;
    std::vector<double> own_degree_;  // in units of the gene's strongest weight
    double total_ = std::numeric_limits<double>::min();
    double scale_ = 0;  // the selected group's unit of weight, as a share of the total
    std::unique_ptr<float[]> storage_;
    float* weights_ = storage_.get();
};

struct Division {
    std::vector<Index> labels;
    double modularity = 0;
};

Division bisect_recursively(const Problem& problem, const std::vector<float>& closeness, double sigma,
                            const BisectOptions& options) {
    DenseGroup group(problem, closeness, sigma);
    Division division{std::vector<Index>(problem.genes.size())};
    std::vector<std::vector<Index>> open{make_index_range(problem.genes.size())};
    while (!open.empty()) {
        const std::vector<Index> members = std::move(open.back());
        open.pop_back();
        group.select_members(members);
        if (const auto sides = bisect_group(group, options)) {
            for (const auto& half : group_by_label(*sides)) open.push_back(gather_elements(members, half));
        } else {
            for (Index gene : members) division.labels[gene] = members.front();
            division.modularity += group.compute_modularity();
        }
    }
    return division;
}

const CurvePoint* find_best_point(const std::vector<CurvePoint>& curve) {
    return &*std::ranges::max_element(curve, {}, &CurvePoint::modularity);
}

std::vector<CurvePoint> scan_sigma(const Problem& problem, const std::vector<float>& closeness) {
    std::vector<CurvePoint> curve;
    const auto scan_range = [&](int first, int last) {
        std::vector<CurvePoint> points(last - first + 1);
        std::atomic<int> done = 0;
        parallel_for(points.size(), [&](std::size_t i) {
            const double sigma = sigma_steps::to_sigma(first + static_cast<int>(i));
            points[i] = {
                sigma, bisect_recursively(problem, closeness, sigma, {.eigen = {.tolerance = 1e-4, .max_products = 96}})
                           .modularity};
            if (problem.source.progress)
                problem.source.progress("searching sigma", ++done / static_cast<double>(points.size()));
        });
        curve.insert(first < sigma_steps::paper_first ? curve.begin() : curve.end(), points.begin(), points.end());
    };
    int first = sigma_steps::paper_first, last = sigma_steps::paper_last;
    scan_range(first, last);
    for (;;) {
        const int best = first + static_cast<int>(find_best_point(curve) - curve.data());
        if (best - first < extension / 5 && first > sigma_steps::lowest) {
            scan_range(sigma_steps::lowest, first - 1);
            first = sigma_steps::lowest;
        } else if (last - best < extension / 5 && last < sigma_steps::highest) {
            scan_range(last + 1, last + extension);
            last += extension;
        } else {
            return curve;
        }
    }
}

}  // namespace

Solution search_as_published(const Problem& problem, std::optional<double> sigma) {
    const double matrices = 1 + static_cast<double>(sigma ? 1 : get_thread_count());
    require_memory(matrices * sizeof(float) * std::pow(problem.genes.size(), 2), "‹search› paper",
                   "use the default search, which stores no matrix");
    const std::vector<float> closeness = compute_closeness_matrix(problem);
    Solution solution;
    if (!sigma) solution.curve = scan_sigma(problem, closeness);
    solution.sigma = sigma ? *sigma : find_best_point(solution.curve)->sigma;
    const BisectOptions refined{.max_stalled_moves = problem.genes.size(), .eigen = {.tolerance = 1e-12}};
    solution.labels = bisect_recursively(problem, closeness, solution.sigma, refined).labels;
    return solution;
}

}  // namespace gclust
