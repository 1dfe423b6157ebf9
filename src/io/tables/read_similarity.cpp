#include "io/read_similarity.hpp"

#include <cmath>

#include "core/parallel.hpp"
#include "io/data_error.hpp"

namespace gclust {
namespace {

using io::throw_data_error;

void match_columns_to_rows(LoadedTable& loaded) {
    Table& table = loaded.table;
    if (table.samples == table.genes) return;
    const std::vector<Index> rows = order_by_name(table.genes);
    const std::vector<Index> columns = order_by_name(table.samples);
    std::vector<Index> order(rows.size());
    for (std::size_t i = 0; i < rows.size(); ++i) {
        const std::string& gene = table.genes[rows[i]];
        const std::string& heading = table.samples[columns[i]];
        if (gene != heading) {
            throw_data_error(
                "'{}' names a {}; a similarity matrix needs the same names for both (in R, check.names = FALSE)",
                std::min(gene, heading), gene < heading ? "row but no column" : "column but no row");
        }
        order[rows[i]] = columns[i];
    }
    table = select_samples(table, order);
    if (!loaded.columns.empty()) loaded.columns = gather_elements(loaded.columns, order);
}

void make_symmetric(LoadedTable& loaded) {
    Matrix& values = loaded.table.values;
    constexpr std::size_t band = 32;
    // A band of rows is walked by columns, so that the mirror cells are neighbours too.
    parallel_for_chunks(values.get_row_count(), band, [&](std::size_t begin, std::size_t end) {
        for (std::size_t column = 0; column < end; ++column) {
            for (std::size_t row = std::max(begin, column + 1); row < end; ++row) {
                double& below = values(row, column);
                double& above = values(column, row);
                if (below == above || (std::isnan(below) && std::isnan(above))) continue;
                const double scale =
                    std::fmax(std::abs(below), std::sqrt(std::abs(values(row, row) * values(column, column))));
                if (!(std::abs(below - above) <= 1e-4 * scale)) {
                    throw_data_error(
                        "the matrix is not symmetric: {} has {}, but {} has {}; give both halves the same values",
                        loaded.format_location(row, column), below, loaded.format_location(column, row), above);
                }
                below = above = below / 2 + above / 2;
            }
        }
    });
}

}  // namespace

ReadOptions get_similarity_options(ReadOptions options) {
    options.transpose = false;
    if (options.sample_columns.empty()) options.sample_columns = {"*"};
    options.min_samples = 1;
    return options;
}

LoadedTable read_similarity(const std::string& path, const ReadOptions& options) {
    LoadedTable loaded = read_table(path, get_similarity_options(options));
    return add_path_to_errors(path, [&] { return to_similarity(std::move(loaded)); });
}

LoadedTable to_similarity(LoadedTable loaded) {
    if (const Matrix& values = loaded.table.values; values.get_row_count() != values.get_column_count()) {
        throw_data_error(
            "has {} rows and {} columns of values, but a similarity matrix is square; for an expression table "
            "leave out ‹similarity›",
            values.get_row_count(), values.get_column_count());
    }
    match_columns_to_rows(loaded);
    make_symmetric(loaded);
    return loaded;
}

}  // namespace gclust
