#include "clustering/mmc/fast_search.hpp"

#include <algorithm>
#include <map>

#include "clustering/mmc/pair_pool.hpp"
#include "clustering/modularity/maximise_modularity.hpp"
#include "core/parallel.hpp"

namespace gclust {
namespace {

using sigma_steps::to_sigma;

/// Differences in Q below this are rounding.
constexpr double min_improvement = 1e-7;

constexpr std::size_t min_genes_for_threads = 64;

/// The iteration limits of each stage of the search.
struct SearchBudget {
    double grid_ratio;  // between the sigmas of the scan
    std::size_t scan_runs;
    std::size_t scan_rounds;
    std::size_t min_peak_count;
    int climbs;
    std::size_t final_runs;
    std::size_t final_rounds;
    double min_improvement_to_repeat;  // the final runs, at the sigma that their partition prefers
};

SearchBudget choose_search_budget(std::size_t genes) {
    // A small table's curve has narrow peaks, and its points are cheap.
    constexpr std::size_t max_small_gene_count = 200;
    if (genes <= max_small_gene_count) return {1.1, 3, 2, 5, 4, 16, 3, min_improvement};
    // In a large one the optimiser's graphs outgrow the cache, and further runs move Q by less than a millionth.
    constexpr std::size_t min_large_gene_count = 20000;
    return genes < min_large_gene_count ? SearchBudget{1.26, 1, 2, 2, 2, 4, 3, 1e-4}
                                        : SearchBudget{1.26, 1, 1, 2, 1, 2, 2, 1e-4};
}

/// A partition, with its Q at one step of sigma.
struct Trial {
    int step = 0;
    std::vector<Index> labels = {};
    double modularity = 0;
};

class FastSearch {
public:
    FastSearch(const Problem& problem, std::uint64_t seed)
        : problem_(problem), pool_(problem, seed), seed_(seed), budget_(choose_search_budget(problem.genes.size())) {}

    std::vector<Index> optimise_on_fine_graph(double sigma, std::vector<Index> start) const {
        return maximise_modularity(pool_.build_fine_graph(sigma), {.runs = budget_.final_runs,
                                                                   .rounds = budget_.final_rounds,
                                                                   .bisect = true,
                                                                   .start = std::move(start),
                                                                   .seed = seed_});
    }

    Solution run_search() {
        scan_grid();
        std::vector<Trial> peaks = select_candidate_peaks();
        parallel_for_if(problem_.genes.size() > min_genes_for_threads, peaks.size(),
                        [&](std::size_t i) { refine_peak(peaks[i]); });
        for (const Trial& peak : peaks) record_trial(peak);
        Trial best = *std::ranges::max_element(peaks, {}, &Trial::modularity);
        // A better partition can prefer another sigma, and that another partition.
        for (int round = 0; round < 4; ++round) {
            best.labels = optimise_on_fine_graph(to_sigma(best.step), best.labels);
            const double before = best.modularity = pool_.estimate_modularity(best.labels, to_sigma(best.step));
            record_trial(best);
            tune_sigma(best);
            record_trial(best);
            if (best.modularity < before + budget_.min_improvement_to_repeat) break;
        }
        Solution solution{to_sigma(best.step), std::move(best.labels)};
        for (const auto& [step, trial] : seen_) solution.curve.push_back({to_sigma(step), trial.modularity});
        return solution;
    }

private:
    void record_trial(const Trial& trial) {
        Trial& known = seen_.try_emplace(trial.step, trial).first->second;
        if (trial.modularity > known.modularity) known = trial;
    }

    Trial optimise_on_coarse_graph(int step, std::vector<Index> start = {}) const {
        std::vector<Index> labels = maximise_modularity(
            pool_.build_coarse_graph(to_sigma(step)),
            {.runs = budget_.scan_runs, .rounds = budget_.scan_rounds, .start = std::move(start), .seed = seed_});
        const double modularity = pool_.estimate_modularity(labels, to_sigma(step));
        return {step, std::move(labels), modularity};
    }

