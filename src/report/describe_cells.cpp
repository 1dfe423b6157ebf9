#include <algorithm>
#include <array>
#include <cmath>
#include <ranges>

#include "core/derived_views.hpp"
#include "core/parallel.hpp"
#include "report/page_data.hpp"

namespace gclust::page {
namespace {

/// The ends of a box plot's line and box, and its median, in percent.
constexpr auto percentiles = std::to_array<double>({5, 25, 50, 75, 95});
/// The resolution of the embedding's longer side, which exceeds a screen's.
constexpr double embedding_side = 1000;
/// A heatmap has about a dot for each cell, and room for each gene's name.
constexpr std::size_t max_heatmap_cells = 1000;
constexpr std::size_t max_heatmap_genes = 25;
constexpr std::size_t max_heatmap_bytes = 2'000'000;

/// Each cell's level, in little enough memory to be looked up at random. An unknown one comes after the last.
struct Grouping {
    std::vector<std::uint8_t> level;
    std::size_t levels;
};
static_assert(max_cell_trait_levels <= std::numeric_limits<std::uint8_t>::max());

Grouping make_grouping(const Trait& trait) {
    Grouping grouping{{}, trait.levels.size()};
    grouping.level.reserve(trait.values.size());
    for (double value : trait.values)
        grouping.level.push_back(std::isnan(value) ? grouping.levels : static_cast<std::size_t>(value));
    return grouping;
}

/// The cells that have a score, by rising score.
using RankedCells = std::vector<std::pair<float, Index>>;

/// For each level, and then for the cells without one: the cell count and the `percentiles`, interpolated as in R.
Json describe_percentiles(const RankedCells& ranked_cells, const Grouping& grouping) {
    std::vector<std::vector<float>> scores_by_level(grouping.levels + 1);
    for (const auto& [score, cell] : ranked_cells) scores_by_level[grouping.level[cell]].push_back(score);
    Json levels = Json::array();
    for (const std::vector<float>& scores : scores_by_level) {
        Json& spread = levels.emplace_back(Json::array({scores.size()}));
        if (scores.empty()) continue;
        for (double percentile : percentiles) {
            const double rank = percentile / 100 * static_cast<double>(scores.size() - 1);
            const double lower = scores[static_cast<std::size_t>(rank)],
                         upper = scores[static_cast<std::size_t>(std::ceil(rank))];
            spread.push_back(round_to_decimals(std::lerp(lower, upper, rank - std::floor(rank)), 2));
        }
    }
    return levels;
}

/// In standard deviations.
std::string pack_scores(std::span<const double> unit_vector, std::span<const Index> shown,
                        const std::vector<Grouping>& groupings) {
    const auto scored = std::ranges::count_if(unit_vector, [](double score) { return !std::isnan(score); });
    const double scale = std::sqrt(static_cast<double>(scored) - 1);
    RankedCells ranked_cells;
    for (Index cell = 0; cell < unit_vector.size() && !groupings.empty(); ++cell) {
        if (!std::isnan(unit_vector[cell])) ranked_cells.emplace_back(scale * unit_vector[cell], cell);
    }
    std::ranges::sort(ranked_cells, {}, &RankedCells::value_type::first);
    Json in_shown = Json::array(), spreads = Json::array();
    for (Index cell : shown) in_shown.push_back(round_to_decimals(scale * unit_vector[cell], 1));
    for (const Grouping& grouping : groupings) spreads.push_back(describe_percentiles(ranked_cells, grouping));
    return pack_json({{"shown", std::move(in_shown)}, {"spreads", std::move(spreads)}});
}

/// Returns null if no shown cell has finite coordinates.
Json describe_embedding(const StoredEmbedding& embedding, const std::vector<Index>& shown) {
    const auto has_coordinates = [&](Index cell) { return std::isfinite(embedding.x[cell] + embedding.y[cell]); };
    std::vector<Index> placed = shown;
    std::erase_if(placed, std::not_fn(has_coordinates));
    if (placed.empty()) return {};
    const auto [left, right] = std::ranges::minmax(gather_elements(embedding.x, placed));
    const auto [bottom, top] = std::ranges::minmax(gather_elements(embedding.y, placed));
    const double span = std::max(right - left, top - bottom), scale = span > 0 ? embedding_side / span : 0;
    Json x = Json::array(), y = Json::array();
    for (Index cell : shown) {
        x.push_back(has_coordinates(cell) ? Json(std::lround(scale * (embedding.x[cell] - left))) : Json());
        y.push_back(has_coordinates(cell) ? Json(std::lround(scale * (embedding.y[cell] - bottom))) : Json());
    }
    return {{"name", embedding.name}, {"x", std::move(x)}, {"y", std::move(y)}};
}

}  // namespace

void add_cells(Json& data, const ModuleView& view, const ReportContents& contents) {
    const std::size_t count = view.scores.eigengenes.values.get_column_count();
    std::vector<Grouping> groupings;
    Json& described = data["cells"] = {{"count", count}, {"groupings", Json::array()}};
    const auto sheet_columns =
        contents.sheet != nullptr ? list_sheet_columns(view, *contents.sheet) : std::vector<Trait>();
    for (const auto& [i, trait] : std::views::enumerate(sheet_columns)) {
        const bool has_unlabelled = std::ranges::any_of(trait.values, [](double value) { return std::isnan(value); });
        if (trait.levels.size() + has_unlabelled < 2 || trait.levels.size() > max_cell_trait_levels) continue;
        groupings.push_back(make_grouping(trait));
        described["groupings"].push_back(i);
    }
    if (contents.embedding != nullptr) described["embedding"] = describe_embedding(*contents.embedding, view.shown);
    std::vector<std::string> scores(view.get_module_count());
    parallel_for(scores.size(), [&](std::size_t i) {
        if (!view.get_heatmap_rows(i + 1).empty())
            scores[i] = pack_scores(view.scores.eigengenes.values.get_row(i), view.shown, groupings);
    });
    for (std::size_t i = 0; i < scores.size(); ++i) {
        if (!scores[i].empty()) data["modules"][i]["scores"] = std::move(scores[i]);
    }

    const std::size_t stride = (view.shown.size() + max_heatmap_cells - 1) / max_heatmap_cells;
    described["heatmapStride"] = stride;
    std::vector<Index> columns = make_index_range(view.shown.size());
    std::erase_if(columns, [&](Index column) { return column % stride != 0; });
    TableView heatmap = select_samples(*view.expression, columns);
    heatmap.values = transform_rows(heatmap.values, [](Index, std::span<double> row) {
        for (double& value : row) value = round_to_decimals(value, 1);
    });
    std::vector<std::vector<Index>> top_genes(view.members.begin() + 1, view.members.end());
    for (std::vector<Index>& genes : top_genes) genes.resize(std::min(genes.size(), max_heatmap_genes));
    data["expression"] = pack_expression(heatmap, top_genes, max_heatmap_bytes);
}

}  // namespace gclust::page
