#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "gclust/annotate/module_view.hpp"
#include "gclust/plot/figure.hpp"
#include "gclust/plot/figure_style.hpp"

namespace gclust::test {

template <class Kind>
std::vector<Kind> get_shapes(const Figure& figure) {
    std::vector<Kind> found;
    for (const FigureShape& shape : figure.shapes) {
        if (const auto* kind = std::get_if<Kind>(&shape)) found.push_back(*kind);
    }
    return found;
}

/// All of a figure's texts, each between line ends.
std::string get_figure_text(const Figure& figure);

/// "a / b" for each two texts that lie on each other.
std::vector<std::string> find_overlapping_texts(const Figure& figure);

/// Draws a figure at its own size and at those of journals. Each time, it must have that size and lie on its page, with
/// no text under 5 points or on another.
void expect_legible(const std::function<Figure(const FigureStyle&)>& draw);

/// Modules of the given sizes in 24 samples, and then `loose` genes in none. A module's first gene is its hub, and
/// every fourth runs against it. Gene i is named `stem` and i.
struct PlantedView {
    explicit PlantedView(const std::vector<std::size_t>& sizes, std::size_t loose = 0, const std::string& stem = "g");

    ModuleTable modules;
    Table table;
    TableView expression;
    std::unique_ptr<TileSource> source;
    ModuleView view;
};

}  // namespace gclust::test
