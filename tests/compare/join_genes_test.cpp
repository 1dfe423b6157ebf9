#include "gclust/compare/join_genes.hpp"

#include <gmock/gmock.h>

namespace gclust::test {
namespace {

using testing::ElementsAre;

GeneJoin make_gene_join(AbsentGenePolicy absent) {
    const std::vector<std::string> first{"a", "b", "c"}, second{"d", "c", "a"};
    const std::span<const std::string> lists[] = {first, second};
    return {lists, absent};
}

TEST(GeneJoin, SkipsGenesThatAListLacks) {
    const GeneJoin joined = make_gene_join(AbsentGenePolicy::skip);
    EXPECT_EQ(joined.get_partial_count(), 2);
    EXPECT_THAT(joined.map_partition(1, {{1, 2, 3}}).module, ElementsAre(3, 2));
    EXPECT_THAT(joined.map_values_back(0, {5, 6}), ElementsAre(5, testing::IsNan(), 6));
}

TEST(GeneJoin, CanCountThemAsUnassigned) {
    const GeneJoin joined = make_gene_join(AbsentGenePolicy::unassigned);
    EXPECT_THAT(joined.map_partition(0, {{1, 2, 3}}).module, ElementsAre(1, 2, 3, 0));
    EXPECT_THAT(joined.map_partition(1, {{1, 2, 3}}).module, ElementsAre(3, 0, 2, 1));
}

}  // namespace
}  // namespace gclust::test
