#include "commands/write_eigengenes.hpp"

#include <algorithm>
#include <cmath>

namespace gclust::commands {
namespace {

/// A row for each cell, as Scanpy and Seurat keep theirs, with the scores in standard deviations.
std::vector<Column> make_score_columns(const std::vector<std::string>& cells, const std::vector<std::string>& modules,
                                       const Matrix& scores) {
    const auto is_known = [](double score) { return !std::isnan(score); };
    std::vector<Column> columns{{"cell", cells}};
    for (std::size_t i = 0; i < modules.size(); ++i) {
        const double scale = std::sqrt(static_cast<double>(std::ranges::count_if(scores.get_row(i), is_known) - 1));
        std::vector<float> values(cells.size());
        std::ranges::transform(scores.get_row(i), values.begin(),
                               [&](double score) { return static_cast<float>(score * scale); });
        columns.push_back({"module_" + modules[i], std::move(values)});
    }
    return columns;
}

}  // namespace

void write_eigengenes(Destination destination, const analysis::ModuleData& data, const ModuleEigengenes& eigengenes) {
    const std::vector<std::string> names(data.modules.module_names.begin() + 1, data.modules.module_names.end());
    const std::vector<std::string>& samples = data.correlations.expression->samples;
    if (data.correlations.describe_model().is_reduced)
        return write_columns(destination, make_score_columns(samples, names, eigengenes.values));
    write_table(destination, {names, samples, eigengenes.values});
}

}  // namespace gclust::commands
