#include "bindings/join_by_position.hpp"

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <unordered_set>
#include <utility>
#include <vector>

#include "bindings/frames.hpp"
#include "io/data_error.hpp"

namespace gclust::bindings {
namespace {

constexpr std::string_view reset_index_advice = "reset_index(drop=True) in pandas, or rownames(x) <- NULL in R";

std::size_t count_frame_rows(const Value& frame) {
    const std::vector<FrameColumn> columns = get_frame_columns(frame);
    return columns.empty() ? frame["row_names"].get_texts().size() : columns.front().get_values().rows;
}

/// The number of `names` that occur in `keys`.
std::size_t count_matching_names(const Texts& names, const Texts& keys) {
    const std::unordered_set<std::string_view> key_set(keys.begin(), keys.end());
    return std::ranges::count_if(names, [&](const std::string& name) { return key_set.contains(name); });
}

/// `frame` has one row for each of `names`.
Value assign_row_names(Value frame, const Texts& names, std::string_view noun) {
    // Either both objects were reordered, and the position is right, or only the frame was, and the index is.
    if (const Texts& index = frame["row_names"].get_texts();
        index != names && count_matching_names(names, index) == names.size()) {
        io::throw_data_error(
            "has a reordered integer index, and the table's {0}s have no names, so the join is ambiguous; if both are "
            "in the same order, drop the index ({1}), and otherwise name the {0}s in both",
            noun, reset_index_advice);
    }
    auto& members = std::get<Value::Members>(frame.content);
    std::erase_if(members, [](const Value& member) { return member.name == "row_names"; });
    members.push_back({"row_names", names});
    return frame;
}

/// Where sample names are numbers, a stale index can match them as well as the id column does.
void reject_competing_id_column(const Value& frame, const Texts& samples) {
    const Texts& index = frame["row_names"].get_texts();
    const std::size_t index_matches = count_matching_names(samples, index);
    if (index_matches == 0) return;
    for (const FrameColumn& column : get_frame_columns(frame)) {
        const Texts fields = column.format_fields();
        if (fields == index || count_matching_names(samples, fields) != index_matches) continue;
        io::throw_data_error(
            "both its integer index and its column {0} match the samples' names, and they differ; if {0} has the "
            "names, drop the index ({1}), and otherwise remove {0}",
            column.get_name(), reset_index_advice);
    }
}

}  // namespace

Value align_sheet(Value frame, const Axis& samples) {
    const bool has_integer_index = frame["has_integer_index"].is_true();
    if (!samples.is_unnamed && !(samples.has_default_names && has_integer_index && frame["row_names"])) {
        if (has_integer_index) reject_competing_id_column(frame, samples.names);
        return frame;
    }
    if (const std::size_t row_count = count_frame_rows(frame); row_count != samples.names.size()) {
        io::throw_data_error(
            "has {} rows for {} samples without names, which are joined by position; give one row for each sample, or "
            "name the samples in both",
            row_count, samples.names.size());
    }
    return assign_row_names(std::move(frame), samples.names, "sample");
}

Value align_module_labels(Value frame, const Axis& genes) {
    if (!genes.has_default_names || !frame["has_integer_index"].is_true() ||
        count_frame_rows(frame) != genes.names.size())
        return frame;
    return assign_row_names(std::move(frame), genes.names, "gene");
}

}  // namespace gclust::bindings
