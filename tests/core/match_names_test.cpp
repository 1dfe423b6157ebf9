#include "gclust/core/match_names.hpp"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "gclust/core/gene_names.hpp"

namespace gclust::test {
namespace {

using testing::ElementsAre;
using Texts = std::vector<std::string>;

/// Each name's partner, or "-".
Texts find_matched_names(const Texts& names, const Texts& others, NameKind kind) {
    Texts found;
    for (const Index position : match_names(names, others, kind).positions)
        found.push_back(position == unmatched ? "-" : others[position]);
    return found;
}

void expect_names_match(const Texts& a, const Texts& b, NameKind kind) {
    EXPECT_EQ(find_matched_names(a, {b.rbegin(), b.rend()}, kind), b);
    EXPECT_EQ(find_matched_names(b, a, kind), a);
    EXPECT_FALSE(match_names(a, b, kind).notes.empty()) << a[0];
}

TEST(MatchNames, GenesMatchInOtherSpellings) {
    expect_names_match({"ENSG01.5", "ENSMUSG02.11", "NM_000546.6"}, {"ENSG01", "ENSMUSG02.12", "NM_000546"},
                       NameKind::gene);
    expect_names_match({"Trp53", "ensg01.2"}, {"TRP53", "ENSG01"}, NameKind::gene);
    // As R's make.names gives them.
    expect_names_match({"1000_at", "HLA-A", "_x", "a b"}, {"X1000_at", "HLA.A", "X_x", "a.b"}, NameKind::gene);
    expect_names_match({"Q1;Q2", "Q3", "A /// B"}, {"Q2;Q9", "Q4;Q3", "B"}, NameKind::gene);
}

TEST(MatchNames, SamplesMatchWithoutTheirFiles) {
    const Texts plain{"wt.1", "ko_2"};
    for (const Texts& files :
         std::vector<Texts>{{"bam/wt.1.sorted.bam", "bam/ko_2.sorted.bam"},
                            {"D:\\ms\\wt.1.RAW", "D:\\ms\\ko_2.d"},
                            {"wt.1_S1_R1.fastq.gz", "ko_2_S2_R1.fastq.gz"},
                            {"wt.1Aligned.sortedByCoord.out.bam", "ko_2Aligned.sortedByCoord.out.bam"},
                            {"out/wt.1/quant.sf", "out/ko_2/quant.sf"},
                            {"X.data.wt.1.bam", "X.data.ko_2.bam"},
                            {"LFQ intensity wt.1", "LFQ intensity ko_2"}}) {
        expect_names_match(files, plain, NameKind::sample);
    }
    expect_names_match({"a/s1.bam", "a/s2.bam"}, {"s1.fastq.gz", "s2.fastq.gz"}, NameKind::sample);
}

TEST(MatchNames, IgnoresAffixesThatOneSideShares) {
    for (const Texts& names : std::vector<Texts>{
             {"p_wt1_sorted", "p_ko2_sorted"}, {"FPKM.p_wt1", "FPKM.p_ko2"}, {"run7-p_wt1_L1_R1", "run7-p_ko2_L1_R1"}})
        expect_names_match(names, {"p_wt1", "p_ko2"}, NameKind::sample);
    expect_names_match({"AAAC-1", "TTTG-1"}, {"AAAC", "TTTG"}, NameKind::sample);
    expect_names_match({"S_1017", "S_2044"}, {"1017", "2044"}, NameKind::sample);
    for (const Texts& names : std::vector<Texts>{{"gene:1", "gene:7157"}, {"1_at", "7157_at"}, {"1.t1", "7157.t1"}})
        expect_names_match(names, {"1", "7157"}, NameKind::gene);
    EXPECT_THAT(find_matched_names({"g1", "g2"}, {"g1.t2", "g1.t1", "g2.t1"}, NameKind::gene),
                ElementsAre("g1.t1", "g2.t1"));

    EXPECT_THAT(find_matched_names({"p1_tumour", "p2_tumour"}, {"p1_normal", "p2_normal"}, NameKind::sample),
                testing::Each("-"));
    EXPECT_THAT(find_matched_names({"OTU_1", "OTU_7157"}, {"1", "7157"}, NameKind::gene), testing::Each("-"));
    EXPECT_THAT(find_matched_names({"ZEB1-AS1", "TP73-AS1"}, {"ZEB1", "TP73"}, NameKind::gene), testing::Each("-"));
}

TEST(MatchNames, AcceptsAUniquePrefixOfABarcode) {
    const Texts aliquots{"TCGA-A1-A0SB-01A-11R-A144-07", "TCGA.B6.A0X1.01B.21R.A109.13"};
    expect_names_match(aliquots, {"TCGA-A1-A0SB", "TCGA-B6-A0X1"}, NameKind::sample);
    expect_names_match(aliquots, {"TCGA-A1-A0SB-01", "TCGA-B6-A0X1-01"}, NameKind::sample);
    EXPECT_THAT(find_matched_names({"TCGA-A1-A0SB-01A", "TCGA-A1-A0SB-11B", "TCGA-B6-A0X1-01C", "TCGA-B6-1234-01D"},
                                   {"TCGA-A1-A0SB", "TCGA-B6-A0X1", "TCGA-B6-123"}, NameKind::sample),
                ElementsAre("-", "-", "TCGA-B6-A0X1", "-"));
}

TEST(MatchNames, DifferentThingsStayApart) {
    EXPECT_THAT(find_matched_names({"Dl", "dl"}, {"dl"}, NameKind::gene), ElementsAre("-", "dl"));
    EXPECT_THAT(find_matched_names({"Dl", "dl"}, {"DL"}, NameKind::gene), ElementsAre("-", "-"));
    EXPECT_THAT(find_matched_names({"ENSG01.1", "ENSG01.2"}, {"ENSG01"}, NameKind::gene), ElementsAre("-", "-"));
    EXPECT_THAT(
        find_matched_names({"AC0123.1", "Leu/Ile", "Cer 18:1;O2", ""}, {"AC0123", "Ile", "O2", ""}, NameKind::gene),
        testing::Each("-"));
    EXPECT_THAT(find_matched_names({"Q1;Q2"}, {"Q1", "Q2"}, NameKind::gene), ElementsAre("-"));
    EXPECT_THAT(find_matched_names({"CD4+", "wt_1.bam", "ko_1"}, {"CD4-", "wt_2.bam", "ko"}, NameKind::sample),
                testing::Each("-"));
    EXPECT_THAT(find_matched_names({"mouse 1", "mouse 2"}, {"1", "2"}, NameKind::sample), testing::Each("-"));
}

RC_GTEST_PROP(MatchNames, IsOneToOneInAnyOrderAndKeepsExactMatches, (bool are_genes)) {
    const auto name =
        rc::gen::map(rc::gen::container<Texts>(
                         3, rc::gen::element<std::string>("a", "A", "-", ".", "1", "ENSG1", ";", "/", ".bam", "")),
                     [](const Texts& parts) { return "s" + parts[0] + parts[1] + parts[2]; });
    const Texts names = *rc::gen::unique<Texts>(name);
    const Texts others = *rc::gen::unique<Texts>(name);
    const NameKind kind = are_genes ? NameKind::gene : NameKind::sample;
    const Texts found = find_matched_names(names, others, kind);
    const Texts backwards = find_matched_names({names.rbegin(), names.rend()}, {others.rbegin(), others.rend()}, kind);
    RC_ASSERT(found == Texts(backwards.rbegin(), backwards.rend()));
    for (std::size_t i = 0; i < names.size(); ++i) {
        RC_ASSERT(found[i] == "-" || std::ranges::count(found, found[i]) == 1);
        RC_ASSERT(found[i] == names[i] || std::ranges::count(others, names[i]) == 0);
    }
}

TEST(GeneNames, FollowVersionsRepeatsAndGroups) {
    const GeneNames names{{"ENSG01", "P1", "P2", "P3"}, {"A", "B", "C", "C"}};
    EXPECT_THAT(look_up_symbols(names, {"ENSG01.4", "P1~2", "P1;P2;P3", "other"}), ElementsAre("A", "B", "B;C", ""));
}

}  // namespace
}  // namespace gclust::test
