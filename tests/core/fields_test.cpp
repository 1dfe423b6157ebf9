#include "core/fields.hpp"

#include <gtest/gtest.h>

namespace gclust {
namespace {

TEST(Cells, MissingHasManySpellings) {
    for (const char* cell : {"", " ", "NA", "n/a", "#N/A", "NaN", "null", "None", ".", "<NA>"})
        EXPECT_TRUE(is_missing(cell)) << cell;
    for (const char* cell : {"0", "ND", "NAN1", "-"}) EXPECT_FALSE(is_missing(cell)) << cell;
    EXPECT_TRUE(is_missing("ND", std::vector<std::string>{"ND"}));
}

TEST(Cells, ANumberFillsItsCellAndIsFinite) {
    EXPECT_EQ(parse_number(" +1.5e2 "), 150);
    EXPECT_EQ(parse_number("\u22120,25", ','), -0.25);
    for (const char* cell : {"", "1,5", "1 a", "inf", "nan", "1e999", "+-1", "0x10"})
        EXPECT_FALSE(parse_number(cell)) << cell;
}

}  // namespace
}  // namespace gclust
