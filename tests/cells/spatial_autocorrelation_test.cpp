#include "annotate/spatial_autocorrelation.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "core/random.hpp"

namespace gclust::test {
namespace {

struct Tissue {
    std::vector<std::string> cells;
    CellPositions positions;
    Matrix scores;
};

/// Two sections in one frame, on a grid with ties and coincident cells. Row 0 is a gradient; the other rows are noise
/// with an offset between the sections.
Tissue draw_tissue(std::size_t cell_count, std::size_t module_count) {
    Tissue tissue{{}, {}, Matrix(module_count, cell_count)};
    Random random(1);
    for (std::size_t cell = 0; cell < cell_count; ++cell) {
        tissue.cells.push_back(fmt::format("c{:05}", cell));
        const PlanePoint point{1.0 * random.draw_below(20), 1.0 * random.draw_below(20)};
        tissue.positions.points.push_back(point);
        tissue.positions.sections.emplace_back(cell % 2 == 0 ? "even" : "odd");
        for (std::size_t module = 0; module < module_count; ++module)
            tissue.scores(module, cell) = random.draw_normal() + (module == 0 ? point[0] / 5 : cell % 2 == 0 ? 3 : 0);
    }
    return tissue;
}

double compute_morans_i_by_brute_force(const Tissue& tissue, std::size_t module) {
    const auto& [name, points, sections] = tissue.positions;
    const auto scores = tissue.scores.get_row(module);
    std::map<std::string, double> means;
    for (std::size_t cell = 0; cell < scores.size(); ++cell)
        means[sections[cell]] += 2 * scores[cell] / static_cast<double>(scores.size());
    double products = 0, squares = 0;
    for (std::size_t cell = 0; cell < scores.size(); ++cell) {
        std::vector<std::pair<double, std::size_t>> others;
        for (std::size_t other = 0; other < scores.size(); ++other) {
            const double dx = points[cell][0] - points[other][0], dy = points[cell][1] - points[other][1];
            if (other != cell && sections[other] == sections[cell]) others.emplace_back(dx * dx + dy * dy, other);
        }
        std::ranges::partial_sort(others, others.begin() + 6);
        const double mean = means[sections[cell]], own = scores[cell] - mean;
        for (std::size_t i = 0; i < 6; ++i) products += own * (scores[others[i].second] - mean) / 6;
        squares += own * own;
    }
    return products / squares;
}

TEST(MoransI, EqualsItsDefinition) {
    const Tissue tissue = draw_tissue(600, 2);
    const auto results = measure_spatial_autocorrelation(tissue.scores, tissue.cells, tissue.positions);
    for (std::size_t module = 0; module < 2; ++module)
        EXPECT_NEAR(results[module].morans_i, compute_morans_i_by_brute_force(tissue, module), 1e-12);
    EXPECT_DOUBLE_EQ(results[0].p, 0.001);
}

TEST(MoransI, HasUniformPValuesWhereOnlyTheSectionsDiffer) {
    const Tissue tissue = draw_tissue(200, 101);
    const auto results = measure_spatial_autocorrelation(tissue.scores, tissue.cells, tissue.positions);
    const auto count_below = [&](double limit) {
        return std::count_if(results.begin() + 1, results.end(), [&](const auto& result) { return result.p <= limit; });
    };
    EXPECT_LE(count_below(0.05), 11);
    EXPECT_NEAR(count_below(0.5), 50, 15);
}

TEST(MoransI, IgnoresCellsWithoutAPositionOrAScore) {
    Tissue tissue = draw_tissue(102, 1);
    tissue.positions.points[100][0] = tissue.scores(0, 101) = missing;
    EXPECT_NEAR(measure_spatial_autocorrelation(tissue.scores, tissue.cells, tissue.positions)[0].morans_i,
                compute_morans_i_by_brute_force(draw_tissue(100, 1), 0), 1e-12);
}

}  // namespace
}  // namespace gclust::test
