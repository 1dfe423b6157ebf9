#include "clustering/mmc/attachments.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <optional>

#include "clustering/mmc/weights.hpp"
#include "core/parallel.hpp"
#include "correlation/panels.hpp"

namespace gclust {
namespace {

/// A number for each gene of a panel.
template <class Number>
using Band = std::array<Number, tile_size>;

std::span<const Index> get_band(std::span<const Index> genes, std::size_t panel) {
    return genes.subspan(panel * tile_size, std::min(tile_size, genes.size() - panel * tile_size));
}

Band<float> gather_top_closeness(const Problem& problem, std::span<const Index> band) {
    Band<float> tops{};
    std::ranges::transform(band, tops.begin(), [&](Index gene) { return problem.gene_top[gene]; });
    return tops;
}

/// Within a module the genes go by their strongest pair, since `add_weights` can pass over runs of strong genes.
std::vector<Index> order_by_module(const Problem& problem, std::span<const Index> labels) {
    std::vector<Index> order = make_index_range(labels.size());
    std::ranges::stable_sort(order, {}, [&](Index gene) { return std::pair(labels[gene], problem.gene_top[gene]); });
    return order;
}

/// Calls `visit(group, rows)` for each run of a tile's rows that have one group. `groups` covers all tiles' rows.
template <class Visit>
void for_each_run(const Tile& tile, std::span<const Index> groups, Visit visit) {
    const auto own = groups.subspan(tile.first_row, tile.rows);
    for (std::size_t begin = 0, end = 0; begin < own.size(); begin = end) {
        while (end < own.size() && own[end] == own[begin]) ++end;
        visit(own[begin],
              Tile{tile.first_row + begin, end - begin, tile.first_column, tile.columns, tile.get_row(begin)});
    }
}

/// Gathers the attachments of a band of genes from their weights to one module after another.
class BandAttachments {
public:
    explicit BandAttachments(std::span<const Index> labels) : count_(labels.size()) {
        std::ranges::copy(labels, own_.begin());
        competitor_ = own_;
        best_excess_.fill(-std::numeric_limits<double>::infinity());
    }

    /// The competitor is the module whose weight most exceeds `share` of `degrees`.
    void add_module_weights(Index module, std::span<const double> weights, double share = 0,
                            const Band<double>& degrees = {}) {
        for (std::size_t j = 0; j < count_; ++j) {
            degree_[j] += weights[j];
            const double excess = weights[j] - share * degrees[j];
            if (module == own_[j]) {
                to_own_[j] = weights[j];
            } else if (excess > best_excess_[j]) {
                best_excess_[j] = excess;
                competitor_[j] = module;
                to_competitor_[j] = weights[j];
            }
        }
    }

    Attachment operator[](std::size_t j) const { return {degree_[j], to_own_[j], competitor_[j], to_competitor_[j]}; }

private:
    std::size_t count_;
    Band<Index> own_{}, competitor_{};
    Band<double> degree_{}, to_own_{}, to_competitor_{}, best_excess_{};
};

/// A band of genes that meets all genes in the order of their modules, so that it needs the sums of only one module at
/// a time. The engine may start anywhere in that order and wrap round, so the first module stays open until the end.
class ScreenedBand {
public:
    ScreenedBand(const Band<float>& tops, std::span<const Index> labels) : tops_(tops), attachments_(labels) {}

    /// `rows` are all of `module`, and the columns are this band.
    void add_module_weights(Index module, const Tile& rows, const Affinity& affinity, float beta) {
        if (!first_.module) first_.module = module;
        if (module != first_.module && module != latest_.module) {
            close_module(latest_);
            latest_.module = module;
        }
        add_weights(rows, affinity, beta, tops_.data(), (module == first_.module ? first_ : latest_).weights.data());
    }

    const BandAttachments& finish_attachments() {
        close_module(first_);
        close_module(latest_);
        return attachments_;
    }

private:
    struct OpenModule {
        std::optional<Index> module;
        Band<double> weights{};
    };

    void close_module(OpenModule& open) {
        if (open.module) attachments_.add_module_weights(*open.module, open.weights);
        open = {};
    }

