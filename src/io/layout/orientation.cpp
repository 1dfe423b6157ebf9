#include "io/layout/orientation.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "io/layout/headings.hpp"
#include "io/layout/sample_submatrix.hpp"
#include "io/layout/tool_layouts.hpp"

namespace gclust::io {
namespace {

// No one sign is enough: UCSC Xena heads its genes `sample`, single cells outnumber genes, and the genes of one module
// agree as samples do. So the signs are added up, and it takes two weak ones or a strong one.
constexpr int weak = 1;
constexpr int strong = 2;

constexpr std::size_t max_sampled_lines = 100;
/// Few studies have more samples than this, and even fewer have several times as many as genes.
constexpr std::size_t many_columns = 500;
constexpr std::size_t many_times = 3;
/// The standard deviation of the logarithm of how often genes are seen. Cells' numbers of genes have about half of it.
constexpr double min_gene_spread = 0.8;

// As patterns of `normalize_heading`.
const std::vector<std::string> gene_id_headings{"*gene*",    "*probe*",      "*symbol*",   "*transcript*", "*protein*",
                                                "*feature*", "*metabolite*", "*compound*", "ensembl*",     "entrez*",
                                                "locus*",    "idref",        "*orf",       "otu*",         "target*",
                                                "*mz",       "mir*",         "*peptide*",  "clade*"};
const std::vector<std::string> sample_id_headings{"*sample*", "subject*", "patient*", "donor*",       "individual*",
                                                  "animal*",  "mouse*",   "mice",     "participant*", "*barcode*",
                                                  "array*",   "run",      "filename", "cellline*"};
// clang-format off
const std::vector<std::string> gene_ids{
    "ens*[0-9][0-9]*", "*[0-9]at", "*[0-9][sx]at", "cg[0-9][0-9]*", "ilmn[0-9]*", "at[1-5]g[0-9]*", "fbgn[0-9]*",
    "wbgene*", "loc[0-9]*", "[nx][mp][0-9][0-9][0-9]*", "gene[0-9]*", "g[0-9]*", "*mir[0-9]*", "otu[0-9]*", "asv[0-9]*",
    "hmdb[0-9]*", "met[0-9]*", "metabolite[0-9]*", "probe[0-9]*", "protein[0-9]*", "y[a-p][lr][0-9][0-9][0-9][wc]*"};
// clang-format on
const std::vector<std::string> sample_ids{
    "gsm[0-9]*", "[sed]r[rx][0-9]*", "tcga*",      "gtex*",
    "sample*",   "s[0-9]*",          "patient*",   "subject*",
    "donor*",    "mouse*",           "cell[0-9]*", "ctrl*",
    "control*",  "wt[0-9]*",         "*rep[0-9]*", "*[acgt][acgt][acgt][acgt][acgt][acgt][acgt][acgt]*"};

bool matches_any_pattern(std::string_view name, const std::vector<std::string>& patterns) {
    const std::string key = normalize_heading(name);
    return std::ranges::any_of(patterns, [&](const std::string& pattern) { return matches_glob(key, pattern); });
}

/// 1 for names that are mostly those of genes, -1 for those of samples, and otherwise 0.
int score_gene_names(const std::vector<std::string>& names) {
    const std::vector<std::string> some = gather_elements(names, select_evenly_spaced(names.size(), max_sampled_lines));
    const auto score_patterns = [&](const std::vector<std::string>& patterns) {
        const std::size_t count =
            std::ranges::count_if(some, [&](const auto& name) { return matches_any_pattern(name, patterns); });
        return 3 * count > some.size() ? 1 : 0;
    };
    return score_patterns(gene_ids) - score_patterns(sample_ids);
}

/// The shares of the ranks' variance that lie between the table's rows and between its columns, less what chance gives.
struct VarianceComponents {
    double rows = 0;
    double columns = 0;

