#include "gclust/analysis/pseudobulk.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "analysis/check_input.hpp"
#include "annotate/result_columns.hpp"
#include "gclust/analysis/ranges.hpp"
#include "gclust/core/stored_views.hpp"
#include "models/cells/cell_values.hpp"
#include "models/cells/recognise_cells.hpp"
#include "prepare/pseudobulk.hpp"

namespace gclust::analysis {
namespace {

std::size_t count_cells(const CellGroups& groups) {
    return std::accumulate(groups.sizes.begin(), groups.sizes.end(), std::size_t{0});
}

CellGroups find_groups(Job& job, const TableView& table, const SampleSheet& sheet, const PseudobulkRequest& request) {
    std::vector<Trait> columns;
    for (const std::string& name : request.columns) {
        const auto column = std::ranges::find(sheet.traits, name, &Trait::name);
        if (column == sheet.traits.end() || !column->is_text())
            throw DataError(fmt::format("the sample sheet has no labels under {} to sum by", name));
        columns.push_back(*column);
    }
    if (columns.empty()) throw UsageError("‹pseudobulk› needs a column");
    SampleSheet conditions;
    std::ranges::copy_if(sheet.traits, std::back_inserter(conditions.traits), [&](const Trait& trait) {
        return std::ranges::count(request.where, trait.name, &Condition::column) > 0;
    });
    const std::vector<Index> chosen = choose_samples(table.samples, conditions, {.where = request.where});
    CellGroups groups = group_cells(columns, chosen);
    if (const std::size_t unknown = chosen.size() - count_cells(groups); unknown > 0)
        job.add_warning(Topic::samples_left_out,
                        fmt::format("left out {} without a label", format_count(unknown, "cell")));
    return groups;
}

CellGroups drop_small_groups(Job& job, const CellGroups& groups, std::size_t min_cells) {
    std::vector<Index> kept;
    std::vector<std::string> small;
    for (Index group = 0; group < groups.sizes.size(); ++group)
        groups.sizes[group] >= min_cells ? kept.push_back(group) : small.push_back(groups.names[group]);
    if (kept.empty())
        throw DataError(
            fmt::format("no group has {}; name other columns, or lower ‹min-cells›", format_count(min_cells, "cell")));
    if (!small.empty()) {
        job.add_warning(Topic::samples_left_out,
                        fmt::format("left out {} of fewer than {} cells, which ‹min-cells› sets: {}",
                                    format_count(small.size(), "group"), min_cells, format_name_list(small)),
                        small);
    }
    return select_groups(groups, kept);
}

/// The sum of normalised values would weigh a shallow cell like a deep one, and that of logarithms means nothing.
TableView convert_to_counts(Job& job, TableView cells) {
    if (!cells.values.is_sparse()) return cells;
    const CellValues kind = recognise_cell_values(cells.values);
    if (kind == CellValues::estimated_counts) return cells;
    if (kind == CellValues::logarithms)
        throw DataError("the values are logarithms or scaled, and only counts can be summed; give the raw counts");
    if (is_restored(kind)) job.add_note(Topic::values, "restored the counts from the normalised values");
    const auto read_restored_columns = [view = cells.values, kind](std::size_t first, std::size_t count,
                                                                   SparseBlock& block) {
        view.read_columns(first, count, block);
        for (std::size_t cell = 0; cell < count; ++cell) {
            const std::span values(block.values.data() + block.starts[cell],
                                   block.values.data() + block.starts[cell + 1]);
            if (std::ranges::all_of(values, is_whole)) continue;
            convert_to_log_counts(kind, values);
            for (float& value : values) value = std::round(std::expm1(value));
        }
    };
    cells.values = view_sparse_columns(cells.genes.size(), cells.samples.size(), read_restored_columns);
    return cells;
}

SampleSheet make_group_sheet(const SampleSheet& sheet, const CellGroups& groups) {
    SampleSheet shared;
    for (const Trait& trait : sheet.traits) {
        if (auto column = get_group_values(trait, groups)) shared.traits.push_back(std::move(*column));
    }
    for (const Trait& covariate : sheet.covariates) {
        auto column = get_group_values(covariate, groups);
        if (!column)
            throw DataError(
                fmt::format("{} differs among the cells of a group; add it to ‹pseudobulk›", covariate.name));
        shared.covariates.push_back(std::move(*column));
    }
    return shared;
}

}  // namespace

PseudobulkResult pseudobulk(const TableView& table, const SampleSheet& sheet, const PseudobulkRequest& request,
                            const Observer& observer) {
    ranges::min_cells.check_value(request.min_cells);
    require_joined(sheet, table.samples.size());
    Job job(observer);
    const bool are_cells = is_single_cells(table);
    const CellGroups groups = drop_small_groups(job, find_groups(job, table, sheet, request),
                                                request.min_cells.value_or(are_cells ? default_min_cells : 1));
    SampleSheet shared = make_group_sheet(sheet, groups);
    PseudobulkSums sums = sum_cells(convert_to_counts(job, table), groups, job.make_progress_callback());
    if (sums.has_negatives)
        throw DataError("some values are negative, and only counts can be summed; give the raw counts");
    if (sums.has_fractions)
        job.add_warning(
            Topic::values,
            "some values are not whole; estimated counts can be summed, but the sums of normalised values or "
            "logarithms are no counts");
    job.add_note(Topic::values,
                 fmt::format("summed {} into {}", format_count(count_cells(groups), are_cells ? "cell" : "sample"),
                             format_count(groups.names.size(), "sample")));
    return {std::move(sums.table), std::move(shared), groups.sizes, job.get_diagnostics()};
}

std::vector<Column> make_sheet_columns(const PseudobulkResult& sums, const std::vector<std::string>& samples) {
    const std::vector<Index> rows = match_names(samples, sums.table.samples, NameKind::sample).positions;
    if (std::ranges::count(rows, unmatched) > 0)
        throw UsageError("only the sums themselves have rows in their sample sheet");
    const auto make_unique_heading = [&](std::string heading) {
        while (std::ranges::count(sums.sheet.traits, heading, &Trait::name) > 0) heading.insert(0, "summed_");
        return heading;
    };
    std::vector<Column> columns{{make_unique_heading("sample"), samples}};
    for (const Trait& trait : sums.sheet.traits)
        columns.push_back(convert_trait_to_column({trait.name, gather_elements(trait.values, rows), trait.levels}));
    columns.push_back({make_unique_heading("cells"), gather_elements(sums.cells, rows)});
    return columns;
}

}  // namespace gclust::analysis
