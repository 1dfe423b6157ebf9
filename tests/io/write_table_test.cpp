#include "io/write_table.hpp"

#include <fmt/ranges.h>

#include <random>

#include "core/parallel.hpp"
#include "io/reading.hpp"

namespace gclust::test {
namespace {

std::string capture_output(const std::function<void(Output&)>& write) {
    const Scratch scratch;
    Output output(scratch.get_path("out"));
    write(output);
    output.commit();
    return scratch.read("out");
}

Texts get_column_fields(const Column& column) {
    return get_tsv_column(capture_output([&](Output& output) { write_columns(output, {column}); }), column.name);
}

TEST(WriteTable, OrdinaryNumbersHaveNoExponent) {
    EXPECT_THAT(get_column_fields(
                    {"x", std::vector<double>{100000, 1e15, 0.0001, -7.597, 0.1 + 0.2, 1e-30, missing, -HUGE_VAL, 0}}),
                ElementsAre("100000", "1000000000000000", "0.0001", "-7.597", "0.30000000000000004", "1e-30", "NA",
                            "-Inf", "0"));
    EXPECT_THAT(get_column_fields({"x", std::vector<float>{0.1F, 100000}}), ElementsAre("0.1", "100000"));
}

TEST(WriteTable, NumbersHaveTheFewestDigits) {
    std::mt19937_64 random(1);
    std::vector<double> values(20'000);
    for (double& value : values)
        value = static_cast<double>(1 + (random() >> (11 + random() % 53))) / std::pow(10, random() % 10);
    const Texts cells = get_column_fields({"x", values});
    for (std::size_t i = 0; i < values.size(); ++i) ASSERT_EQ(cells[i], fmt::format("{}", values[i]));
}

TEST(WriteTable, TextIsVerbatimUnlessItWouldBreakARow) {
    EXPECT_THAT(get_column_fields({"x", Texts{"#12", "the \"long\" form", "a\tb\nc", "5\" end", "\"a\" b"}}),
                ElementsAre("#12", "the \"long\" form", "a b c", "\"5\"\" end\"", "\"\"\"a\"\" b\""));
}

TEST(WriteTable, WritesChosenRowsInOrder) {
    const std::vector<Column> columns{{"gene", Texts{"a", "b", "c"}}, {"n", std::vector<Index>{1, 2, 3}}};
    EXPECT_EQ(capture_output([&](Output& output) { write_columns(output, columns, std::vector<Index>{2, 0}); }),
              "gene\tn\nc\t3\na\t1\n");
}

TEST(WriteTable, BandsComeInOrderOnAnyNumberOfThreads) {
    const Texts columns(300, "s");
    Texts genes;
    std::vector<std::vector<float>> rows;
    std::string expected = fmt::format("gene\t{}\n", fmt::join(columns, "\t"));
    for (int row = 0; row < 1000; ++row) {
        genes.push_back(fmt::format("g{}", row));
        expected += fmt::format("{}\t{}\n", genes.back(), fmt::join(rows.emplace_back(300, row / 8.0F), "\t"));
    }
    const auto write = [&](Output& output) {
        write_header(output, columns);
        write_rows(output, genes, [&](std::size_t row) { return std::span<const float>(rows[row]); });
    };
    for (const std::size_t threads : {1, 3})
        run_with_threads(threads, [&] { EXPECT_TRUE(capture_output(write) == expected); });
}

}  // namespace
}  // namespace gclust::test