    Band<float> tops_;
    OpenModule first_, latest_;
    BandAttachments attachments_;
};

}  // namespace

std::vector<Attachment> screen_attachments(const Problem& problem, double beta, std::span<const Index> labels) {
    const std::vector<Index> order = order_by_module(problem, labels);
    std::vector<Index> modules;
    modules.reserve(order.size());
    for (Index gene : order) modules.push_back(labels[gene]);
    std::vector<ScreenedBand> bands;
    for (std::size_t panel = 0; panel * tile_size < order.size(); ++panel) {
        bands.emplace_back(gather_top_closeness(problem, get_band(order, panel)), get_band(modules, panel));
    }
    for_each_tile_both_ways(problem.screen, gather_elements(problem.genes, order), [&](const Tile& tile) {
        ScreenedBand& band = bands[tile.first_column / tile_size];
        for_each_run(tile, modules, [&](Index module, const Tile& rows) {
            band.add_module_weights(module, rows, problem.affinity, static_cast<float>(beta));
        });
    });
    std::vector<Attachment> attachments(order.size());
    for (std::size_t panel = 0; panel < bands.size(); ++panel) {
        const BandAttachments& found = bands[panel].finish_attachments();
        const auto band = get_band(order, panel);
        for (std::size_t j = 0; j < band.size(); ++j) attachments[band[j]] = found[j];
    }
    return attachments;
}

WeightAccumulator::WeightAccumulator(const Problem& problem, double beta, std::span<const Index> labels)
    : problem_(problem), beta_(static_cast<float>(beta)), all_(pack_genes(order_by_module(problem, labels))) {}

WeightAccumulator::Packed WeightAccumulator::pack_genes(std::span<const Index> genes) const {
    return {{genes.begin(), genes.end()}, pack_panels(problem_.source, gather_elements(problem_.genes, genes))};
}

Matrix WeightAccumulator::sum_weights_by_group(const Packed& rows, std::span<const Index> groups,
                                               std::size_t group_count, const Packed& columns,
                                               std::size_t panel) const {
    const auto band = get_band(columns.genes, panel);
    const Band<float> tops = gather_top_closeness(problem_, band);
    const std::vector<Index> column_of =
        scatter_elements(make_index_range(band.size()), band, problem_.genes.size(), Index{tile_size});
    Matrix weights(group_count, tile_size);
    for (std::size_t row_panel = 0; row_panel < rows.panels.size(); ++row_panel) {
        const Tile tile = make_tile(problem_.source, rows.panels, row_panel, columns.panels, panel, false);
        // A gene has no weight to itself.
        for (std::size_t i = 0; i < tile.rows; ++i) {
            if (const Index j = column_of[rows.genes[tile.first_row + i]]; j < tile_size) tile.get_row(i)[j] = missing;
        }
        for_each_run(tile, groups, [&](Index group, const Tile& run) {
            add_weights(run, problem_.affinity, beta_, tops.data(), weights.get_row(group).data());
        });
    }
    return weights;
}

std::vector<Attachment> WeightAccumulator::compute_attachments(std::span<const Index> genes,
                                                               std::span<const Index> labels,
                                                               std::span<const double> shares) const {
    const Packed columns = pack_genes(genes);
    std::vector<Index> row_labels, column_labels;
    for (Index gene : all_.genes) row_labels.push_back(labels[gene]);
    for (Index gene : genes) column_labels.push_back(labels[gene]);
    std::vector<Attachment> found(genes.size());
    for_each_column_panel(problem_.source, all_.panels.size(), columns.panels.size(), [&](std::size_t panel) {
        const Matrix weights = sum_weights_by_group(all_, row_labels, shares.size(), columns, panel);
        Band<double> degrees{};
        for (Index module = 0; module < shares.size(); ++module) {
            for (std::size_t j = 0; j < tile_size; ++j) degrees[j] += weights(module, j);
        }
        BandAttachments band(get_band(column_labels, panel));
        for (Index module = 0; module < shares.size(); ++module)
            band.add_module_weights(module, weights.get_row(module), shares[module], degrees);
        for (std::size_t j = 0; j < get_band(genes, panel).size(); ++j) found[panel * tile_size + j] = band[j];
    });
    return found;
}

std::vector<double> WeightAccumulator::sum_weights_to_set(std::span<const Index> others) const {
    const Packed rows = pack_genes(others);
    const std::vector<Index> one_group(others.size());
    std::vector<double> sums(all_.genes.size());
    for_each_column_panel(problem_.source, rows.panels.size(), all_.panels.size(), [&](std::size_t panel) {
        const Matrix weights = sum_weights_by_group(rows, one_group, 1, all_, panel);
        const auto band = get_band(all_.genes, panel);
        for (std::size_t j = 0; j < band.size(); ++j) sums[band[j]] = weights(0, j);
    });
    return sums;
}

Matrix WeightAccumulator::compute_pair_weights(std::span<const Index> others, std::span<const Index> band) const {
    return sum_weights_by_group(pack_genes(others), make_index_range(others.size()), others.size(), pack_genes(band),
                                0);
}

}  // namespace gclust
