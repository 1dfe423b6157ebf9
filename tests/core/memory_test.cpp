#include "core/memory.hpp"

#include <gmock/gmock.h>

#include "gclust/core/error.hpp"

namespace gclust::test {
namespace {

TEST(Memory, RefusesWithTheEstimateAndTheRemedy) {
    EXPECT_NO_THROW(require_memory(1e6, "a small job", "none"));
    EXPECT_THAT(
        [] { require_memory(2e15, "a huge job", "do less"); },
        testing::ThrowsMessage<DataError>(testing::ContainsRegex("a huge job needs about 2000000.0 GB.*do less")));
}

}  // namespace
}  // namespace gclust::test