    static int scale_step(int step, double ratio) {
        return std::clamp(static_cast<int>(std::lround(step * ratio)), sigma_steps::lowest, sigma_steps::highest);
    }

    void scan_grid() {
        std::vector<Trial> grid{{sigma_steps::paper_first}};
        while (grid.back().step < sigma_steps::paper_last)
            grid.push_back({scale_step(grid.back().step, budget_.grid_ratio)});
        parallel_for_if(problem_.genes.size() > min_genes_for_threads, grid.size(),
                        [&](std::size_t i) { grid[i] = optimise_on_coarse_graph(grid[i].step); });
        for (const Trial& point : grid) record_trial(point);

        // The range grows for as long as Q rises towards its end.
        const auto extend_range = [&](auto end, double ratio) {
            while (end()->second.modularity > std::next(end())->second.modularity + min_improvement) {
                const int step = scale_step(end()->first, ratio);
                if (step == end()->first) return;
                record_trial(optimise_on_coarse_graph(step));
            }
        };
        extend_range([&] { return seen_.begin(); }, 1 / budget_.grid_ratio);
        extend_range([&] { return seen_.rbegin(); }, budget_.grid_ratio);
    }

    /// The best grid points, and every other peak that is near them in height.
    std::vector<Trial> select_candidate_peaks() const {
        std::vector<const Trial*> points;
        points.reserve(seen_.size());
        for (const auto& [step, trial] : seen_) points.push_back(&trial);
        std::vector<Index> order = make_index_range(points.size());
        std::stable_sort(order.begin(), order.end(),
                         [&](Index a, Index b) { return points[a]->modularity > points[b]->modularity; });
        std::vector<Trial> chosen;
        for (Index i : order) {
            const double height = points[i]->modularity;
            const bool is_peak = (i == 0 || height > points[i - 1]->modularity) &&
                                 (i + 1 == points.size() || height > points[i + 1]->modularity);
            const bool could_win = height > points[order.front()]->modularity - 0.03;
            if (chosen.size() < budget_.min_peak_count || (is_peak && could_win)) chosen.push_back(*points[i]);
        }
        return chosen;
    }

    /// Finds the best sigma for the partition as it is. Its Q is smooth, so shrinking steps find the top.
    void tune_sigma(Trial& trial) const {
        int direction = 1;
        for (int stride = std::max(1, trial.step / 16); stride > 0;) {
            const auto try_step = [&] {
                const int step = std::clamp(trial.step + direction * stride, sigma_steps::lowest, sigma_steps::highest);
                const double modularity = pool_.estimate_modularity(trial.labels, to_sigma(step));
                if (modularity <= trial.modularity + min_improvement / 100) return false;
                trial.step = step;
                trial.modularity = modularity;
                return true;
            };
            if (!try_step()) {
                direction = -direction;
                if (!try_step()) {
                    stride /= 2;
                    continue;
                }
            }
            while (try_step()) continue;
            stride /= 2;
        }
    }

    void refine_peak(Trial& trial) const {
        for (int round = 0; round < budget_.climbs; ++round) {
            const int before = trial.step;
            tune_sigma(trial);
            if (trial.step == before) return;
            Trial next = optimise_on_coarse_graph(trial.step, trial.labels);
            if (next.modularity <= trial.modularity) return;
            trial = std::move(next);
        }
    }

    const Problem& problem_;
    PairPool pool_;
    std::uint64_t seed_;
    SearchBudget budget_;
    std::map<int, Trial> seen_;
};

}  // namespace

Solution search_fast(const Problem& problem, std::optional<double> sigma, std::uint64_t seed) {
    FastSearch search(problem, seed);
    return sigma ? Solution{*sigma, search.optimise_on_fine_graph(*sigma, {})} : search.run_search();
}

}  // namespace gclust
