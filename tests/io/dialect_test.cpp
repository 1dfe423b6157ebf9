#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <algorithm>

#include "core/ids.hpp"
#include "io/archives.hpp"
#include "io/reading.hpp"
#include "io/write_table.hpp"

namespace gclust::test {
namespace {

using rc::gen::arbitrary;
using rc::gen::element;

int generate_integer(int least, int most) { return *rc::gen::resize(100, rc::gen::inRange(least, most + 1)); }

/// Distinct names, made of `whole` ones and of pieces that mean something to some parser.
Texts generate_names(int count, const Texts& whole) {
    const Texts pieces{"a", "B",   "7", "0",  ".",  ",", ";",  "\"", "'", "#",
                       "!", "x y", "é", "~2", "\\", "-", "NA", "=",  "%"};
    Texts names(count);
    for (std::string& name : names) {
        for (int piece = generate_integer(1, 4); piece > 0; --piece) name += *rc::gen::elementOf(pieces);
        if (generate_integer(0, 3) == 0) name = *rc::gen::elementOf(whole);
    }
    deduplicate_ids(names, "name");
    return names;
}

double generate_value() {
    switch (generate_integer(0, 4)) {
        case 0:
            return missing;
        case 1:
            return generate_integer(-100'000, 100'000);
        case 2:
            return generate_integer(-100'000, 100'000) / 1000.0;
        default:
            return std::ldexp(static_cast<double>(*rc::gen::resize(100, arbitrary<std::int64_t>())),
                              generate_integer(-300, 100));
    }
}

Table generate_table(const Texts& whole_names) {
    Table table{
        generate_names(generate_integer(2, 8), whole_names), generate_names(generate_integer(3, 6), whole_names), {}};
    table.values = Matrix(table.genes.size(), table.samples.size());
    for (double& value : table.values.values()) value = generate_value();
    return table;
}

struct Dialect {
    char separator = *element('\t', ',', ';', ' ');
    char decimal = *element('.', ',');
    std::string line_end = *element<std::string>("\n", "\r\n", "\r");
    std::string gap = *element<std::string>("NA", "", "NaN", "null", "#N/A");
    bool quote_all = *arbitrary<bool>();

    std::string cell(const std::string& text) const {
        const bool plain = text.find_first_of("\",; ") == std::string::npos && !(text.empty() && separator == ' ');
        if (plain && !quote_all) return text;
        std::string quoted = "\"";
        for (const char letter : text) quoted.append(letter == '"' ? 2 : 1, letter);
        return quoted + '"';
    }
    std::string number(double value) const {
        std::string text = std::isnan(value) ? gap : fmt::format("{}", value);
        std::ranges::replace(text, '.', decimal);
        return separator == ',' || text.empty() || quote_all ? cell(text) : text;
    }
};

RC_GTEST_PROP(Dialect, AnyTableInAnyDialectReadsBackEqual, ()) {
    Table table = generate_table({"NA", "007", "1e3", "#12", "TRUE"});
    // Something must show which mark is the decimal one, that the last column is used and that the header is no
    // comment.
    table.values(0, table.samples.size() - 1) = 0.5;
    table.samples[0] = "s";
    const Dialect dialect;
    std::string text = *element<std::string>("", "\xef\xbb\xbf");
    if (*arbitrary<bool>()) text += "# normalised" + dialect.line_end;
    if (*arbitrary<bool>()) text += dialect.cell(*element<std::string>("gene", "", "ID_REF")) + dialect.separator;
    for (const std::string& sample : table.samples) text += dialect.cell(sample) + dialect.separator;
    text.pop_back();
    for (std::size_t gene = 0; gene < table.genes.size(); ++gene) {
        text += dialect.line_end + dialect.cell(table.genes[gene]);
        for (const double value : table.values.get_row(gene)) text += dialect.separator + dialect.number(value);
    }
    if (*arbitrary<bool>()) text += dialect.line_end;
    RC_LOG() << text;
    // Such values are no samples' by any measure.
    RC_ASSERT(parse_and_serialize(*arbitrary<bool>() ? compress_bytes(text) : text, {.sample_columns = {"*"}}) ==
              serialize_table(table));
}

RC_GTEST_PROP(Dialect, AnythingWrittenReadsBackEqual, ()) {
    const Table table = generate_table(
        {"NA", "#12", "N_unmapped", "__ambiguous", "EWEIGHT", "Total", "Label", "Length", "Start", "End", "gene", "1"});
    const Scratch scratch;
    Output output(scratch.get_path("table"));
    write_table(output, table);
    output.commit();
    RC_LOG() << scratch.read("table");
    RC_ASSERT(serialize_table(read_table(output.get_path()).table) == serialize_table(table));
}

RC_GTEST_PROP(Dialect, DecimalsAreRoundedAsByTheCLibrary, ()) {
    std::string digits;
    for (int count = generate_integer(2, 22); count > 0; --count)
        digits += static_cast<char>('0' + generate_integer(0, 9));
    digits.insert(generate_integer(1, static_cast<int>(digits.size()) - 1), ".");
    RC_ASSERT(load_text("gene,a\ng,-" + digits).table.values(0, 0) == -std::stod(digits));
}

}  // namespace
}  // namespace gclust::test
