#include "analysis/check_input.hpp"

#include <algorithm>
#include <cmath>

#include "analysis/expression_model.hpp"
#include "analysis/open_cells.hpp"
#include "core/memory.hpp"
#include "correlation/kendall_by_sorting.hpp"
#include "correlation/kendall_kernel.hpp"
#include "correlation/outliers.hpp"
#include "gclust/annotate/linear_model.hpp"
#include "gclust/prepare/choose_samples.hpp"
#include "models/cells/recognise_cells.hpp"
#include "stats/ranks.hpp"

namespace gclust::analysis {
namespace {

/// Programs that write correlations leave rounding errors like 1.0000001.
constexpr double similarity_tolerance = 1e-6;
/// With fewer, one pair of unrelated genes in ten has an |r| above 0.8.
constexpr std::size_t min_reliable_samples = 6;

void require_unit_range(const Table& square) {
    for (std::size_t i = 0; i < square.genes.size(); ++i) {
        for (std::size_t j = 0; j < i; ++j) {
            if (!(std::abs(square.values(i, j)) > 1 + similarity_tolerance)) continue;
            throw DataError(fmt::format("the similarity of {} and {} is {}; scale the matrix to lie between -1 and 1",
                                        square.genes[i], square.genes[j], square.values(i, j)));
        }
    }
}

bool is_symmetric(const TableView& table) {
    if (table.genes != table.samples) return false;
    // A band of rows at a time, against those columns of the later rows.
    constexpr Index band_rows = 2048;
    const std::vector<Index> all = make_index_range(table.genes.size());
    std::vector<double> row(all.size());
    for (std::size_t first = 0; first < all.size(); first += band_rows) {
        const Matrix band =
            table.values.read(std::span(all).subspan(first, std::min<std::size_t>(band_rows, all.size() - first)));
        for (Index gene : std::span(all).subspan(first)) {
            table.values.read(gene, row);
            for (std::size_t i = 0; i < band.get_row_count(); ++i) {
                if (std::abs(row[first + i] - band(i, gene)) > similarity_tolerance * std::abs(band(i, gene)))
                    return false;
            }
        }
    }
    return true;
}

/// The usable genes of which over half the values are equal.
std::vector<std::string> find_mostly_equal(const TableView& table, const Profiles& profiles) {
    std::vector<std::string> genes;
    std::vector<double> values;
    for (Index gene : profiles.usable) {
        values.resize(table.samples.size());
        table.values.read(gene, values);
        std::erase_if(values, [](double value) { return std::isnan(value); });
        const double middle = compute_median(values);
        if (2 * std::ranges::count(values, middle) > std::ssize(values)) genes.push_back(table.genes[gene]);
    }
    return genes;
}

/// The methods for samples read row by row, which a sparse view is slow at.
Matrix make_dense(const MatrixView& sparse) {
    require_memory(8.0 * static_cast<double>(sparse.get_row_count() * sparse.get_column_count()),
                   "taking a sparse table as bulk data",
                   "leave ‹values› at auto, or sum its cells with gclust prepare ‹pseudobulk›");
    return sparse.read(make_index_range(sparse.get_row_count()));
}

void report_regression(Job& job, const std::vector<Trait>& covariates) {
    std::vector<std::string> names;
    std::ranges::transform(covariates, std::back_inserter(names), &Trait::name);
    if (!names.empty()) job.add_note(Topic::values, "regressed out " + format_name_list(names), names);
}

}  // namespace

void require_values(const TableView& table) {
    if (table.genes.empty() || table.samples.empty()) throw DataError("the table is empty");
}

void require_joined(const SampleSheet& sheet, std::size_t samples) {
    for (const auto* columns : {&sheet.traits, &sheet.covariates}) {
        for (const Trait& column : *columns) {
            if (column.values.size() == samples) continue;
            throw UsageError(fmt::format("{} has {}, but the table has {}", column.name,
                                         format_count(column.values.size(), "value"), format_count(samples, "sample")));
        }
    }
}

void require_symbols(const std::vector<std::string>& symbols, std::size_t genes) {
    if (symbols.empty() || symbols.size() == genes) return;
    throw UsageError(
        fmt::format("there are {} for {}", format_count(symbols.size(), "symbol"), format_count(genes, "gene")));
}

void require_samples(const Correlations& correlations, std::string_view what) {
    if (!correlations.expression)
        throw UsageError(fmt::format("{} needs samples, and a similarity matrix has none", what));
}

ScaledTable open_table(Job& job, TableView table, const InputRequest& request, AutoTransformPolicy unasked,
                       const std::vector<Trait>& covariates) {
    job.begin_stage("checking the table");
    require_values(table);
    const SampleSheet sheet{{}, covariates};
    require_joined(sheet, table.samples.size());
    if (is_single_cell_input(table, request)) {
        ScaledTable cells = open_cells(job, std::move(table), request, covariates);
        report_regression(job, covariates);
        return cells;
    }
    reject_cell_filters(request.cell_filters);
    if (!covariates.empty()) choose_samples(table.samples, sheet, {});  // refuses a sample whose covariate is unknown
    if (request.values == Values::counts && is_single_cells(table)) {
        job.add_warning(
            Topic::values,
            "these look like single cells, which ‹values› counts takes for independent bulk samples; leave it out "
            "if they are cells");
    }
    if (table.values.is_sparse()) table.values = make_dense(table.values);
    if (request.is_similarity) {
        if (request.values != Values::automatic && request.values != Values::as_given)
            throw UsageError("‹values› is for an expression table, not a similarity matrix");
        if (is_symmetric(table)) return {std::move(table), {}};
        throw DataError("a similarity matrix must be symmetric, with the same genes in its rows and columns");
    }
    if (is_symmetric(table)) {
        throw DataError(
            "this is a symmetric matrix, not an expression table; filter, mmc and curvature take it with ‹similarity›");
    }
    if (table.samples.size() < min_reliable_samples) {
        job.add_warning(Topic::few_samples,
                        fmt::format("with only {}, r is unreliable: unrelated genes often correlate by chance",
                                    format_count(table.samples.size(), "sample")));
    }
    ScaledTable scaled = scale_values(job, std::move(table), request.values, unasked);
    if (covariates.empty()) return scaled;
    job.begin_stage("regressing");
    scaled.table.values = regress_out_covariates(scaled.table.values, covariates);
    report_regression(job, covariates);
    return scaled;
}

InputFindings find_exclusions(Job& job, const TableView& table, ValueScale scale, std::vector<Exclusion> exclusion,
                              const Profiles* profiles) {
    const std::vector<std::string>& genes = table.genes;
    for (Index gene : scale.hardly_expressed) exclusion[gene] = Exclusion::none;
    InputFindings findings{std::move(scale)};
    for (const Exclusion reason : {Exclusion::flat, Exclusion::too_few_values}) {
        std::vector<std::string> names;
        for (std::size_t gene = 0; gene < genes.size(); ++gene) {
            if (exclusion[gene] == reason) names.push_back(genes[gene]);
        }
        if (names.empty()) continue;
        job.add_warning(Topic::genes_left_out,
                        fmt::format("left out {} ({}): {}", format_count(names.size(), "gene"),
                                    describe_exclusion(reason), format_name_list(names)),
                        names);
        findings.left_out.push_back({reason, std::move(names)});
    }
    if (profiles != nullptr && profiles->bicor_fallbacks > 0) {
        const std::vector<std::string>& names = findings.bicor_fallbacks = find_mostly_equal(table, *profiles);
        job.add_warning(Topic::bicor_fallback,
                        fmt::format("Pearson stands in for bicor for {} of which over half the values are equal: {}",
                                    format_count(names.size(), "gene"), format_name_list(names)),
                        names);
    }
    return findings;
}

std::vector<OutlyingSample> find_outlying_samples(Job& job, const std::vector<std::string>& samples,
                                                  const Profiles& profiles, std::string_view advice) {
    std::vector<OutlyingSample> outliers;
    std::vector<std::string> names, with_distances;
    for (const auto [column, distance] : find_outliers(profiles)) {
        names.push_back(samples[profiles.samples[column]]);
        with_distances.push_back(
            fmt::format("{} ({:.1f} times{})", names.back(), distance,
                        outliers.empty() ? " as far from the average as a typical sample is" : ""));
        outliers.push_back({names.back(), distance});
    }
    if (outliers.empty()) return outliers;
    job.add_warning(Topic::outlying_samples,
                    fmt::format("{}: {}; {}", format_count(names.size(), "outlying sample"),
                                format_name_list(with_distances), advice),
                    names);
    return outliers;
}

std::unique_ptr<TileSource> make_source(const TableView& table, Method method, Progress progress) {
    Profiles profiles = make_profiles(table, method);
    const std::size_t samples = profiles.samples.size();
    auto source = method == Method::kendall && samples >= min_samples_for_sorting && samples <= max_kendall_samples
                      ? make_kendall_sorting_source(std::move(profiles))
                      : correlation_source(std::move(profiles), method);
    source->progress = std::move(progress);
    return source;
}

Correlations open_correlations(Job& job, ScaledTable scaled, const InputRequest& request) {
    TableView table = mask_genes(std::move(scaled.table), scaled.scale.hardly_expressed);
    std::unique_ptr<TileSource> source;
    if (request.is_similarity) {
        Table square = to_table(table);
        require_unit_range(square);
        source = make_matrix_source(std::move(square.values), order_by_name(table.genes));
        source->progress = job.make_progress_callback();
    } else {
        source = make_source(table, request.method, job.make_progress_callback());
    }
    InputFindings findings =
        find_exclusions(job, table, std::move(scaled.scale), source->get_exclusions(), source->get_profiles());
    return {
        request.is_similarity ? nullptr : std::make_shared<TableView>(scaled.model->get_expression(std::move(table))),
        std::move(source), std::move(findings), std::move(scaled.model), request.method};
}

}  // namespace gclust::analysis
