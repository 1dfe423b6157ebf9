#include "analysis/open_cells.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <regex>
#include <utility>

#include "analysis/single_cell_model.hpp"
#include "gclust/analysis/ranges.hpp"
#include "models/cells/recognise_cells.hpp"

namespace gclust::analysis {
namespace {

std::string describe_cell_values(const CellModel& model) {
    if (model.is_amplified()) return "reads without UMIs, and estimated their molecules";
    if (is_restored(model.get_value_kind())) return "normalised counts, and restored the counts";
    return model.get_value_kind() == CellValues::logarithms ? "logarithms" : "counts";
}

/// A group for each combination of the text covariates' levels.
CellDesign make_cell_design(const std::vector<Trait>& covariates) {
    CellDesign design;
    for (const Trait& covariate : covariates) {
        if (!covariate.is_text()) {
            if (const auto gaps =
                    std::ranges::count_if(covariate.values, [](double value) { return std::isnan(value); });
                gaps > 0) {
                throw DataError(fmt::format("{} is unknown for {}; fill it in, or remove those cells", covariate.name,
                                            format_count(gaps, "cell")));
            }
            design.numeric_covariates.push_back(covariate.values);
            continue;
        }
        design.groups.resize(covariate.values.size());
        // Cells without a label make a group of their own.
        const auto get_level = [&](std::size_t cell) { return std::fmax(covariate.values[cell], -1); };
        std::map<std::pair<Index, double>, Index> combinations;
        for (std::size_t cell = 0; cell < design.groups.size(); ++cell)
            combinations[{design.groups[cell], get_level(cell)}];
        Index count = 0;
        for (auto& [levels, group] : combinations) group = count++;
        for (std::size_t cell = 0; cell < design.groups.size(); ++cell)
            design.groups[cell] = combinations[{design.groups[cell], get_level(cell)}];
    }
    return design;
}

/// "donor=d1 type=B", for the group of `cell`.
std::string format_group_levels(const std::vector<Trait>& covariates, Index cell) {
    std::string text;
    for (const Trait& covariate : covariates) {
        if (!covariate.is_text()) continue;
        const double level = covariate.values[cell];
        text += fmt::format("{}{}={}", text.empty() ? "" : " ", covariate.name,
                            std::isnan(level) ? "NA" : covariate.levels[static_cast<std::size_t>(level)]);
    }
    return text;
}

/// A group with no more cells than coefficients has no residuals. That is an error if it holds for most cells.
void check_group_sizes(Job& job, const CellDesign& design, const std::vector<Trait>& covariates) {
    if (design.groups.empty()) return;
    const std::size_t term_count = depth_term_count + design.numeric_covariates.size();
    std::vector<std::string> levels;
    std::size_t cell_count = 0;
    for (const std::vector<Index>& cells : Partition{design.groups}.get_members()) {
        if (cells.size() > term_count) continue;
        levels.push_back(format_group_levels(covariates, cells.front()));
        cell_count += cells.size();
    }
    if (levels.empty()) return;
    const std::string message = fmt::format(
        "‹regress› leaves no variation in {} of {} cells or fewer ({} in all): {}; merge those levels, or name fewer "
        "columns",
        format_count(levels.size(), "level"), term_count, format_count(cell_count, "cell"), format_name_list(levels));
    if (2 * cell_count > design.groups.size()) throw DataError(message);
    job.add_warning(Topic::samples_left_out, message, levels);
}

std::regex compile_gene_pattern(const std::string& pattern) {
    std::string expression = pattern;
    if (pattern.find_first_of("^$|[](){}+\\") == std::string::npos && !pattern.contains(".*")) {
        expression = "^";
        for (char letter : pattern)
            expression += letter == '*' ? ".*" : letter == '?' ? "." : letter == '.' ? "\\." : std::string(1, letter);
        expression += '$';
    }
    try {
        return std::regex(expression);
    } catch (const std::regex_error&) {
        throw UsageError(fmt::format(
            "‹exclude-genes› '{}' is not a valid regular expression; give one such as '^MT-', or a wildcard such as "
            "'MT-*'",
            pattern));
    }
}

std::vector<Index> match_gene_patterns(Job& job, const std::vector<std::string>& genes,
                                       const std::vector<std::string>& patterns) {
    // std::regex recurses for each character, and no gene name is longer.
    constexpr std::size_t max_name_length = 256;
    std::vector<bool> is_matched(genes.size());
    for (const std::string& pattern : patterns) {
        const std::regex expression = compile_gene_pattern(pattern);
        bool has_match = false;
        for (std::size_t gene = 0; gene < genes.size(); ++gene) {
            if (std::regex_search(genes[gene].substr(0, max_name_length), expression))
                is_matched[gene] = has_match = true;
        }
        if (has_match) continue;
        job.add_warning(Topic::genes_not_found, fmt::format("‹exclude-genes› '{}' matches no gene; the table has {}",
                                                            pattern, format_name_list(genes)));
    }
    std::vector<Index> matched = make_index_range(genes.size());
    std::erase_if(matched, [&](Index gene) { return !is_matched[gene]; });
    return matched;
}

void report_cell_model(Job& job, const TableView& counts, const InputRequest& request, const CellModel& model) {
    const CellFilters& filters = model.get_filters();
    std::vector<std::string> rare;
    for (Index gene = 0; gene < counts.genes.size(); ++gene) {
        if (!model.is_usable(gene) && !std::ranges::binary_search(filters.excluded_genes, gene))
            rare.push_back(counts.genes[gene]);
    }
    const bool is_certain = request.values == Values::cells || counts.values.is_sparse();
    job.add_note(Topic::values,
                 fmt::format("took the values as single cells' {}: allowed for each cell's depth, and set aside {} "
                             "seen in fewer than {} cells{}",
                             describe_cell_values(model), format_count(rare.size(), "gene"), filters.min_gene_cells,
                             is_certain ? "" : "; ‹values› counts takes them as bulk samples"),
                 rare);
    if (const auto excluded = gather_elements(counts.genes, filters.excluded_genes); !excluded.empty()) {
        job.add_note(Topic::genes_left_out,
                     fmt::format("excluded {}: {}", format_count(excluded.size(), "gene"), format_name_list(excluded)),
                     excluded);
    }
    const std::vector<std::string> empty = gather_elements(counts.samples, model.get_empty_cells());
    if (empty.empty()) return;
    const std::string cause = filters.min_cell_counts
                                  ? fmt::format("under {} counts", std::max<std::size_t>(1, *filters.min_cell_counts))
                                  : "few counts or none, as empty droplets have";
    job.add_warning(Topic::samples_left_out,
                    fmt::format("left out {} with {}: {}; ‹min-cell-counts› sets the threshold",
                                format_count(empty.size(), "barcode"), cause, format_name_list(empty)),
                    empty);
}

}  // namespace

bool is_single_cell_input(const TableView& table, const InputRequest& request) {
    if (request.is_similarity) return false;
    return request.values == Values::cells || (request.values == Values::automatic && is_single_cells(table));
}

void reject_single_cells(const std::vector<Cohort>& cohorts, const InputRequest& request,
                         std::string_view message_suffix) {
    for (const Cohort& cohort : cohorts) {
        if (is_single_cell_input(cohort.table, request))
            throw DataError(fmt::format("{}: single cells {}", cohort.name, message_suffix));
    }
}

void reject_cell_filters(const CellFilterRequest& filters) {
    if (!filters.min_gene_cells && !filters.min_cell_counts && filters.exclude_genes.empty()) return;
    throw UsageError(
        "‹exclude-genes›, ‹min-gene-cells› and ‹min-cell-counts› apply only to single cells, and the table was taken "
        "as bulk samples; leave them out, or give ‹values› cells");
}

FittedCells fit_cells(Job& job, const TableView& counts, const InputRequest& request,
                      const std::vector<Trait>& covariates) {
    if (request.method != Method::pearson) {
        throw UsageError(
            "single cells have their own model of the counts; leave ‹method› out, or take them for independent samples "
            "with ‹values› as-given");
    }
    const CellFilterRequest& requested = request.cell_filters;
    ranges::min_gene_cells.check_value(requested.min_gene_cells);
    ranges::min_cell_counts.check_value(requested.min_cell_counts);
    const CellFilters filters{requested.min_gene_cells.value_or(CellFilters().min_gene_cells),
                              requested.min_cell_counts,
                              match_gene_patterns(job, counts.genes, requested.exclude_genes)};
    CellDesign design = make_cell_design(covariates);
    check_group_sizes(job, design, covariates);
    CellModel model(counts, design, job.make_progress_callback(), filters);
    report_cell_model(job, counts, request, model);
    return {std::move(model), std::move(design)};
}

ScaledTable open_cells(Job& job, TableView counts, const InputRequest& request, const std::vector<Trait>& covariates) {
    auto [model, design] = fit_cells(job, counts, request, covariates);
    return make_single_cell_table(std::move(counts), std::move(model), std::move(design), request.needs_correlations);
}

}  // namespace gclust::analysis
