#include "gclust/filter/score_genes.hpp"

#include <algorithm>
#include <cmath>

#include "core/parallel.hpp"
#include "core/random.hpp"
#include "correlation/row_sums.hpp"

namespace gclust {
namespace {

bool uses_covariance(Criterion criterion) { return criterion != Criterion::sumcor && criterion != Criterion::varcor; }

/// Scores the matrix whose entry (i, j) is the source's value times scale_i and scale_j, with the given diagonal.
std::vector<double> score_source(const TileSource& source, const std::vector<double>& scales,
                                 const std::vector<double>& diagonal, Criterion criterion) {
    const std::vector<Index>& genes = source.get_usable_genes();
    const std::vector<double> weights =
        uses_covariance(criterion) ? gather_elements(scales, genes) : std::vector<double>(genes.size(), 1);
    std::vector<double> scores = gather_elements(diagonal, genes);
    if (criterion == Criterion::sumcov || criterion == Criterion::sumcor) {
        const std::vector<double> sums = sum_strengths(source, genes, weights);
        for (std::size_t i = 0; i < genes.size(); ++i) {
            scores[i] = weights[i] * sums[i] + (criterion == Criterion::sumcov && scores[i] > 0 ? scores[i] : 0);
        }
    } else if (criterion != Criterion::var) {
        const std::vector<Moments> moments = compute_strength_moments(source, genes, weights);
        for (std::size_t i = 0; i < genes.size(); ++i) scores[i] = weights[i] * weights[i] * moments[i].get_variance();
    }
    return scatter_elements(scores, genes, diagonal.size(), missing);
}

}  // namespace

std::vector<double> score_genes(const Profiles& profiles, const ScoreOptions& options) {
    const auto source = options.method == Method::pearson && uses_covariance(options.criterion)
                            ? make_scaled_covariance_source(profiles)
                            : correlation_source(profiles, options.method);
    source->progress = options.progress;
    std::vector<double> variances = profiles.deviation;
    for (double& variance : variances) variance *= variance;
    return score_source(*source, profiles.deviation, variances, options.criterion);
}

std::vector<double> score_similarity(Table square, const ScoreOptions& options) {
    std::vector<double> diagonal, scales;
    for (std::size_t gene = 0; gene < square.genes.size(); ++gene) {
        const double own = diagonal.emplace_back(square.values(gene, gene));
        // An adjacency matrix has no diagonal to scale by.
        scales.push_back(own > 0 ? std::sqrt(own) : 1);
    }
    for (std::size_t i = 0; i < scales.size(); ++i) {
        for (std::size_t j = 0; j < scales.size(); ++j) square.values(i, j) /= scales[i] * scales[j];
    }
    const auto source = make_matrix_source(std::move(square.values), order_by_name(square.genes));
    source->progress = options.progress;
    return score_source(*source, scales, diagonal, options.criterion);
}

std::vector<double> compute_mean_null_scores(std::size_t genes, std::size_t samples, const ScoreOptions& options,
                                             std::uint64_t seed) {
    Table noise{std::vector<std::string>(genes), std::vector<std::string>(samples),
                Matrix::make_uninitialised(genes, samples)};
    std::vector<double> means(genes);
    for (std::size_t table = 0; table < null_tables; ++table) {
        if (options.progress) options.progress("null tables", static_cast<double>(table) / null_tables);
        parallel_for(genes, [&](std::size_t gene) {
            Random random(seed, table * genes + gene);
            for (double& value : noise.values.get_row(gene)) value = random.draw_normal();
        });
        std::vector<double> scores =
            score_genes(make_profiles(noise, options.method), {options.criterion, options.method});
        std::sort(scores.begin(), scores.end());
        for (std::size_t i = 0; i < genes; ++i) means[i] += scores[i] / null_tables;
    }
    return means;
}

}  // namespace gclust
