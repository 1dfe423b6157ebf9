#include "models/cells/cell_values.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <optional>

#include "gclust/core/error.hpp"

namespace gclust {
namespace {

constexpr std::size_t classification_cell_count = 200;
/// No logarithm of a count is larger.
constexpr float largest_logarithm = 30;
/// A cell with this many non-zero values can be classified.
constexpr std::size_t min_values_to_classify = 100;

/// Unlike all_of, it does not stop early, and so is vectorised.
template <class Test>
bool is_true_for_all(std::span<const float> values, Test test) {
    unsigned failures = 0;
    for (float value : values) failures += test(value) ? 0 : 1;
    return failures == 0;
}

[[noreturn]] void throw_mixed_values_error() {
    throw DataError(
        "some cells hold counts and others values from which none can be restored; give the raw counts of all");
}

/// Inverts a normalisation. Nearly every cell has a gene with a count of 1, which is its smallest value.
void restore_counts(CellValues kind, std::span<float> values) {
    float smallest = INFINITY;
    for (float& value : values) {
        if (kind == CellValues::log_scaled_counts) value = std::expm1(value);
        if (kind == CellValues::log2_scaled_counts) value = std::exp2(value) - 1;
        if (kind == CellValues::log10_scaled_counts) value = std::pow(10.0F, value) - 1;
        if (value > 0) smallest = std::min(smallest, value);
    }
    for (float& value : values) value /= smallest;
}

/// Whether inverting `kind` gives integers. Ones are uninformative, and large counts are imprecise in a rounded file.
bool can_restore_counts(CellValues kind, std::span<const float> values, std::vector<float>& counts) {
    counts.assign(values.begin(), values.end());
    restore_counts(kind, counts);
    std::size_t informative_count = 0, whole = 0;
    for (float count : counts) {
        if (!(count > 1.001F && count < 10)) continue;
        ++informative_count;
        whole += count > 1.5F && std::abs(count - std::round(count)) < 0.1F ? 1 : 0;
    }
    return 10 * whole > 9 * informative_count;
}

/// Finds one cell's normalisation and fills `counts`. It tries `likely` first, and is empty if none gives integers.
std::optional<CellValues> find_normalisation(std::span<const float> values, CellValues likely,
                                             std::vector<float>& counts) {
    if (is_restored(likely) && can_restore_counts(likely, values, counts)) return likely;
    for (CellValues kind : {CellValues::log_scaled_counts, CellValues::log2_scaled_counts,
                            CellValues::log10_scaled_counts, CellValues::scaled_counts}) {
        if (kind != likely && can_restore_counts(kind, values, counts)) return kind;
    }
    return {};
}

void apply_log1p(std::span<float> counts) {
    static const auto of_small = [] {
        std::array<float, 256> logs{};
        for (std::size_t i = 0; i < logs.size(); ++i) logs[i] = std::log1p(static_cast<float>(i));
        return logs;
    }();
    for (float& count : counts) {
        const int whole = static_cast<int>(std::min(count, 255.0F));
        count = static_cast<float>(whole) == count ? of_small[whole] : std::log1p(count);
    }
}

}  // namespace

CellValues recognise_cell_values(const MatrixView& sparse) {
    SparseBlock block;
    // An unfiltered matrix starts with empty droplets, which say little.
    for (std::size_t first = 0; first < sparse.get_column_count() && block.values.size() < classification_cell_count;
         first += classification_cell_count)
        sparse.read_columns(first, std::min(classification_cell_count, sparse.get_column_count() - first), block);
    if (std::ranges::all_of(block.values, is_whole)) return CellValues::counts;
    std::map<CellValues, std::size_t> votes;
    std::vector<float> counts;
    for (std::size_t cell = 0; cell < block.get_column_count(); ++cell) {
        const auto values =
            std::span(block.values).subspan(block.starts[cell], block.starts[cell + 1] - block.starts[cell]);
        if (std::ranges::all_of(values, is_whole)) continue;
        votes[find_normalisation(values, CellValues::counts, counts).value_or(CellValues::logarithms)] += values.size();
    }
    const CellValues majority_kind =
        std::ranges::max_element(votes, {}, [](const auto& vote) { return vote.second; })->first;

    return majority_kind == CellValues::logarithms && std::ranges::max(block.values) > largest_logarithm
               ? CellValues::estimated_counts
               : majority_kind;
}

void convert_to_log_counts(CellValues majority_kind, std::span<float> values) {
    if (!is_true_for_all(values, [](float value) { return value >= 0; })) {
        throw DataError(
            "the cells have negative or missing values, as after scaling; give their raw or log-normalised counts, or "
            "take them for independent samples with ‹values› as-given");
    }
    // Samples that were joined may each have been saved in another way.
    const bool is_raw = is_true_for_all(values, [](float value) { return is_whole(value); });
    const bool is_classifiable = values.size() >= min_values_to_classify;
    if (majority_kind == CellValues::logarithms) {
        if (is_raw && is_classifiable) throw_mixed_values_error();
        return;
    }
    // A factor can itself be whole.
    if (is_raw && majority_kind == CellValues::scaled_counts) restore_counts(majority_kind, values);
    if (std::vector<float> counts; !is_raw && majority_kind != CellValues::estimated_counts) {
        if (find_normalisation(values, majority_kind, counts)) {
            std::ranges::transform(counts, values.begin(), [](float count) { return std::round(count); });
        } else if (is_restored(majority_kind)) {
            restore_counts(majority_kind, values);
        } else if (is_classifiable &&
                   std::ranges::none_of(values, [](float value) { return value > 0 && is_whole(value); })) {
            throw_mixed_values_error();
        }
    }
    apply_log1p(values);
}

}  // namespace gclust
