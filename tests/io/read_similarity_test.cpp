#include "io/read_similarity.hpp"

#include "io/reading.hpp"

namespace gclust::test {
namespace {

std::string parse_similarity(const std::string& bytes) {
    return serialize_table(read_similarity(Scratch().write("matrix", bytes)).table);
}

std::string get_similarity_error(const std::string& bytes) {
    return capture_error([&] { parse_similarity(bytes); });
}

TEST(Similarity, ColumnsFollowTheRows) {
    EXPECT_EQ(parse_similarity(",c,a,b\nb,NA,0.5,1\na,0.25,1,0.5\nc,1,0.25,NA\n"),
              "b,a,c|b:1,0.5,nan|a:0.5,1,0.25|c:nan,0.25,1");
}

TEST(Similarity, RoundingIsEvenedOut) { EXPECT_EQ(parse_similarity(",a,b\na,1,1e-9\nb,-1e-9,1\n"), "a,b|a:1,0|b:0,1"); }

TEST(Similarity, RefusesOtherTables) {
    EXPECT_THAT(get_similarity_error(",a,b,c\na,1,0,0\nb,0,1,0\n"), HasSubstr("2 rows and 3 columns"));
    EXPECT_THAT(get_similarity_error(",a,c\na,1,0\nb,0,1\n"), HasSubstr("'b' names a row but no column"));
    EXPECT_THAT(get_similarity_error(",a,b\na,1,0.5\nb,0.4,1\n"),
                HasSubstr("line 3, column 2 (a) has 0.4, but line 2, column 3 (b) has 0.5"));
    EXPECT_THAT(get_similarity_error(",a,b\na,1,\nb,0.4,1\n"), HasSubstr("not symmetric"));
}

}  // namespace
}  // namespace gclust::test
