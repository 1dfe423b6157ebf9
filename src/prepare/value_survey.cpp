#include "prepare/value_survey.hpp"

#include <algorithm>
#include <cmath>
#include <string_view>
#include <utility>

namespace gclust {
namespace {

constexpr std::size_t max_subsample_entries = 4'000'000;
/// Takes precedence over `max_subsample_entries`, since fewer genes give imprecise medians.
constexpr std::size_t min_subsample_genes = 500;

GeneSummary summarise_gene(std::span<const double> row) {
    GeneSummary gene;
    double origin = 0, sum = 0, squares = 0;
    for (const double value : row) {
        if (std::isnan(value)) continue;
        gene.min = std::min(gene.min, value);
        gene.max = std::max(gene.max, value);
        if (value == 0) {
            ++gene.zero_count;
            continue;
        }
        if (gene.detected_count++ == 0) origin = value;
        gene.integer_count += value == std::rint(value) ? 1 : 0;
        if (value > 0) gene.min_positive = std::min(gene.min_positive, value);
        sum += value - origin;
        squares += (value - origin) * (value - origin);
    }
    const auto count = static_cast<double>(gene.detected_count);
    constexpr double max_float = std::numeric_limits<float>::max();
    if (count > 0 && std::isfinite(sum))
        gene.mean = static_cast<float>(std::clamp(origin + sum / count, -max_float, max_float));
    if (count > 1) gene.deviation = std::sqrt(std::max(0.0, squares - sum * sum / count) / (count - 1));
    return gene;
}

}  // namespace

ValueSurvey survey_values(const TableView& table) {
    ValueSurvey survey{std::vector<GeneSummary>(table.genes.size()), {}, {}};
    for_each_block(table.values, [&](Index first, const Matrix& block) {
        for (std::size_t row = 0; row < block.get_row_count(); ++row)
            survey.genes[first + row] = summarise_gene(block.get_row(row));
    });
    GeneSummary& total = survey.total;
    for (Index index = 0; index < survey.genes.size(); ++index) {
        const GeneSummary& gene = survey.genes[index];
        total.detected_count += gene.detected_count;
        total.zero_count += gene.zero_count;
        total.integer_count += gene.integer_count;
        total.min_positive = std::min(total.min_positive, gene.min_positive);
        total.min = std::min(total.min, gene.min);
        total.max = std::max(total.max, gene.max);
        if (gene.detected_count > 0) survey.by_abundance.push_back(index);
    }
    survey.missing_count = table.genes.size() * table.samples.size() - total.detected_count - total.zero_count;
    std::ranges::sort(survey.by_abundance, {}, [&](Index gene) {
        return std::pair(survey.genes[gene].mean, std::string_view(table.genes[gene]));
    });
    return survey;
}

std::vector<Index> subsample_genes(std::span<const Index> genes, std::size_t sample_count, std::size_t max_count) {
    std::vector<Index> subsample(
        std::min({genes.size(), max_count, std::max(min_subsample_genes, max_subsample_entries / sample_count)}));
    for (std::size_t i = 0; i < subsample.size(); ++i) subsample[i] = genes[i * genes.size() / subsample.size()];
    return subsample;
}

}  // namespace gclust
