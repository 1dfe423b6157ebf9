#include "analysis/cell_profiles.hpp"

#include <algorithm>
#include <string>
#include <string_view>
#include <utility>

#include "analysis/check_input.hpp"
#include "analysis/open_cells.hpp"
#include "analysis/open_cohorts.hpp"
#include "analysis/single_cell_model.hpp"
#include "core/random.hpp"

namespace gclust::analysis {
namespace {

/// The headings of a profile table are this and a number, by which the table is recognised.
constexpr std::string_view profile_heading_prefix = "cell_component_";
/// Fewer cells give too few components to show a program.
constexpr std::size_t min_profiled_cells = 30;

bool is_profile_table(const TableView& table) {
    return !table.samples.empty() && std::ranges::all_of(table.samples, [](const std::string& heading) {
        return heading.starts_with(profile_heading_prefix);
    });
}

TableView make_profile_table(Job& job, TableView cells, const InputRequest& request,
                             const std::vector<Trait>& covariates) {
    require_values(cells);
    require_joined({{}, covariates}, cells.samples.size());
    if (cells.samples.size() >= min_profiled_cells) {
        cells = fit_cells(job, cells, request, covariates).model.find_profiles().equalized;
    } else {
        job.add_warning(Topic::few_samples,
                        fmt::format("{} are too few to show programs; at least {} are needed",
                                    format_count(cells.samples.size(), "cell"), min_profiled_cells));
        cells.samples.resize(min_cohort_samples);
        cells.values = Matrix(cells.genes.size(), cells.samples.size());
    }
    for (std::size_t column = 0; column < cells.samples.size(); ++column)
        cells.samples[column] = fmt::format("{}{:03}", profile_heading_prefix, column + 1);
    return cells;
}

}  // namespace

TableView compute_cell_profiles(TableView cells, const InputRequest& request, const std::vector<Trait>& covariates,
                                const Observer& observer) {
    Job job(observer);
    return make_profile_table(job, std::move(cells), request, covariates);
}

bool has_component_columns(const TableView& table) {
    return !table.samples.empty() && table.samples.front().contains(profile_heading_prefix);
}

ModelDescription reduce_cohorts(Job& job, std::vector<Cohort>& cohorts, InputRequest& request) {
    const auto needs_reduction = [&](const Cohort& cohort) {
        return is_profile_table(cohort.table) || is_single_cell_input(cohort.table, request);
    };
    if (std::ranges::none_of(cohorts, needs_reduction)) return {};
    for (Cohort& cohort : cohorts) {
        if (!needs_reduction(cohort)) {
            throw DataError(fmt::format(
                "{} was taken as bulk samples and another cohort as single cells; give ‹values› cells if all are cells",
                cohort.name));
        }
        if (is_profile_table(cohort.table)) {
            if (!cohort.covariates.empty())
                throw UsageError("‹regress› does not apply to profiles; give it to gclust prepare ‹profiles›");
            reject_cell_filters(request.cell_filters);
            continue;
        }
        Job cohort_job = make_cohort_job(job, cohort.name);
        try {
            cohort.table = make_profile_table(cohort_job, cohort.table, request, std::exchange(cohort.covariates, {}));
        } catch (const DataError& error) {
            throw DataError(fmt::format("{}: {}", cohort.name, error.what()));
        }
    }
    std::vector<std::string> removed;
    std::erase_if(cohorts, [&](const Cohort& cohort) {
        const bool is_empty = make_profiles(cohort.table).usable.empty();
        if (is_empty) removed.push_back(cohort.name);
        return is_empty;
    });
    if (cohorts.size() < 2) {
        throw DataError(fmt::format("a consensus needs two cohorts of at least {} cells, and these have fewer: {}",
                                    min_profiled_cells, format_name_list(removed)));
    }
    if (!removed.empty()) {
        job.add_warning(Topic::samples_left_out,
                        fmt::format("left out {} of fewer than {} cells: {}", format_count(removed.size(), "cohort"),
                                    min_profiled_cells, format_name_list(removed)),
                        removed);
    }
    request = {.values = Values::as_given};
    return describe_single_cells();
}

std::vector<std::vector<Index>> impute_unusable_profiles(std::vector<Cohort>& cohorts, std::size_t min_cohorts) {
    const std::vector<Index> genes_by_name = order_by_name(cohorts.front().table.genes);
    std::vector<std::vector<Exclusion>> exclusions;
    std::vector<std::size_t> usable_counts(genes_by_name.size());
    for (const Cohort& cohort : cohorts) {
        const Profiles profiles = make_profiles(cohort.table);
        for (Index gene : profiles.usable) ++usable_counts[gene];
        exclusions.push_back(profiles.exclusion);
    }
    std::vector<std::vector<Index>> imputed(cohorts.size());
    for (std::size_t cohort = 0; cohort < cohorts.size(); ++cohort) {
        Matrix values = to_matrix(cohorts[cohort].table.values);
        Random random(cohort);
        for (Index gene : genes_by_name) {
            if (exclusions[cohort][gene] == Exclusion::none || usable_counts[gene] < min_cohorts) continue;
            for (double& value : values.get_row(gene)) value = random.draw_normal();
            imputed[cohort].push_back(gene);
        }
        cohorts[cohort].table.values = values;
    }
    return imputed;
}

}  // namespace gclust::analysis
