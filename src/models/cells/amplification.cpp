#include "models/cells/amplification.hpp"

#include <algorithm>
#include <cmath>

#include "core/parallel.hpp"
#include "stats/ranks.hpp"

namespace gclust {
namespace {

/// UMI counts give 1.0 to 1.7, since cells differ from the mean profile.
constexpr double min_reads_per_molecule = 2;
/// The detection curve is tabulated at the library sizes exp(i * `log_size_step`), from 1 to 1e8.
constexpr double log_size_step = 0.125;
constexpr std::size_t curve_point_count = 148;

/// Each gene's fraction of a cell's counts, averaged over the cells.
std::vector<double> compute_mean_fractions(const CellStore& store) {
    std::vector<double> fractions(store.get_gene_count());
    store.for_each_batch("estimating molecules", [&](CellBatch batch) {
        parallel_for(fractions.size(), [&](std::size_t gene) {
            for (const auto& block : batch) {
                for (std::size_t at = block->starts[gene]; at < block->starts[gene + 1]; ++at) {
                    const double total = store.get_totals()[block->first + block->cells[at]];
                    if (total > 0) fractions[gene] += store.decode_count(block->levels[at]) / total;
                }
            }
        });
    });
    for (double& fraction : fractions) fraction /= static_cast<double>(store.get_nonempty_count());
    return fractions;
}

}  // namespace

bool is_amplified(const CellStore& store) {
    // The genes of a panel are markers, which have high counts in a few cells without any amplification.
    if (store.is_panel()) return false;
    std::vector<double> mean_levels;
    for (std::size_t gene = 0; gene < store.get_gene_count(); ++gene) {
        const std::size_t detected = store.get_detection_counts()[gene];
        if (detected > 0 && 2 * detected < store.get_nonempty_count())
            mean_levels.push_back(static_cast<double>(store.get_level_sums()[gene]) / static_cast<double>(detected));
    }
    return !mean_levels.empty() && std::expm1(CellBlock::step * compute_median(mean_levels)) > min_reads_per_molecule;
}

std::vector<double> estimate_amplification(const CellStore& store) {
    const std::vector<double> fractions = compute_mean_fractions(store);
    std::vector<double> curve(curve_point_count);
    parallel_for(curve.size(), [&](std::size_t i) {
        const double size = std::exp(log_size_step * static_cast<double>(i));
        for (double fraction : fractions) curve[i] -= std::expm1(-size * fraction);
    });
    std::vector<double> amplification(store.get_cell_count(), 1);
    for (std::size_t cell = 0; cell < amplification.size(); ++cell) {
        const auto detected = static_cast<double>(store.get_detected_gene_counts()[cell]);
        const auto above = std::ranges::upper_bound(curve, detected);
        if (above == curve.begin() || above == curve.end()) continue;
        const double index = static_cast<double>(above - curve.begin()) - (*above - detected) / (*above - above[-1]);
        amplification[cell] = store.get_totals()[cell] / std::exp(log_size_step * index);
    }
    return amplification;
}

void convert_to_log_molecules(double reads_per_molecule, std::span<float> log_counts) {
    if (reads_per_molecule <= min_reads_per_molecule) return;
    for (float& value : log_counts) {
        // The mean of a zero-truncated Poisson count: a detected gene has at least one molecule.
        const double rate = std::expm1(static_cast<double>(value)) / reads_per_molecule;
        if (rate > 0) value = static_cast<float>(std::log1p(-rate / std::expm1(-rate)));
    }
}

}  // namespace gclust
