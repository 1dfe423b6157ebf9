#include "gclust/cohorts/cohort.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <ranges>
#include <set>
#include <unordered_map>

#include "annotate/levels.hpp"
#include "core/derived_views.hpp"
#include "core/vectors.hpp"

namespace gclust {
namespace {

/// The names of the genes that are not yet joined. A name that two of them have would join either, so it is blanked.
std::vector<std::string> blank_joined_names(std::vector<std::string> names, const std::vector<bool>& is_joined) {
    std::unordered_map<std::string, std::size_t> copies;
    for (std::size_t i = 0; i < names.size(); ++i) copies[names[i]] += is_joined[i] ? 0 : 1;
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (is_joined[i] || copies[names[i]] > 1) names[i].clear();
    }
    return names;
}

void standardise_present(std::span<const double> row, std::span<double> into, std::vector<double>& present) {
    present.assign(row.begin(), row.end());
    std::erase_if(present, [](double value) { return std::isnan(value); });
    // Rounding would give a flat gene values.
    if (std::ranges::adjacent_find(present, std::not_equal_to()) == present.end()) std::ranges::fill(present, 0);
    standardise_vector(present);
    const double scale = std::sqrt(static_cast<double>(present.size()) - 1);
    auto next = present.begin();
    for (std::size_t i = 0; i < row.size(); ++i) into[i] = std::isnan(row[i]) ? missing : scale * *next++;
}

}  // namespace

std::vector<std::string> get_sample_labels(const Trait& column) {
    std::vector<std::string> labels(column.values.size());
    std::ranges::transform(column.values, labels.begin(), [&](double value) {
        if (std::isnan(value)) return std::string();
        return column.is_text() ? column.levels[static_cast<std::size_t>(value)] : fmt::format("{}", value);
    });
    return labels;
}

std::vector<Cohort> split_cohort(const Cohort& whole, const Trait& column) {
    std::vector<Cohort> groups;
    const Trait labels = column.is_text() ? column : convert_numbers_to_labels(column);
    std::vector<std::vector<Index>> members(labels.levels.size());
    for (Index sample = 0; sample < labels.values.size(); ++sample) {
        if (!std::isnan(labels.values[sample])) members[static_cast<Index>(labels.values[sample])].push_back(sample);
    }
    for (const auto& [name, samples] : std::views::zip(labels.levels, members)) {
        if (samples.empty()) continue;
        Cohort group{name, select_samples(whole.table, samples), whole.symbols, {}, whole.covariates};
        if (!whole.units.empty()) group.units = gather_elements(whole.units, samples);
        for (Trait& covariate : group.covariates) covariate.values = gather_elements(covariate.values, samples);
        groups.push_back(std::move(group));
    }
    return groups;
}

NameMatches match_genes(const Cohort& cohort, const Cohort& other) {
    const std::vector<std::string>&ids = cohort.table.genes, &other_ids = other.table.genes;
    if (ids == other_ids) return {make_index_range(ids.size()), ids.size(), 0, {}};
    NameMatches matches{std::vector<Index>(ids.size(), unmatched), 0, 0, {}};
    std::vector<bool> is_joined(ids.size()), is_taken(other_ids.size());
    for (const auto* names : {&ids, &cohort.symbols}) {
        for (const auto* others : {&other_ids, &other.symbols}) {
            const NameMatches more = match_names(blank_joined_names(*names, is_joined),
                                                 blank_joined_names(*others, is_taken), NameKind::gene);
            for (Index gene = 0; gene < more.positions.size(); ++gene) {
                if (more.positions[gene] == unmatched) continue;
                matches.positions[gene] = more.positions[gene];
                is_joined[gene] = is_taken[more.positions[gene]] = true;
            }
            matches.exact += more.exact;
            matches.normalised_count += more.normalised_count;
            matches.notes.insert(matches.notes.end(), more.notes.begin(), more.notes.end());
        }
    }
    return matches;
}

TableView align_rows(const TableView& table, std::vector<std::string> genes, std::vector<Index> positions) {
    std::vector<Index> rows = positions;
    std::ranges::replace(rows, unmatched, 0);
    const auto blank_absent = [positions = std::move(positions)](Index gene, std::span<double> row) {
        if (positions[gene] == unmatched) std::ranges::fill(row, missing);
    };
    return {std::move(genes), table.samples, transform_rows(select_rows(table.values, std::move(rows)), blank_absent)};
}

JoinedCohorts join_cohorts(std::span<const Cohort> cohorts) {
    std::set<std::string> distinct, names;
    std::size_t width = 0;
    for (const Cohort& cohort : cohorts) {
        names.insert(cohort.name);
        distinct.insert(cohort.table.samples.begin(), cohort.table.samples.end());
        width += cohort.table.samples.size();
    }
    Trait label{"cohort", {}, {names.begin(), names.end()}};
    std::vector<std::string> samples;
    std::vector<MatrixView> views;
    for (const Cohort& cohort : cohorts) {
        for (const std::string& sample : cohort.table.samples)
            samples.push_back(distinct.size() == width ? sample : cohort.name + ':' + sample);
        label.values.resize(samples.size(), static_cast<double>(std::distance(names.begin(), names.find(cohort.name))));
        views.push_back(cohort.table.values);
    }
    const auto read = [views, width](std::span<const Index> rows, std::span<double> block) {
        std::vector<double> present;
        std::size_t first = 0;
        for (const MatrixView& view : views) {
            const Matrix own = view.read(rows);
            for (std::size_t i = 0; i < rows.size(); ++i)
                standardise_present(own.get_row(i), block.subspan(i * width + first, own.get_column_count()), present);
            first += own.get_column_count();
        }
    };
    const std::vector<std::string>& genes = cohorts.front().table.genes;
    return {{genes, std::move(samples), {genes.size(), width, read}}, std::move(label)};
}

}  // namespace gclust
