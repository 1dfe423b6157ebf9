#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "gclust/annotate/module_tree.hpp"
#include "plot/canvas.hpp"
#include "plot/chart.hpp"
#include "plot/module_colours.hpp"
#include "plot/shown_modules.hpp"

namespace gclust {
namespace {

constexpr double preferred_leaf_pitch = 10;
constexpr std::size_t named_genes = 3;

void add_branches(Figure& figure, const Box& box, const ModuleTree& tree, double top_height) {
    const double pitch = box.height / static_cast<double>(tree.modules.size());
    std::vector<Point> nodes;
    nodes.reserve(tree.modules.size());
    for (Index leaf = 0; leaf < tree.modules.size(); ++leaf)
        nodes.push_back({box.get_right(), box.top + (leaf + 0.5) * pitch});
    for (const ModuleTree::Join& join : tree.joins) {
        const Point upper = nodes[join.left], lower = nodes[join.right];
        const double x = box.get_right() - box.width * join.height / top_height;
        figure.add_shape(
            Line{{upper, {x, upper.y}, {x, lower.y}, lower}, colours::foreground, pitch < line_pitch ? 0.4 : 0.6});
        nodes.push_back({x, (upper.y + lower.y) / 2});
    }
}

/// Each module's name, size and top genes in columns, as far as the page has room for them.
void add_leaf_table(Canvas& canvas, const ModuleView& view, const std::vector<Text>& names,
                    std::span<const Index> modules) {
    add_texts(canvas.figure, names);
    const double left = names.front().at.x, right = left + 0.55 * canvas.page.width, heading_y = -6;
    const auto make_heading = [&](double x, const char* words, Align align) {
        return Text{{x, heading_y}, words, align, horizontal, small_font_size, colours::muted};
    };
    canvas.figure.add_shape(make_heading(left, "Module", Align::start));
    const double sizes_end =
        canvas.figure.get_bounds().get_right() + 4 + measure_text_length(make_heading(0, "Genes", Align::end));
    if (sizes_end > right) return;
    canvas.figure.add_shape(make_heading(sizes_end, "Genes", Align::end));
    const Text genes_heading = make_heading(sizes_end + 6, "Top genes", Align::start);
    const bool has_genes = genes_heading.at.x + measure_text_length(genes_heading) <= right;
    if (has_genes) canvas.figure.add_shape(genes_heading);
    for (std::size_t i = 0; i < modules.size(); ++i) {
        const double y = names[i].at.y, font_size = names[i].size, room = right - genes_heading.at.x;
        canvas.figure.add_shape(
            Text{{sizes_end, y}, std::to_string(view.members[modules[i]].size()), Align::end, horizontal, font_size});
        if (!has_genes) continue;
        std::vector<std::string> genes = get_top_gene_labels(view, modules[i], named_genes);
        Text list = append_names({.at = {genes_heading.at.x, y}, .content = "", .size = font_size}, genes, room);
        if (list.content.empty()) list.content = genes.front();
        canvas.figure.add_shape(truncate_text(list, room));
    }
}

void draw_tree(Canvas& canvas, const ModuleView& view, const ModuleTree& tree, bool is_signed) {
    const Box& box = canvas.area;
    const double root = tree.joins.empty() ? 1 : tree.joins.back().height,
                 top_height = std::ceil(10 * root + 0.01) / 10;
    add_branches(canvas.figure, box, tree, top_height);
    const char* const between = view.expression != nullptr ? "eigengenes" : "modules";
    add_horizontal_axis(canvas.figure, {box.left, box.top, box.width, box.height + 3},
                        {fmt::format("{} between {}", is_signed ? "1 − r" : "1 − |r|", between), top_height, 0, false,
                         make_round_ticks(0, top_height)});

    const double pitch = box.height / static_cast<double>(tree.modules.size()),
                 swatch = std::min(0.85 * pitch, preferred_leaf_pitch);
    const std::optional<double> font_size = choose_font_size(pitch);
    const std::vector<Colour> fills = get_adjacent_colours(view, tree.modules);
    std::vector<Text> names;
    for (Index leaf = 0; leaf < tree.modules.size(); ++leaf) {
        const Index module = tree.modules[leaf];
        const double y = (leaf + 0.5) * pitch;
        add_swatch(canvas.figure, {box.get_right(), y - swatch / 2, strip_width, swatch}, fills[leaf]);
        const Point at{box.get_right() + strip_width + label_gap, y};
        names.push_back(truncate_text({.at = at,
                                       .content = view.names[module],
                                       .size = font_size.value_or(min_font_size),
                                       .bold = font_size.has_value()},
                                      canvas.get_side_label_length()));
    }
    if (font_size) return add_leaf_table(canvas, view, names, tree.modules);
    for (Index leaf = 0; leaf < names.size(); ++leaf) {
        std::vector<std::string> genes = get_top_gene_labels(view, tree.modules[leaf], 1);
        Text start = names[leaf];
        start.content += ": ";
        const Text whole = append_names(start, genes, 0.8 * canvas.get_side_label_length());
        if (whole.content != start.content) names[leaf] = whole;
    }
    add_staggered_labels(canvas.figure, names);
    canvas.notes.emplace_back("Its top gene follows a module's name.");
}

}  // namespace

Figure plot_tree(const ModuleView& view, const ModuleFigureOptions& options) {
    const std::string title = "The tree of modules";
    std::vector<Index> modules = get_selected_modules(view, options);
    std::erase_if(modules, [&](Index module) { return get_top_genes(view, module, 1).empty(); });
    if (modules.empty()) return compose_notice(options.style, title, "There are no modules to join.");
    // Two staggered columns name this many leaves. A tree of unnamed ones would say nothing.
    const auto count_fitting_leaves = [](double height) { return count_fitting_rows(2 * height); };
    ModuleTree tree;
    const Area natural{240, preferred_leaf_pitch * static_cast<double>(modules.size()), Proportions::rows};
    return compose_figure(options.style, title, natural, [&](Canvas& canvas) {
        const std::vector<Index> shown =
            select_largest_modules(view, modules, count_fitting_leaves(canvas.area.height));
        if (shown.size() != tree.modules.size()) tree = find_module_tree(view, shown, options.is_signed);
        canvas.notes = {
            shown.size() < modules.size()
                ? fmt::format("The {} largest of {} modules, joined by average linkage.", shown.size(), modules.size())
                : fmt::format("{}, joined by average linkage.", format_count(shown.size(), "module"))};
        draw_tree(canvas, view, tree, options.is_signed);
    });
}

}  // namespace gclust
