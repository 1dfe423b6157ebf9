#include "io/sparse/choose_layer.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <tuple>

#include "core/fields.hpp"
#include "core/message_format.hpp"
#include "io/data_error.hpp"

namespace gclust::io {
namespace {

using Names = std::vector<std::string>;

/// The scale of a layer's values, in order of preference.
enum class Scale { counts, normalised, scaled };

std::string_view describe_scale(Scale scale) {
    return scale == Scale::counts ? "counts" : scale == Scale::normalised ? "normalised values" : "scaled values";
}

Scale detect_scale(const LayerCandidate& layer) {
    const std::vector<double> values = layer.sample_values();
    if (std::ranges::any_of(values, [](double value) { return value < 0; })) return Scale::scaled;
    const auto is_fraction = [](double value) { return value > std::floor(value); };
    return std::ranges::any_of(values, is_fraction) ? Scale::normalised : Scale::counts;
}

/// Other integer layers, such as unspliced reads, must not replace X.
bool is_named_as_counts(const LayerCandidate& layer) {
    const std::string name = to_lower_case(layer.name);
    const auto name_contains = [&](std::string_view word) { return name.find(word) != std::string::npos; };
    return (name_contains("count") || name_contains("umi") || name_contains("raw")) && !name_contains("log") &&
           !name_contains("norm") && !name_contains("scale") && !name_contains("spliced");
}

bool has_plain_name(const LayerCandidate& layer) { return to_lower_case(layer.name) == "counts"; }

/// Returns X if it holds counts. Otherwise ranks by scale and then by gene count, since X and its layers are often
/// subset to the variable genes.
std::size_t choose_default_layer(std::span<const LayerCandidate> layers, Names& notes) {
    const LayerCandidate* best = nullptr;
    std::tuple<Scale, bool, std::ptrdiff_t, bool> best_rank;
    std::optional<Scale> scale_of_x;
    Names names;
    for (const LayerCandidate& layer : layers) {
        names.push_back(layer.name);
        const bool is_x = layer.is_main, is_named = !layer.is_raw && is_named_as_counts(layer);
        if (scale_of_x == Scale::counts || (!is_x && !layer.is_raw && !is_named)) continue;
        const Scale scale = detect_scale(layer);
        if (is_x) scale_of_x = scale;
        // Estimated or corrected counts are fractional, so only the layer name distinguishes them from normalised
        // values.
        const std::tuple rank{scale, scale == Scale::normalised && !is_named,
                              -static_cast<std::ptrdiff_t>(layer.get_gene_count()), !is_x && !has_plain_name(layer)};
        if (best != nullptr && rank >= best_rank) continue;
        best = &layer;
        best_rank = rank;
    }
    if (best == nullptr)
        throw_data_error("has no X; name one of its layers ({}) with ‹layer›", format_name_list(names));
    const Scale scale = std::get<0>(best_rank);
    std::string note = best->is_main || best->is_raw
                           ? fmt::format("took the {} in {}", describe_scale(scale), best->name)
                           : fmt::format("took the layer {}", best->name);
    if (scale_of_x && !best->is_main)
        note += fmt::format(", since {} holds {}", layers[0].name, describe_scale(*scale_of_x));
    if (names.size() > 1) note += fmt::format("; ‹layer› chooses among {}", format_name_list(names));
    notes.push_back(std::move(note));
    return best - layers.data();
}

}  // namespace

std::size_t choose_layer(std::span<const LayerCandidate> layers, const std::string& requested_name, Names& notes) {
    if (layers.empty()) throw_data_error("has no X, layer or raw, and so no values; save it again with them");
    if (requested_name.empty()) return choose_default_layer(layers, notes);
    Names names;
    for (const LayerCandidate& layer : layers) {
        if (layer.name == requested_name || layer.alias == requested_name) {
            notes.push_back(fmt::format("took the {} in {}", describe_scale(detect_scale(layer)), layer.name));
            return names.size();
        }
        names.push_back(layer.name);
    }
    throw_data_error("has no layer '{}' for ‹layer›; it has {}", requested_name, format_name_list(names));
}

}  // namespace gclust::io
