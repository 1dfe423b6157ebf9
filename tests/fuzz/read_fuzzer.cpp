// Any bytes are either read or refused with a DataError, and a table that was read is read back equal once written.
// The first line `sheet` makes the rest the rows of a workbook, which mutation alone would not get past its checksums.

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdlib>

#include "fuzz/matrix_inputs.hpp"
#include "gclust/annotate/match_sets.hpp"
#include "gclust/core/error.hpp"
#include "io/archives.hpp"
#include "io/join_samples.hpp"
#include "io/module_table.hpp"
#include "io/read_gene_names.hpp"
#include "io/read_gene_sets.hpp"
#include "io/read_similarity.hpp"
#include "io/read_text.hpp"
#include "support/files.hpp"

namespace gclust {
namespace {

using Texts = std::vector<std::string>;

template <class Read>
void read_or_refuse(Read read) {
    try {
        read();
    } catch (const DataError& error) {
        if (*error.what() == 0) std::abort();
    }
}

void check_round_trip(const Table& table, const std::string& path) noexcept {
    Output output(path);
    write_table(output, table);
    output.commit();
    const Table again = read_table(path, {.min_genes = 1, .min_samples = 1}).table;
    const auto same = [](double a, double b) { return a == b || (std::isnan(a) && std::isnan(b)); };
    if (again.genes != table.genes || again.samples != table.samples ||
        !std::ranges::equal(again.values.values(), table.values.values(), same)) {
        std::abort();
    }
}

void try_readers(std::string bytes) {
    static const test::Scratch scratch;
    [[maybe_unused]] static const std::string features = scratch.write("features.tsv", "a\nb\nc\n");
    [[maybe_unused]] static const std::string barcodes = scratch.write("barcodes.tsv", "x\ny\nz\n");
    read_or_refuse([&] { test::try_matrix_input(bytes); });
    const std::size_t choice = bytes.size();
    if (bytes.starts_with("sheet\n")) {
        // What follows a bar is the code of the second style's format.
        const std::size_t bar = std::min(bytes.size(), bytes.rfind('|'));
        const std::string styles = "<numFmts><numFmt numFmtId='164' formatCode='" +
                                   bytes.substr(std::min(bar + 1, bytes.size())) +
                                   "'/></numFmts><cellXfs><xf/><xf numFmtId='164'/><xf numFmtId='14'/></cellXfs>";
        bytes = test::create_workbook({{"a", bytes.substr(6, bar - 6)}}, "<si><t>gene</t></si>", styles);
    }
    const std::string path = scratch.write("matrix.mtx", bytes);
    const ReadOptions options{.encoding = choice % 11 == 0 ? "shift_jis" : "",
                              .decimal = choice % 13 == 0 ? ',' : '\0',
                              .transpose = choice % 5 == 0,
                              .header_line = choice % 17 == 0 ? 2U : 0U,
                              .no_header = choice % 7 == 0,
                              .id_column = choice % 19 == 0 ? "2" : "",
                              .sample_columns = choice % 23 == 0 ? Texts{"[a-s]*"} : Texts{},
                              .one_sample = choice % 29 == 0,
                              .min_genes = 1,
                              .min_samples = 1,
                              .set_column = choice % 6 == 1 ? "3" : ""};
    const ReadOptions long_options{.min_genes = 1, .min_samples = 1, .long_columns = {"1", "2", "3"}};
    // A heading such as "2" takes precedence over a column's number, and could name one column twice.
    try {
        if (choice % 2 == 0) read_or_refuse([&] { read_table(path, long_options); });
    } catch (const UsageError& error) {
        if (!std::string_view(error.what()).contains("twice")) std::abort();
    }
    read_or_refuse([&] { check_round_trip(read_table(path, options).table, scratch.get_path("again.tsv")); });
    if (choice % 4 == 0) read_or_refuse([&] { read_module_table(path, options); });
    const Texts genes{"a", "B", "ENSG1.2", "GA1", "GA2;GA5", "7"};
    read_or_refuse([&] { match_sets(read_gene_sets(path, genes, options), genes); });
    if (choice % 4 == 1) read_or_refuse([&] { look_up_symbols(read_gene_names(path, genes, options), genes); });
    if (choice % 3 == 0)
        read_or_refuse([&] { join_samples(read_text_table(path, options), {"d/s1.bam", "s-2", "S3"}); });
    if (choice % 4 == 2) read_or_refuse([&] { read_list(path, options); });
    if (choice % 4 == 3) read_or_refuse([&] { read_similarity(path, options); });
}

}  // namespace
}  // namespace gclust

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    gclust::try_readers({data, data + size});
    return 0;
}
