#include "core/ids.hpp"

#include <gmock/gmock.h>

namespace gclust {
namespace {

TEST(Ids, RepeatsNeverTakeAnotherId) {
    std::vector<std::string> ids{"a", "a", "", "a~2", "a", "unnamed", ""};
    EXPECT_EQ(deduplicate_ids(ids, "id").size(), 2U);
    EXPECT_THAT(ids, testing::ElementsAre("a", "a~3", "unnamed~2", "a~2", "a~4", "unnamed", "unnamed~3"));
    const std::vector<std::string> once = ids;
    EXPECT_TRUE(deduplicate_ids(ids, "id").empty());
    EXPECT_EQ(ids, once);
}

TEST(Ids, TheOriginalHasNoNumber) {
    EXPECT_EQ(get_original_id("TP53~12"), "TP53");
    for (const char* id : {"TP53", "~2", "a~", "a~b", "12", ""}) EXPECT_EQ(get_original_id(id), id);
}

}  // namespace
}  // namespace gclust
