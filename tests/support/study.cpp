#include "support/study.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include <cmath>

#include "core/fields.hpp"
#include "gclust/core/matrix.hpp"

namespace gclust::test {

Study::Study() { std::filesystem::copy(get_source_path("tests/study"), get_path("")); }

void Study::write_values(const std::string& name, int genes, int samples,
                         const std::function<double(int, int)>& value) const {
    std::string header = "gene";
    for (int sample = 0; sample < samples; ++sample) header += fmt::format("\ts{}", sample);
    write_rows(name, header, 'g', genes, [&](int gene) {
        std::vector<double> values(samples);
        for (int sample = 0; sample < samples; ++sample) values[sample] = value(gene, sample);
        return fmt::format("{}", fmt::join(values, "\t"));
    });
}

void Study::write_rows(const std::string& name, const std::string& header, char prefix, int rows,
                       const std::function<std::string(int)>& cells) const {
    std::string text = header + '\n';
    for (int row = 0; row < rows; ++row) text += fmt::format("{}{}\t{}\n", prefix, row, cells(row));
    write(name, text);
}

std::vector<double> get_tsv_numbers(const std::string& text, const std::string& heading) {
    std::vector<double> numbers;
    for (const std::string& cell : get_tsv_column(text, heading))
        numbers.push_back(parse_number(cell).value_or(missing));
    return numbers;
}

void expect_columns(const std::string& actual, const std::string& expected) {
    const std::vector<std::string> headings = split_tsv(expected).at(0);
    for (const std::string& heading : headings) {
        const std::vector<std::string> found = get_tsv_column(actual, heading);
        const std::vector<std::string> wanted = get_tsv_column(expected, heading);
        ASSERT_EQ(found.size(), wanted.size()) << heading;
        for (std::size_t row = 0; row < wanted.size(); ++row) {
            if (const std::optional<double> number = parse_number(wanted[row])) {
                EXPECT_NEAR(parse_number(found[row]).value_or(missing), *number, 1e-6 * std::abs(*number) + 1e-300)
                    << heading << ", row " << row;
            } else {
                EXPECT_EQ(found[row], wanted[row]) << heading << ", row " << row;
            }
        }
    }
}

void expect_error_exit(const ProcessResult& outcome, int status, const std::string& words) {
    EXPECT_EQ(outcome.status, status) << outcome.err;
    EXPECT_EQ(outcome.out, "");
    EXPECT_THAT(outcome.err, testing::HasSubstr(words));
}

}  // namespace gclust::test
