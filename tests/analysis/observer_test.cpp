#include <gmock/gmock.h>

#include <atomic>

#include "gclust/analysis/curvature.hpp"
#include "gclust/analysis/filter.hpp"
#include "gclust/analysis/mmc.hpp"
#include "gclust/analysis/modules.hpp"
#include "support/tables.hpp"

namespace gclust::test {
namespace {

using namespace analysis;

/// Requests cancellation once `stage` reports any progress, and records the last fraction reported.
struct Canceller {
    explicit Canceller(std::string_view stage)
        : observer{.on_progress =
                       [this, stage](std::string_view now, double done) {
                           if (now == stage && done > 0) reached = done;
                       },
                   .is_cancelled = [this] { return reached > 0; }} {}

    std::atomic<double> reached = 0;
    Observer observer;
};

TEST(Observer, CancellingStopsAPassOverAllPairsWhereItIs) {
    const Table table = make_block_table({50, 50}, 0.7, 8000, 12);
    const std::vector<std::function<void(const Observer&)>> runs{
        [&](const Observer& observer) { modules(table, {}, observer); },
        [&](const Observer& observer) { mmc(table, {}, observer); },
        [&](const Observer& observer) { curvature(table, {}, observer); },
        [&](const Observer& observer) { filter(table, {}, observer); }};
    for (const auto& run : runs) {
        const Canceller canceller("correlating");
        EXPECT_THROW(run(canceller.observer), Cancelled);
        EXPECT_LT(canceller.reached, 0.2);
    }
}

TEST(Observer, CancellingStopsResamplesThatWouldTakeHours) {
    const Table table = make_block_table({20, 20}, 0.7, 500, 20);
    const Canceller canceller("resampling");
    EXPECT_THROW(modules(table, {.clustering = {.resamples = 100000}}, canceller.observer), Cancelled);
    EXPECT_EQ(canceller.reached, 1e-5);
    EXPECT_EQ(modules(table).modules.partition.module_count(), 2);
}

TEST(Observer, HearsEachDiagnosticThatTheResultLists) {
    Table table = make_block_table({10}, 0.8, 30, 20);
    for (Index gene = 20; gene < 35; ++gene) std::ranges::fill(table.values.get_row(gene), 1);
    std::vector<std::string> heard;
    const MmcResult result = mmc(table, {}, {[&](const Diagnostic& one) { heard.push_back(one.message); }});
    ASSERT_EQ(heard.size(), result.diagnostics.size());
    EXPECT_EQ(heard.back(), result.diagnostics.back().message);
    const Diagnostic& flat = result.diagnostics.front();
    EXPECT_TRUE(flat.is_warning);
    EXPECT_EQ(flat.topic, Topic::genes_left_out);
    EXPECT_EQ(flat.names, std::vector(table.genes.begin() + 20, table.genes.begin() + 35));
}

}  // namespace
}  // namespace gclust::test
