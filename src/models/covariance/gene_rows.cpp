#include "models/covariance/gene_rows.hpp"

#include <algorithm>
#include <array>
#include <boost/math/distributions/normal.hpp>
#include <cmath>
#include <map>

#include "core/parallel.hpp"
#include "core/vectors.hpp"
#include "stats/ranks.hpp"

namespace gclust {
namespace {

/// The expected order statistics of a normal sample (Blom), as a unit vector.
std::vector<double> compute_normal_scores(std::size_t count) {
    std::vector<double> scores(count);
    for (std::size_t rank = 0; rank < count; ++rank) {
        const double share = (static_cast<double>(rank) + 0.625) / (static_cast<double>(count) + 0.25);
        scores[rank] = boost::math::quantile(boost::math::normal(), share);
    }
    normalise_vector(scores);
    return scores;
}

std::vector<Index> order_by_key(const std::vector<double>& keys) {
    std::vector<Index> order = make_index_range(keys.size());
    std::ranges::stable_sort(order, {}, [&](Index i) { return keys[i]; });
    return order;
}

/// Any function that distinguishes values and their signs is suitable.
double hash_value(double value) { return value * value * (value + 0.3); }

std::vector<Index> order_columns(const Profiles& profiles) {
    constexpr std::size_t chunk_count = 16;
    const std::size_t genes = profiles.usable.size();
    Matrix sums(chunk_count, profiles.samples.size());
    parallel_for(chunk_count, [&](std::size_t chunk) {
        std::vector<double> unit(sums.get_column_count());
        for (std::size_t i = genes * chunk / chunk_count; i < genes * (chunk + 1) / chunk_count; ++i) {
            profiles.read(profiles.usable[i], unit);
            for (std::size_t column = 0; column < unit.size(); ++column)
                sums(chunk, column) += hash_value(unit[column]);
        }
    });
    std::vector<double> keys(sums.get_column_count());
    for (std::size_t chunk = 0; chunk < chunk_count; ++chunk) add_scaled(keys, 1, sums.get_row(chunk));
    return order_by_key(keys);
}

std::vector<Index> order_genes(const Profiles& profiles, const std::vector<Index>& columns) {
    // Large weights, of whose sum only the fraction is kept, scatter even the closest genes.
    std::vector<double> weights(columns.size()), keys(profiles.usable.size());
    Random random(0);
    for (Index column : columns) weights[column] = 1000 * random.draw_normal();
    parallel_for_chunks(keys.size(), rows_per_block, [&](std::size_t begin, std::size_t end) {
        std::vector<double> unit(columns.size());
        for (std::size_t i = begin; i < end; ++i) {
            profiles.read(profiles.usable[i], unit);
            const double sum = compute_dot(unit, weights);
            keys[i] = sum - std::floor(sum);
        }
    });
    return gather_elements(profiles.usable, order_by_key(keys));
}

}  // namespace

std::vector<Index> filter_usable_genes(std::vector<Index> genes, std::span<const Profiles* const> cohorts) {
    for (const Profiles* cohort : cohorts)
        std::erase_if(genes, [&](Index gene) { return cohort->exclusion[gene] != Exclusion::none; });
    return genes;
}

PaddedFloatMatrix read_rows(const Profiles& profiles, std::span<const Index> genes, std::span<const Index> columns) {
    PaddedFloatMatrix rows = PaddedFloatMatrix::make_uninitialised(genes.size(), columns.size());
    // In the table's order, since in one stored by column, as R's are, neighbouring genes share their cache lines.
    std::vector<Index> sorted_rows = make_index_range(genes.size());
    std::ranges::sort(sorted_rows, {}, [&](Index row) { return genes[row]; });
    parallel_for_chunks(genes.size(), rows_per_block, [&](std::size_t begin, std::size_t end) {
        std::vector<double> unit(columns.size());
        for (const Index row : std::span(sorted_rows).subspan(begin, end - begin)) {
            profiles.read(genes[row], unit);
            const auto values = rows[row];
            for (std::size_t i = 0; i < columns.size(); ++i) values[i] = static_cast<float>(unit[columns[i]]);
            std::ranges::fill(values.subspan(columns.size()), 0);
        }
    });
    return rows;
}

GeneRows make_gene_rows(const Profiles& profiles) { return std::move(make_shared_rows(std::array{&profiles}).front()); }

std::vector<GeneRows> make_shared_rows(std::span<const Profiles* const> cohorts) {
    std::vector<GeneRows> rows;
    std::vector<Index> genes;
    for (const Profiles* cohort : cohorts) {
        std::vector<Index> columns = order_columns(*cohort);
        if (rows.empty()) genes = filter_usable_genes(order_genes(*cohort, columns), cohorts);
        rows.push_back(make_gene_rows(*cohort, genes, std::move(columns)));
    }
    return rows;
}

std::vector<Index> find_genes_usable_in_all(std::span<const Profiles* const> cohorts) {
    return filter_usable_genes(cohorts.front()->usable, cohorts);
}

GeneRows make_gene_rows(const Profiles& profiles, std::vector<Index> genes, std::vector<Index> columns) {
    const std::vector<Index> position =
        scatter_elements<Index>(make_index_range(columns.size()), columns, columns.size(), 0);
    std::vector<Index> counts, gaps;
    for (Index gene : genes) {
        counts.push_back(static_cast<Index>(profiles.gaps[gene].size()));
        for (Index gap : profiles.gaps[gene]) gaps.push_back(position[gap]);
        std::sort(gaps.end() - counts.back(), gaps.end());
    }
    return {read_rows(profiles, genes, columns), std::move(genes), std::move(columns),
            MissingIndices(counts, std::move(gaps))};
}

GeneRows copy_first_rows(const GeneRows& rows, std::size_t count) {
    const std::vector<Index> first = make_index_range(std::min(count, rows.genes.size()));
    return {rows.values.gather_rows(first), gather_elements(rows.genes, first), rows.columns, rows.gaps};
}

void convert_to_normal_scores(GeneRows& rows) {
    const std::size_t width = rows.values.get_width();
    std::map<std::size_t, std::vector<double>> scores_by_gaps;
    for (std::size_t row = 0; row < rows.genes.size(); ++row) {
        const std::size_t gaps = rows.gaps[row].size();
        if (auto& scores = scores_by_gaps[gaps]; scores.empty()) scores = compute_normal_scores(width - gaps);
    }
    parallel_for_chunks(rows.genes.size(), rows_per_block, [&](std::size_t begin, std::size_t end) {
        std::vector<double> present;
        for (std::size_t row = begin; row < end; ++row) {
            const auto values = rows.values[row].first(width);
            for (Index gap : rows.gaps[row]) values[gap] = missing;
            present.assign(values.begin(), values.end());
            std::erase_if(present, [](double value) { return std::isnan(value); });
            Random random(0, row);
            replace_by_scores(present, scores_by_gaps.at(rows.gaps[row].size()), random);
            auto next = present.begin();
            for (float& value : values) value = std::isnan(value) ? 0 : static_cast<float>(*next++);
        }
    });
}

}  // namespace gclust
