#include "gclust/correlation/overlap.hpp"

#include <gmock/gmock.h>

#include "support/tables.hpp"

namespace gclust::test {
namespace {

TEST(Overlap, EqualsWgcnas) {
    const auto overlap = compute_topological_overlap(*correlation_source(read_source_table("tests/expected/tied.tsv")));
    const Matrix expected = read_source_table("tests/expected/overlap.tsv").values;
    for (Index a = 0; a < expected.get_row_count(); ++a) {
        for (Index b = 0; b < expected.get_row_count(); ++b)
            EXPECT_NEAR(overlap->compute_exact(a, b), expected(a, b), 1e-6);
    }
}

}  // namespace
}  // namespace gclust::test
