#include "gclust/plot/module_figures.hpp"
#include "plot/shown_modules.hpp"

namespace gclust {
namespace {

const Trait* find_best_matching_trait(Index module, const SampleSheet& sheet, const TraitTests& tests,
                                      bool (*is_eligible)(const Trait&)) {
    const TraitTest* best = nullptr;
    for (const TraitTest& test : tests.rows) {
        if (test.module != module || test.level || !is_eligible(sheet.traits[test.trait])) continue;
        if (best == nullptr || get_association_rank(test.association) < get_association_rank(best->association))
            best = &test;
    }
    return best != nullptr ? &sheet.traits[best->trait] : nullptr;
}

}  // namespace

const Trait* find_best_trait(Index module, const SampleSheet& sheet, const TraitTests& tests) {
    return find_best_matching_trait(module, sheet, tests, [](const Trait& trait) { return trait.is_single_column(); });
}

const Trait* find_best_grouping(Index module, const SampleSheet& sheet, const TraitTests& tests) {
    return find_best_matching_trait(module, sheet, tests, [](const Trait& trait) {
        return trait.is_text() && trait.levels.size() <= category_count;
    });
}

}  // namespace gclust
