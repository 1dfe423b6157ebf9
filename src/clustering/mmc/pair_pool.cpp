#include "clustering/mmc/pair_pool.hpp"

#include <algorithm>
#include <numeric>

#include "clustering/mmc/weights.hpp"
#include "core/parallel.hpp"
#include "core/random.hpp"
#include "core/vectors.hpp"

namespace gclust {
namespace {

bool is_neighbour(const Problem& problem, Index gene, Index other, float r) {
    const auto& list = problem.neighbours[gene];
    const bool is_signed = problem.affinity.is_signed;
    return get_strength(r, is_signed) >= get_strength(list.back().r, is_signed) &&
           std::any_of(list.begin(), list.end(), [&](const Neighbour& neighbour) { return neighbour.gene == other; });
}

}  // namespace

PairPool::PairPool(const Problem& problem, std::uint64_t seed) : problem_(problem) {
    const bool is_signed = problem.affinity.is_signed;
    const auto& [links, threshold, share] = problem.pairs;
    const std::vector<Link> neighbours = collect_neighbour_links(problem.neighbours);
    const std::size_t max_pair_count = links.strong.size() + neighbours.size() + links.sample.size();
    pairs_.reserve(max_pair_count);
    closeness_.reserve(max_pair_count);
    draws_.reserve(max_pair_count);
    Random random(seed);
    const auto add_weighted_pair = [&](const Link& link) {
        pairs_.push_back({link.a, link.b});
        closeness_.push_back(static_cast<float>(problem.affinity.compute_closeness(link.r)));
        draws_.push_back(static_cast<float>(1 - random.draw_uniform()));
    };
    for (const Link& link : links.strong) add_weighted_pair(link);
    for (const Link& link : neighbours) {
        if (get_strength(link.r, is_signed) <= threshold) add_weighted_pair(link);
    }
    first_sampled_ = pairs_.size();
    pairs_per_sample_ = 1 / share;
    for (const Link& link : links.sample) {
        if (!is_neighbour(problem, link.a, link.b, link.r) && !is_neighbour(problem, link.b, link.a, link.r))
            add_weighted_pair(link);
    }
}

template <class Visit>
void PairPool::for_each_weight(double sigma, Visit visit, std::size_t begin, std::size_t end) const {
    end = std::min(end, pairs_.size());
    constexpr std::size_t batch = 1024;
    float weights[batch];
    for (std::size_t first = begin; first < end; first += batch) {
        const std::size_t count = std::min(batch, end - first);
        exponentiate_closeness(std::span(closeness_).subspan(first, count), problem_.top,
                               static_cast<float>(compute_beta(sigma)), weights);
        for (std::size_t i = 0; i < count; ++i)
            visit(first + i, weights[i] * (first + i < first_sampled_ ? 1 : pairs_per_sample_));
    }
}

void PairPool::subsample_edge(std::size_t pair, double weight, double min_weight, std::vector<Edge>& edges) const {
    if (weight >= min_weight * draws_[pair])
        edges.push_back({pairs_[pair].a, pairs_[pair].b, std::max(weight, min_weight)});
}

double PairPool::estimate_modularity(std::span<const Index> labels, double sigma) const {
    constexpr std::size_t chunk_size = 1 << 18;
    const std::size_t chunk_count = pairs_.size() / chunk_size + 1, modules = *std::ranges::max_element(labels) + 1;
    std::vector<double> inside(chunk_count);
    Matrix volumes(chunk_count, modules);
    parallel_for_chunks(pairs_.size(), chunk_size, [&](std::size_t begin, std::size_t end) {
        // Consecutive pairs are mostly of one module, so they add to different sums and need not wait for each other.
        constexpr std::size_t sums = 8;
        std::vector<double> volume(sums * modules);
        double own = 0;
        const auto add_weighted_pair = [&](std::size_t pair, double weight) {
            const Index a = labels[pairs_[pair].a], b = labels[pairs_[pair].b];
            volume[sums * a + pair % sums] += weight;
            volume[sums * b + (pair + sums / 2) % sums] += weight;
            own += weight * (a == b);
        };
        for_each_weight(sigma, add_weighted_pair, begin, end);
        inside[begin / chunk_size] = own;
        for (std::size_t i = 0; i < volume.size(); ++i) volumes(begin / chunk_size, i / sums) += volume[i];
    });
    const std::span<double> volume = volumes.get_row(0);
    for (std::size_t chunk = 1; chunk < chunk_count; ++chunk) add_scaled(volume, 1, volumes.get_row(chunk));
    const double total = std::accumulate(volume.begin(), volume.end(), 0.0);
    if (total == 0) return 0;
    return 2 * std::accumulate(inside.begin(), inside.end(), 0.0) / total - compute_dot(volume, volume) / total / total;
}

WeightedGraph PairPool::build_coarse_graph(double sigma) const {
    const std::size_t genes = problem_.genes.size();
    std::vector<double> degree(genes);
    for_each_weight(sigma, [&](std::size_t pair, double weight) {
        degree[pairs_[pair].a] += weight;
        degree[pairs_[pair].b] += weight;
    });
    const double min_weight =
        std::accumulate(degree.begin(), degree.end(), 0.0) / 2 / compute_pair_budget(genes, 12, 2e4);
    std::vector<Edge> edges;
    edges.reserve(pairs_.size());
    // A weak gene keeps its strongest edges, unless it is too weak to matter at all.
    for_each_weight(sigma, [&](std::size_t pair, double weight) {
        if (weight < min_weight / 64 * draws_[pair]) return;
        subsample_edge(
            pair, weight,
            std::clamp(std::min(degree[pairs_[pair].a], degree[pairs_[pair].b]) / 8, min_weight / 64, min_weight),
            edges);
    });
    return make_graph(edges, compute_degrees(genes, edges));
}

WeightedGraph PairPool::build_fine_graph(double sigma) const {
    const std::size_t genes = problem_.genes.size();
    const double beta = compute_beta(sigma);
    // The sample is noisy for any one gene, so it is left out unless it matters to Q.
    double listed = 0, sampled = 0;
    for_each_weight(sigma,
                    [&](std::size_t pair, double weight) { (pair < first_sampled_ ? listed : sampled) += weight; });
    const std::size_t used = sampled > 1e-3 * listed ? pairs_.size() : first_sampled_;

    std::vector<Edge> all(used);
    for (std::size_t pair = 0; pair < used; ++pair) {
        const auto [a, b] = pairs_[pair];
        // Genes whose weights would underflow are lifted to where they are merely negligible.
        constexpr double max_exponent_range = 500;
        const double top = std::min<double>(
            problem_.top, std::max(problem_.gene_top[a], problem_.gene_top[b]) + max_exponent_range / beta);
        all[pair] = {a, b, std::exp(beta * (closeness_[pair] - top)) * (pair < first_sampled_ ? 1 : pairs_per_sample_)};
    }
    const std::vector<double> degree = compute_degrees(genes, all);
    const double edges_per_gene = compute_pair_budget(genes, 100, 2e5) / static_cast<double>(genes);
    std::vector<Edge> edges;
    edges.reserve(used);
    for (std::size_t pair = 0; pair < used; ++pair) {
        subsample_edge(pair, all[pair].weight, std::min(degree[all[pair].a], degree[all[pair].b]) / edges_per_gene,
                       edges);
    }
    return make_graph(edges, compute_degrees(genes, edges));
}

}  // namespace gclust
