#include "core/parallel.hpp"

#include <gmock/gmock.h>

#include <atomic>
#include <stdexcept>

namespace gclust::test {
namespace {

TEST(Parallel, CoversEachItemOnce) {
    std::vector<std::atomic<int>> visits(1001);
    run_with_threads(3, [&] {
        EXPECT_EQ(get_thread_count(), 3U);
        parallel_for_chunks(visits.size(), 7, [&](std::size_t begin, std::size_t end) {
            for (std::size_t i = begin; i < end; ++i) ++visits[i];
        });
    });
    for (const auto& count : visits) EXPECT_EQ(count, 1);
}

TEST(Parallel, ThrowsTheFirstItemsError) {
    const auto throw_from_index_40 = [] {
        parallel_for(1000, [](std::size_t i) {
            if (i >= 40) throw std::runtime_error(std::to_string(i));
        });
    };
    run_with_threads(
        4, [&] { EXPECT_THAT(throw_from_index_40, testing::ThrowsMessage<std::runtime_error>(testing::StrEq("40"))); });
}

}  // namespace
}  // namespace gclust::test
