#include "commands/correlation_input.hpp"

#include "commands/cell_filter_options.hpp"
#include "commands/input.hpp"
#include "gclust/core/error.hpp"

namespace gclust::commands {

namespace {

void add_method_option(Command& command, Method& method) {
    command.add_choice<Method>("--method", method,
                               {{"pearson", Method::pearson},
                                {"spearman", Method::spearman},
                                {"kendall", Method::kendall},
                                {"bicor", Method::bicor}},
                               "The correlation; all but Pearson's resist outliers");
}

}  // namespace

void add_values_option(Command& command, Values& values, std::string_view by_default, bool takes_cells) {
    std::vector<std::pair<std::string, Values>> choices;
    for (Values kind : {Values::automatic, Values::counts, Values::intensities, Values::logs, Values::as_given})
        choices.emplace_back(get_values_name(kind), kind);
    if (takes_cells) choices.emplace_back(get_values_name(Values::cells), Values::cells);
    command.add_choice(
        "--values", values, choices,
        fmt::format(
            "What the table holds. Counts, intensities (such as TPM) and logs are normalised on a log scale; auto {}{}",
            by_default, takes_cells ? ". Give cells if single cells are taken for bulk samples" : ""));
}

void add_description_options(Command& command, analysis::InputRequest& request) {
    add_method_option(command, request.method);
    add_values_option(command, request.values, transforms_both);
    add_cell_filter_options(command, request.cell_filters);
}

void add_signed_option(Command& command, bool& is_signed) {
    command.add({"--signed", &is_signed, "Use r in place of |r|, which keeps anticorrelated genes apart"});
}

void add_similarity_option(Command& command, bool& is_similarity) {
    command.add({.names = "--similarity",
                 .target = &is_similarity,
                 .help = "The input is a square matrix of similarities",
                 .excludes = {"--method"}});
}

void add_correlation_input(Command& command, TableFile& file, analysis::InputRequest& request,
                           std::string_view by_default) {
    command.add(DataKind::expression, {"expression", &file.source, "The expression table; - is standard input"});
    add_method_option(command, request.method);
    add_values_option(command, request.values, by_default);
    add_read_options(command, file.read);
}

TableView load_input(Run& run, const TableFile& file, bool is_similarity) {
    if (is_similarity) return load_similarity(run, file.source, file.read);
    return load_expression(run, file.source, file.read);
}

void add_to_summary(Run& run, const analysis::InputFindings& findings) {
    Json& left_out = run.get_summary()["left_out"] = Json::object();
    for (const auto& [reason, genes] : findings.left_out) left_out[std::string(describe_exclusion(reason))] = genes;
    if (!findings.bicor_fallbacks.empty()) run.get_summary()["bicor_fallbacks"] = findings.bicor_fallbacks.size();
    add_to_summary(run, findings.scale);
    if (!findings.outliers) return;
    Json& list = run.get_summary()["outliers"] = Json::array();
    for (const auto& [sample, distance] : *findings.outliers)
        list.push_back({{"sample", sample}, {"distance", distance}});
}

void add_to_summary(Run& run, const analysis::ValueScale& scale) {
    run.get_summary()["values"] = {{"taken_as", get_values_name(scale.kind)},
                                   {"log2_levels", scale.levels},
                                   {"hardly_expressed", scale.hardly_expressed.size()}};
}

void add_to_summary(Run& run, const analysis::ModuleSignificance& weighing) {
    run.get_summary()["beat_chance"] = weighing.samples ? Json(weighing.count_significant()) : Json();
    run.get_summary()["effective_samples"] =
        weighing.samples ? Json(std::round(weighing.samples->effective * 10) / 10) : Json();
}

}  // namespace gclust::commands
