#include "gclust/annotate/match_sets.hpp"

#include <gmock/gmock.h>

#include "gclust/core/error.hpp"

namespace gclust::test {
namespace {

TEST(MatchSets, TellsApartIdsOfAnyLengthThatDifferInOneLetter) {
    std::vector<std::string> genes;
    GeneSets sets;
    for (std::size_t length = 1; length <= 20; ++length) {
        for (std::size_t at = 0; at <= length; ++at) {
            std::string& id = genes.emplace_back(length, 'a');
            if (at < length) id[at] = 'b';
            sets.sets.push_back({id, "", {id, id + 'c'}});
        }
    }
    const MatchedSets matched = match_sets(sets, genes);
    for (Index gene = 0; gene < genes.size(); ++gene)
        EXPECT_THAT(matched.sets_of_gene[gene], testing::ElementsAre(gene));
}

using testing::ElementsAre;
using Texts = std::vector<std::string>;

TEST(MatchSets, AGroupIsInTheSetsOfEachMember) {
    const GeneSets sets{{{"x", "", {"Q1", "Q2"}}, {"y", "", {"Q2", "Q3"}}, {"z", "", {"Q9"}}}};
    const MatchedSets matched = match_sets(sets, {"Q1;Q2", "q3", "Q8 /// Q9"});
    EXPECT_THAT(matched.sets_of_gene, ElementsAre(ElementsAre(0, 1), ElementsAre(1), ElementsAre(2)));
    EXPECT_EQ(matched.sets[0].size, 1U);
}

TEST(MatchSets, TheProbesOfASymbolCountAsOneGene) {
    const GeneSets sets{{{"x", "", {"TP53", "MYC", "EGFR"}}}};
    const Texts probes{"p1", "p2", "p3", "p4"};
    MatchOptions options{.names = {{"p1", "p2", "p3", "p5"}, {"Tp53", "Tp53", "Myc", "Egfr"}}};
    const MatchedSets matched = match_sets(sets, probes, options);
    EXPECT_THAT(matched.first_copy, ElementsAre(0, 0, 2, 3));
    EXPECT_EQ(matched.background_size, 2U);
    for (const Texts& background : {Texts{"p1", "p2", "p5", "other"}, Texts{"TP53", "EGFR", "other"}}) {
        options.background = background;
        const MatchedSets within = match_sets(sets, probes, options);
        EXPECT_THAT(within.in_background, ElementsAre(true, true, false, false));
        EXPECT_EQ(within.background_size, 3U);
        EXPECT_EQ(within.sets[0].size, 2U);
    }
}

TEST(MatchSets, AFewChanceMatchesAreRefused) {
    Texts genes{"C3"};
    GeneSets sets{{{"x", "", {"C3"}}}};
    for (int i = 0; i < 200; ++i) genes.push_back("probe" + std::to_string(i));
    EXPECT_EQ(match_sets(sets, genes).matched_genes, 1U);
    for (int i = 0; i < 200; ++i) sets.sets[0].members.append("SYM" + std::to_string(i));
    EXPECT_THAT([&] { match_sets(sets, genes); },
                testing::ThrowsMessage<DataError>(testing::ContainsRegex("only 1 gene.*‹gene-names›")));
}

}  // namespace
}  // namespace gclust::test
