#include "commands/positions_input.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <string_view>

#include "commands/input.hpp"
#include "gclust/cohorts/cohort.hpp"
#include "gclust/core/error.hpp"

namespace gclust::commands {
namespace {

/// Without --section, the first of these that the sheet has. Squidpy writes `library_id`, and joining files `sample`.
constexpr std::array<std::string_view, 3> default_section_columns{"section", "library_id", "sample"};

std::optional<StoredEmbedding> find_stored_embedding(const SampleDetails& details, const PositionsInput& input,
                                                     DefaultEmbedding default_embedding) {
    if (!input.embedding.empty()) return read_embedding(details, input.embedding.front());
    const auto is_spatial = [](const EmbeddingSource& source) {
        return source.key == "spatial" || source.key == "X_spatial";
    };
    if (std::ranges::any_of(details.embeddings, is_spatial)) return read_embedding(details, "spatial");
    return default_embedding == DefaultEmbedding::any ? read_embedding(details) : std::nullopt;
}

const Trait* find_sheet_column(const SampleSheet& sheet, std::string_view name) {
    const auto found = std::ranges::find(sheet.traits, name, &Trait::name);
    return found == sheet.traits.end() ? nullptr : &*found;
}

const Trait& get_sheet_column(const SampleSheet& sheet, const std::string& name) {
    const Trait* column = find_sheet_column(sheet, name);
    if (column == nullptr)
        throw DataError(
            fmt::format("the sample sheet has no usable column '{}'; check ‹embedding› and ‹section›", name));
    return *column;
}

}  // namespace

void add_positions_options(Command& command, PositionsInput& input) {
    command.add({.names = "--embedding",
                 .target = &input.embedding,
                 .help = "The cells' coordinates: an entry of obsm, or two columns of the sheet; by default the file's "
                         "tissue positions",
                 .value_name = "NAME|X,Y",
                 .group = "Single cells"});
    command.add({.names = "--section",
                 .target = &input.section,
                 .help = "The column of the sheet that names each cell's tissue section; by default section, "
                         "library_id or sample",
                 .value_name = "COLUMN",
                 .group = "Single cells"});
}

std::optional<CellPositions> load_positions(Run& run, const PositionsInput& input, const SamplesInput& samples,
                                            const std::vector<std::string>& cells, const ReadOptions& read,
                                            DefaultEmbedding default_embedding) {
    if (input.embedding.size() > 2)
        throw UsageError(fmt::format("‹embedding› takes a name or two columns, got {} values", input.embedding.size()));
    CellPositions positions;
    SamplesInput sheet_input{samples.source, {.with_all_traits = input.section.empty()}};
    bool is_tissue = true;
    if (input.embedding.size() == 2) {
        sheet_input.sheet.traits = sheet_input.sheet.numeric = input.embedding;
    } else if (const auto stored = find_stored_embedding(get_sample_details(run, cells), input, default_embedding)) {
        positions.name = stored->name;
        for (std::size_t cell = 0; cell < cells.size(); ++cell)
            positions.points.push_back({stored->x[cell], stored->y[cell]});
        is_tissue = stored->name == "spatial";
    } else if (input.section.empty()) {
        return {};
    } else {
        throw UsageError("‹section› needs ‹embedding›, since the table's file has no tissue positions");
    }
    if (!input.section.empty()) {
        sheet_input.sheet.traits.push_back(input.section);
        sheet_input.sheet.categorical = {input.section};
    }
    if (sheet_input.sheet.traits.empty() && !(is_tissue && has_sheet(run, samples))) return positions;

    const SampleSheet sheet = load_samples(run, sheet_input, cells, read);
    if (input.embedding.size() == 2) {
        const Trait &x = get_sheet_column(sheet, input.embedding[0]), &y = get_sheet_column(sheet, input.embedding[1]);
        positions.name = fmt::format("{} and {}", x.name, y.name);
        for (std::size_t cell = 0; cell < cells.size(); ++cell)
            positions.points.push_back({x.values[cell], y.values[cell]});
    }
    const Trait* section = input.section.empty() ? nullptr : &get_sheet_column(sheet, input.section);
    for (std::string_view name : default_section_columns) {
        if (section == nullptr) section = find_sheet_column(sheet, name);
    }
    if (section == nullptr) return positions;
    positions.sections = get_sample_labels(*section);
    if (input.section.empty())
        run.log_note(fmt::format("took the column {} for the tissue sections; ‹section› names another", section->name));
    return positions;
}

std::vector<SpatialAutocorrelation> report_spatial_autocorrelation(Run& run, const Matrix& scores,
                                                                   const std::vector<std::string>& cells,
                                                                   const CellPositions& positions) {
    run.begin_stage("measuring Moran's I");
    const auto results = measure_spatial_autocorrelation(scores, cells, positions, run.get_seed());
    std::vector<double> known;
    for (std::size_t i = 0; i < results.size(); ++i) {
        Json& entry = run.get_summary()["modules"][i];
        entry["morans_i"] = results[i].morans_i;
        entry["morans_p"] = results[i].p;
        if (!std::isnan(results[i].morans_i)) known.push_back(results[i].morans_i);
    }
    if (!known.empty()) {
        run.log_note(fmt::format("Moran's I in the coordinates {} ranges from {:.2f} to {:.2f}", positions.name,
                                 std::ranges::min(known), std::ranges::max(known)));
    } else if (!results.empty()) {
        run.log_warning(
            fmt::format("Moran's I is NA, since no section has two cells with the coordinates {}; check "
                        "‹embedding› and ‹section›",
                        positions.name));
    }
    return results;
}

}  // namespace gclust::commands
