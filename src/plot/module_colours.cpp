#include "plot/module_colours.hpp"

#include <algorithm>
#include <set>

#include "gclust/annotate/module_tree.hpp"
#include "plot/wgcna_colours.hpp"

namespace gclust {
namespace {

/// `numbers` select the colours of modules in a row, or on a ring if `is_ring`. Raises each one that shares its
/// colour with a lower number within `reach` of it, until it shares it with none there.
void separate_colour_numbers(std::vector<std::size_t>& numbers, std::size_t reach, bool is_ring) {
    const std::size_t count = numbers.size();
    std::vector<Index> order = make_index_range(count);
    std::ranges::stable_sort(order, {}, [&](Index i) { return numbers[i]; });
    std::vector<bool> is_fixed(count);
    for (const Index i : order) {
        std::set<std::size_t> taken;
        bool has_conflict = false;
        for (std::size_t offset = 1; offset <= reach && offset < count; ++offset) {
            for (const std::size_t unwrapped : {count + i - offset, count + i + offset}) {
                if (!is_ring && unwrapped / count != 1) continue;
                const std::size_t other = unwrapped % count, colour = numbers[other] % category_count;
                taken.insert(colour);
                has_conflict = has_conflict || (is_fixed[other] && colour == numbers[i] % category_count);
            }
        }
        while (has_conflict && taken.contains(numbers[i] % category_count)) ++numbers[i];
        is_fixed[i] = true;
    }
}

}  // namespace

ModuleView separate_module_colours(ModuleView view, bool is_signed) {
    std::set<Colour> distinct;
    for (Index module = 1; module <= view.get_module_count(); ++module)
        distinct.insert(get_module_colour(view, module));
    if (distinct.size() == view.get_module_count()) return view;
    const std::vector<Index> order = order_modules_by_tree(view, is_signed);
    std::vector<std::size_t> numbers = gather_elements(view.numbers, order);
    separate_colour_numbers(numbers, 2, true);
    for (std::size_t i = 0; i < order.size(); ++i) view.numbers[order[i]] = numbers[i];
    return view;
}

std::vector<Colour> get_adjacent_colours(const ModuleView& view, std::span<const Index> modules) {
    std::vector<std::size_t> numbers = gather_elements(view.numbers, modules);
    separate_colour_numbers(numbers, 1, false);
    std::vector<Colour> result;
    for (std::size_t i = 0; i < modules.size(); ++i) {
        const bool is_named = modules[i] == 0 || find_wgcna_colour(view.names[modules[i]]);
        result.push_back(is_named ? get_module_colour(view, modules[i]) : get_category_colour(numbers[i] - 1));
    }
    return result;
}

}  // namespace gclust
