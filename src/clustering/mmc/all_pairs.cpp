#include "clustering/mmc/all_pairs.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "clustering/mmc/attachments.hpp"
#include "clustering/modularity/graph.hpp"

namespace gclust {
namespace {

/// A gene moves if it gains this share of its degree, and is weighed again once it might gain twice that.
constexpr double min_move_gain = 4e-4;

/// A pair is worked out again in double if the rounding of its r could move Q by this much. Lighter pairs' errors
/// cancel.
constexpr double min_error_to_correct = 1e-9;

/// Q is reported to six decimals.
constexpr double max_drift = 2e-7;

/// A gain is a sum of many rounded weights, whose error passes this many standard deviations once in 10^9.
constexpr double rounding_deviations = 6;

/// A partition with its weights over all pairs.
class AllPairsPartition {
public:
    AllPairsPartition(const Problem& problem, double sigma, std::vector<Index>& labels)
        : problem_(problem),
          beta_(compute_beta(sigma)),
          labels_(labels),
          module_share_(renumber_labels(labels)),
          attachments_(screen_attachments(problem, beta_, labels)) {
        for (Index gene = 0; gene < labels.size(); ++gene) total_ += get_weight_unit(gene) * attachments_[gene].degree;
        for (Index gene = 0; gene < labels.size(); ++gene) {
            gene_share_.push_back(get_weight_unit(gene) * attachments_[gene].degree / total_);
            module_share_[labels[gene]] += gene_share_[gene];
            inside_share_ += get_weight_unit(gene) * attachments_[gene].to_own / total_;
        }
    }

    /// Weighs the genes that might gain from a move, moves those that do, and repeats. Each move raises Q, so this
    /// ends.
    void refine_partition() {
        const WeightAccumulator accumulator(problem_, beta_, labels_);
        for (Index gene = 0; gene < labels_.size(); ++gene) gain_bound_.push_back(compute_screened_gain_bound(gene));
        for (std::vector<Index> genes = find_move_candidates(min_move_gain); !genes.empty();
             genes = find_move_candidates(2 * min_move_gain)) {
            const std::vector<Attachment> fresh = accumulator.compute_attachments(genes, labels_, module_share_);
            for (std::size_t i = 0; i < genes.size(); ++i) {
                attachments_[genes[i]] = fresh[i];
                gain_bound_[genes[i]] = compute_move_gain(genes[i]);
            }
            std::erase_if(genes, [&](Index gene) { return !(gain_bound_[gene] > min_move_gain); });
            const std::vector<double> shares_before = module_share_;
            const std::vector<Index> moved = move_genes_sequentially(accumulator, genes);
            if (!moved.empty()) widen_bounds(moved, accumulator.sum_weights_to_set(moved), shares_before);
        }
    }

    /// Whether the moves have left `compute_modularity` uncertain, since they were weighed with other roundings than
    /// the screen's.
    bool has_drifted() const {
        return std::sqrt(moved_share_squares_) * beta_ * problem_.screen.get_typical_error() > max_drift;
    }

    double compute_modularity() const {
        double inside = inside_share_, total = 1;
        std::vector<double> volume = module_share_;
        // A small sigma magnifies the rounding of r, so the heaviest pairs are redone in double.
        const double min_share = min_error_to_correct / (beta_ * problem_.screen.get_typical_error());
        for (const auto [a, b, r] : collect_neighbour_links(problem_.neighbours)) {
            if (compute_pair_share(r) < min_share) continue;
            const double error =
                compute_pair_share(problem_.source.compute_exact(problem_.genes[a], problem_.genes[b])) -
                compute_pair_share(r);
            volume[labels_[a]] += error;
            volume[labels_[b]] += error;
            total += 2 * error;
            if (labels_[a] == labels_[b]) inside += 2 * error;
        }
        return inside / total - std::inner_product(volume.begin(), volume.end(), volume.begin(), 0.0) / total / total;
    }

private:
    /// The weight of a gene's strongest pair, which its attachment is counted in.
    double get_weight_unit(Index gene) const { return std::exp(beta_ * (problem_.gene_top[gene] - problem_.top)); }
    double compute_pair_share(double r) const {
        return std::exp(beta_ * (problem_.affinity.compute_closeness(r) - problem_.top)) / total_;
    }

    /// What moving to its competitor would gain, as a share of a gene's degree. NaN for a gene without any weight.
    double compute_move_gain(Index gene) const {
        const Attachment& attachment = attachments_[gene];
        if (attachment.competitor == labels_[gene]) return -1;
        const double expected =
            module_share_[attachment.competitor] - (module_share_[labels_[gene]] - gene_share_[gene]);
        return (attachment.to_competitor - attachment.to_own) / attachment.degree - expected;
    }

