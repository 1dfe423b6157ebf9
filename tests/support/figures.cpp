#include "support/figures.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>

#include "core/random.hpp"

namespace gclust::test {
namespace {

constexpr std::size_t samples = 24;

ModuleTable name_genes(const std::vector<std::size_t>& sizes, std::size_t loose, const std::string& stem) {
    ModuleTable modules;
    std::vector<Index>& module = modules.partition.module;
    for (Index i = 0; i < sizes.size(); ++i) module.insert(module.end(), sizes[i], i + 1);
    module.insert(module.end(), loose, 0);
    for (std::size_t gene = 0; gene < module.size(); ++gene) modules.genes.push_back(stem + std::to_string(gene));
    return modules;
}

Table make_planted_table(const ModuleTable& modules) {
    Table table{modules.genes, {}, Matrix(modules.genes.size(), samples)};
    for (std::size_t sample = 0; sample < samples; ++sample) table.samples.push_back(std::to_string(100 + sample));
    Random random(1);
    for (const std::vector<Index>& members : modules.partition.get_members()) {
        for (std::size_t i = 0; i < members.size(); ++i) {
            const bool follows = i > 0 && modules.partition.module[members[i]] != 0;
            for (std::size_t sample = 0; sample < samples; ++sample) {
                const double hub = (i % 4 == 3 ? -3 : 3) * table.values(members.front(), sample);
                table.values(members[i], sample) = (follows ? hub : 0) + random.draw_normal();
            }
        }
    }
    return table;
}

using Corners = std::array<Point, 4>;

/// Two rectangles are apart if and only if one lies beyond a side of the other.
bool has_separating_edge(const Corners& one, const Corners& other) {
    for (std::size_t i = 0; i < 4; ++i) {
        const Point outwards = other[i] - other[(i + 1) % 4];
        const auto is_beyond = [&](Point point) {
            const Point step = point - other[i];
            return step.x * outwards.x + step.y * outwards.y >= -0.02 * std::hypot(outwards.x, outwards.y);
        };
        if (std::ranges::all_of(one, is_beyond)) return true;
    }
    return false;
}

}  // namespace

std::string get_figure_text(const Figure& figure) {
    std::string words = "\n";
    for (const Text& text : get_shapes<Text>(figure)) words += text.content + '\n';
    return words;
}

std::vector<std::string> find_overlapping_texts(const Figure& figure) {
    const std::vector<Text> texts = get_shapes<Text>(figure);
    std::vector<Corners> rooms;
    std::vector<Box> boxes;
    std::vector<std::string> pairs;
    for (const Text& text : texts) {
        const Corners room = get_text_corners(text);
        const Box box = get_text_bounds(text);
        for (std::size_t i = 0; i < rooms.size(); ++i) {
            if (box.overlaps(boxes[i]) && !has_separating_edge(room, rooms[i]) && !has_separating_edge(rooms[i], room))
                pairs.push_back(texts[i].content + " / " + text.content);
        }
        rooms.push_back(room);
        boxes.push_back(box);
    }
    return pairs;
}

void expect_legible(const std::function<Figure(const FigureStyle&)>& draw) {
    constexpr double points_per_mm = 72 / 25.4, slack = 0.01;
    for (const FigureStyle& style : {FigureStyle{}, {.width = 85}, {170, 120}, {85, 85, true}}) {
        const Figure figure = draw(style);
        SCOPED_TRACE(figure.caption + " at " + std::to_string(style.width.value_or(0)));
        const Box page = figure.page.value(), drawn = figure.get_bounds();
        EXPECT_THAT(find_overlapping_texts(figure), testing::IsEmpty());
        EXPECT_TRUE(drawn.left > page.left && drawn.get_right() < page.get_right() && drawn.top > page.top &&
                    drawn.get_bottom() < page.get_bottom());
        for (const auto& [given, found, most] :
             {std::tuple(style.width, page.width, 170.2), {style.height, page.height, 225.2}})
            EXPECT_NEAR(found / points_per_mm, given.value_or(std::min(most, found / points_per_mm)), slack);
        const std::vector<Text> texts = get_shapes<Text>(figure);
        EXPECT_GE(std::ranges::min(texts, {}, &Text::size).size, 5 - slack);
        EXPECT_EQ(std::ranges::count(texts, 9, &Text::size) == 0, style.omits_title);
    }
}

PlantedView::PlantedView(const std::vector<std::size_t>& sizes, std::size_t loose, const std::string& stem)
    : modules(name_genes(sizes, loose, stem)),
      table(make_planted_table(modules)),
      expression(table),
      source(correlation_source(table)),
      view(view_modules(modules, *source, &expression)) {}

}  // namespace gclust::test
