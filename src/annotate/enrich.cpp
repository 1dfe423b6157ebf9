#include "gclust/annotate/enrich.hpp"

#include <algorithm>
#include <cmath>

#include "core/parallel.hpp"

namespace gclust {
namespace {

struct ModuleOverlaps {
    Index size = 0;
    std::vector<Enrichment> listed;  // in their final order, without q
    std::vector<double> log_p;       // of the listed tests, and then of the others that could matter to their q
};

/// Most of a module's tests repeat another's small overlap and set size.
class TailCache {
public:
    TailCache(const HypergeometricTail& tail, Index module_size) : tail_(tail), module_size_(module_size) {}

    double get_log_p(Index overlap, Index set_size) {
        if (overlap >= known_.get_row_count() || set_size >= known_.get_column_count())
            return tail_.compute_log_p(overlap, set_size, module_size_);
        double& known = known_(overlap, set_size);
        if (std::isnan(known)) known = tail_.compute_log_p(overlap, set_size, module_size_);
        return known;
    }

private:
    const HypergeometricTail& tail_;
    Index module_size_;
    Matrix known_{6, 512, missing};
};

/// Moves the first `max_count` non-redundant sets of the sorted `ranked` to its front, and returns their number.
std::size_t select_non_redundant(std::vector<std::pair<double, Index>>& ranked, const MatchedSets& sets,
                                 std::span<const Index> genes, std::span<const Index> overlap, std::size_t max_count) {
    std::vector<char> is_redundant(overlap.size());
    std::vector<Index> shared_hits(overlap.size());
    std::size_t count = 0;
    for (std::size_t rank = 0; rank < ranked.size() && count < max_count; ++rank) {
        const Index selected = ranked[rank].second;
        if (is_redundant[selected] != 0) continue;
        std::swap(ranked[count++], ranked[rank]);
        const std::vector<Index> hits = filter_genes_in_set(sets, selected, genes);
        for (const Index gene : hits) {
            for (const Index set : sets.sets_of_gene[gene]) {
                if (2 * ++shared_hits[set] > overlap[set]) is_redundant[set] = 1;
            }
        }
        for (const Index gene : hits) {
            for (const Index set : sets.sets_of_gene[gene]) shared_hits[set] = 0;
        }
    }
    return count;
}

ModuleOverlaps test_module(const MatchedSets& sets, Index module, std::vector<Index> genes,
                           const EnrichOptions& options) {
    std::erase_if(genes, [&](Index gene) { return !sets.in_background[gene]; });
    genes = gather_elements(sets.first_copy, genes);
    std::sort(genes.begin(), genes.end());
    genes.erase(std::unique(genes.begin(), genes.end()), genes.end());
    ModuleOverlaps tests;
    tests.size = genes.size();
    if (genes.empty()) return tests;

    std::vector<Index> overlap(sets.sets.size());
    for (Index gene : genes) {
        for (Index set : sets.sets_of_gene[gene]) ++overlap[set];
    }
    std::vector<std::pair<double, Index>> ranked;
    std::vector<double> unlisted;
    TailCache tail(sets.tail, tests.size);
    // As q is at least p, a test with a higher p than this is not listed, and cannot lower a q that is.
    const double max_log_p = std::log(options.max_q);
    // Which sets pass is too random for the processor to predict, so they are sifted without branches.
    std::vector<Index> touched(overlap.size());
    std::size_t count = 0, passed = 0;
    for (Index set = 0; set < overlap.size(); ++set) {
        touched[count] = set;
        count += overlap[set] > 0 || options.min_overlap == 0 ? 1 : 0;
    }
    for (Index set : std::span(touched).first(count)) {
        touched[passed] = set;
        passed += tail.get_log_p(overlap[set], sets.sets[set].size) <= max_log_p ? 1 : 0;
    }
    for (Index set : std::span(touched).first(passed)) {
        const double log_p = tail.get_log_p(overlap[set], sets.sets[set].size);
        if (overlap[set] >= options.min_overlap) {
            ranked.emplace_back(log_p, set);
        } else {
            unlisted.push_back(log_p);
        }
    }
    std::size_t listed_count = std::min(ranked.size(), options.top);
    const auto last = options.non_redundant ? ranked.end() : ranked.begin() + listed_count;
    std::nth_element(ranked.begin(), last, ranked.end());
    std::sort(ranked.begin(), last);
    if (options.non_redundant) listed_count = select_non_redundant(ranked, sets, genes, overlap, options.top);
    tests.listed.reserve(listed_count);
    tests.log_p.reserve(ranked.size() + unlisted.size());
    for (const auto& [log_p, set] : ranked) {
        tests.log_p.push_back(log_p);
        if (tests.listed.size() == listed_count) continue;
        const double frequency = static_cast<double>(overlap[set]) / tests.size;
        const double fold = static_cast<double>(overlap[set] * sets.background_size) / tests.size / sets.sets[set].size;
        tests.listed.push_back({module, set, overlap[set], tests.size, frequency, fold, log_p, missing});
    }
    tests.log_p.insert(tests.log_p.end(), unlisted.begin(), unlisted.end());
    return tests;
}

}  // namespace

Enrichments enrich(const MatchedSets& sets, const Partition& partition, const EnrichOptions& options) {
    std::vector<std::vector<Index>> members = partition.get_members();
    std::vector<ModuleOverlaps> modules(members.size() - 1);
    parallel_for(modules.size(),
                 [&](std::size_t i) { modules[i] = test_module(sets, i + 1, std::move(members[i + 1]), options); });

    Enrichments result;
    std::size_t listed = 0;
    std::size_t computed = 0;
    for (const ModuleOverlaps& module : modules) {
        if (module.size > 0) result.tests += sets.sets.size();
        listed += module.listed.size();
        computed += module.log_p.size();
    }
    std::vector<double> log_p;
    log_p.reserve(computed);
    for (const ModuleOverlaps& module : modules) log_p.insert(log_p.end(), module.log_p.begin(), module.log_p.end());
    const std::vector<double> log_q = adjust_benjamini_hochberg(log_p, result.tests - computed);

    const double max_log_q = std::log(options.max_q);
    result.rows.reserve(listed);
    std::size_t first = 0;
    for (const ModuleOverlaps& module : modules) {
        for (std::size_t i = 0; i < module.listed.size() && log_q[first + i] <= max_log_q; ++i) {
            result.rows.emplace_back(module.listed[i]).log_q = log_q[first + i];
        }
        first += module.log_p.size();
    }
    return result;
}

std::vector<Index> filter_genes_in_set(const MatchedSets& sets, Index set, std::span<const Index> genes) {
    std::vector<Index> found;
    std::ranges::copy_if(genes, std::back_inserter(found),
                         [&](Index gene) { return std::ranges::binary_search(sets.sets_of_gene[gene], set); });
    return found;
}

}  // namespace gclust