    /// No module has more of a gene's weight than the screen's competitor, and none is expected to have less than 0.
    double compute_screened_gain_bound(Index gene) const {
        // The power kernel's closeness is a logarithm, which is steeper at the r of a weak gene.
        const double steepness = problem_.affinity.kernel == Kernel::power ? std::exp(-problem_.gene_top[gene]) : 1;
        return compute_move_gain(gene) + module_share_[attachments_[gene].competitor] +
               rounding_deviations * beta_ * steepness * problem_.screen.get_typical_error();
    }

    std::vector<Index> find_move_candidates(double min_gain) const {
        std::vector<Index> genes = make_index_range(labels_.size());
        std::erase_if(genes, [&](Index gene) { return !(gain_bound_[gene] > min_gain); });
        return genes;
    }

    /// Moves each gene to its competitor, if it still gains after the moves before it. Returns those that moved.
    std::vector<Index> move_genes_sequentially(const WeightAccumulator& accumulator, std::span<const Index> genes) {
        const std::vector<Index> origin = labels_;
        std::vector<Index> moved;
        for (std::size_t first = 0; first < genes.size(); first += tile_size) {
            const auto band = genes.subspan(first, std::min(tile_size, genes.size() - first));
            const Matrix to_moved = accumulator.compute_pair_weights(moved, band),
                         within = accumulator.compute_pair_weights(band, band);
            for (std::size_t i = 0; i < moved.size(); ++i)
                update_attachments(origin[moved[i]], labels_[moved[i]], band, to_moved.get_row(i));
            for (std::size_t i = 0; i < band.size(); ++i) {
                if (compute_move_gain(band[i]) <= min_move_gain / 2) continue;
                move_to_competitor(band[i]);
                moved.push_back(band[i]);
                update_attachments(origin[band[i]], labels_[band[i]], band, within.get_row(i));
            }
        }
        return moved;
    }

    void move_to_competitor(Index gene) {
        const Attachment& attachment = attachments_[gene];
        inside_share_ += 2 * get_weight_unit(gene) * (attachment.to_competitor - attachment.to_own) / total_;
        module_share_[labels_[gene]] -= gene_share_[gene];
        module_share_[attachment.competitor] += gene_share_[gene];
        labels_[gene] = attachment.competitor;
        moved_share_squares_ += gene_share_[gene] * gene_share_[gene];
    }

    /// Updates the attachments of `genes`, whose `weights` to another gene have gone with it to a new module.
    void update_attachments(Index from, Index to, std::span<const Index> genes, std::span<const double> weights) {
        const auto compute_change = [&](Index module) { return (module == to ? 1 : 0) - (module == from ? 1 : 0); };
        for (std::size_t j = 0; j < genes.size(); ++j) {
            Attachment& attachment = attachments_[genes[j]];
            attachment.to_own += weights[j] * compute_change(labels_[genes[j]]);
            attachment.to_competitor += weights[j] * compute_change(attachment.competitor);
        }
    }

    /// At worst, a gene's weight to those that moved has left its own module for its competitor, whose share fell the
    /// most.
    void widen_bounds(std::span<const Index> moved, const std::vector<double>& to_moved,
                      const std::vector<double>& shares_before) {
        double largest_fall = 0;
        for (std::size_t module = 0; module < module_share_.size(); ++module) {
            largest_fall = std::max(largest_fall, shares_before[module] - module_share_[module]);
        }
        for (Index gene = 0; gene < labels_.size(); ++gene) {
            const double own_rise = module_share_[labels_[gene]] - shares_before[labels_[gene]];
            gain_bound_[gene] += 2 * to_moved[gene] / attachments_[gene].degree + largest_fall + own_rise;
        }
        for (Index gene : moved) gain_bound_[gene] = 1;
    }

    const Problem& problem_;
    double beta_;
    std::vector<Index>& labels_;
    double total_ = 1e-100;  // of all degrees; not 0, so that a table without any r has Q = 0
    // Shares are of `total_`.
    std::vector<double> gene_share_;
    std::vector<double> module_share_;
    double inside_share_ = 0;
    double moved_share_squares_ = 0;
    std::vector<Attachment> attachments_;  // as each gene was last weighed
    std::vector<double> gain_bound_;       // the most that any move could gain each gene now
};

}  // namespace

double compute_exact_modularity(const Problem& problem, double sigma, std::vector<Index> labels) {
    return AllPairsPartition(problem, sigma, labels).compute_modularity();
}

double refine_gene_assignments(const Problem& problem, double sigma, std::vector<Index>& labels) {
    AllPairsPartition partition(problem, sigma, labels);
    partition.refine_partition();
    return partition.has_drifted() ? compute_exact_modularity(problem, sigma, labels) : partition.compute_modularity();
}

}  // namespace gclust
