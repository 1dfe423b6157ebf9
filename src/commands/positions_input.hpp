#pragma once

#include <optional>
#include <string>
#include <vector>

#include "annotate/spatial_autocorrelation.hpp"
#include "commands/annotation_input.hpp"

namespace gclust::commands {

struct PositionsInput {
    std::vector<std::string> embedding;  // a stored embedding's name, or two columns of the sheet
    std::string section;

    bool is_requested() const { return !embedding.empty() || !section.empty(); }
};

/// Adds --embedding and --section.
void add_positions_options(Command& command, PositionsInput& input);

/// Which stored embedding to use without --embedding.
enum class DefaultEmbedding { spatial, any };

/// The positions of `cells`, which are empty if none were requested and the table's file has no default.
std::optional<CellPositions> load_positions(Run& run, const PositionsInput& input, const SamplesInput& samples,
                                            const std::vector<std::string>& cells, const ReadOptions& read,
                                            DefaultEmbedding default_embedding = DefaultEmbedding::spatial);

/// Measures Moran's I of each row of `scores`, and adds it to that entry of the summary's `modules`.
std::vector<SpatialAutocorrelation> report_spatial_autocorrelation(Run& run, const Matrix& scores,
                                                                   const std::vector<std::string>& cells,
                                                                   const CellPositions& positions);

}  // namespace gclust::commands