    explicit VarianceComponents(const MatrixView& values) {
        Matrix submatrix = sample_submatrix(values, select_evenly_spaced(values.get_row_count(), max_sampled_lines),
                                            select_evenly_spaced(values.get_column_count(), max_sampled_lines));
        replace_by_quantiles(submatrix.values());
        const double total = compute_observed_variance(submatrix.values());
        if (!(total > 0)) return;
        std::vector<double> column_means;
        std::vector<double> row_means;
        column_means.reserve(submatrix.get_row_count());
        for (std::size_t column = 0; column < submatrix.get_row_count(); ++column)
            column_means.push_back(compute_observed_mean(submatrix.get_row(column)));
        for (std::size_t row = 0; row < submatrix.get_column_count(); ++row) {
            std::vector<double> own(submatrix.get_row_count());
            for (std::size_t column = 0; column < own.size(); ++column) own[column] = submatrix(column, row);
            row_means.push_back(compute_observed_mean(own));
        }
        rows = compute_observed_variance(row_means) / total - 1.0 / column_means.size();
        columns = compute_observed_variance(column_means) / total - 1.0 / row_means.size();
    }

    static double compute_observed_variance(std::span<const double> values) {
        std::vector<double> squares = drop_missing_values(values);
        const double mean = compute_observed_mean(squares);
        for (double& value : squares) value = (value - mean) * (value - mean);
        return compute_observed_mean(squares);
    }
};

/// Genes differ in level far more than samples do, unless the values are ratios.
bool is_dominant(double share, double other) { return share > 0.25 && share > 2 * other; }

}  // namespace

Orientation detect_orientation(const TableView& table, std::string_view id_heading, bool has_design_heading) {
    const std::size_t rows = table.genes.size();
    const std::size_t columns = table.samples.size();
    if (rows < 3 || columns < 3 || matches_any_pattern(id_heading, gene_id_headings)) return Orientation::genes_in_rows;
    const bool is_wide = columns > rows;
    const bool is_headed = matches_any_pattern(id_heading, sample_id_headings);
    const int names = score_gene_names(table.samples) - score_gene_names(table.genes);
    // Groups may be called G1 and G2, so in a tall table it takes the names on both sides to make a strong sign.
    int score = (is_wide ? strong : weak) * names + (is_headed ? weak : 0) + (is_wide || has_design_heading ? weak : 0);
    if (columns >= many_columns && columns > many_times * rows) score += weak;

    const VarianceComponents levels(table.values);
    if (is_dominant(levels.columns, levels.rows)) score += weak;
    if (is_dominant(levels.rows, levels.columns)) score -= strong;
    if (score >= weak) return score >= strong ? Orientation::samples_in_rows : Orientation::weakly_samples_in_rows;
    return score == 0 ? Orientation::unknown : Orientation::genes_in_rows;
}

bool has_genes_in_columns(const MatrixView& sparse) {
    constexpr std::size_t blocks = 16, block_columns = 256;
    std::vector<double> in_row(sparse.get_row_count()), in_column;
    SparseBlock block;
    for (const std::size_t number :
         select_evenly_spaced((sparse.get_column_count() + block_columns - 1) / block_columns, blocks)) {
        const std::size_t first = number * block_columns;
        sparse.read_columns(first, std::min(block_columns, sparse.get_column_count() - first), block);
        for (const Index row : block.rows) ++in_row[row];
        for (std::size_t i = 0; i < block.get_column_count(); ++i)
            in_column.push_back(static_cast<double>(block.starts[i + 1] - block.starts[i]));
    }
    // How often a gene is seen varies by orders of magnitude, and how many genes a cell shows only a few times over.
    const auto compute_log_spread = [](std::vector<double> counts) {
        std::erase(counts, 0);
        for (double& count : counts) count = std::log(count);
        return std::sqrt(VarianceComponents::compute_observed_variance(counts));
    };
    return compute_log_spread(in_column) > std::max(min_gene_spread, 2 * compute_log_spread(in_row));
}

}  // namespace gclust::io
