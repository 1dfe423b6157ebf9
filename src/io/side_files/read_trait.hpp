#pragma once

#include <span>

#include "annotate/levels.hpp"
#include "io/join_samples.hpp"

namespace gclust {

enum class ColumnType { unspecified, labels, numbers };

/// What the user says of a column.
struct ColumnOptions {
    ColumnType type;
    bool is_covariate;
    std::span<const std::string> missing;  // further spellings of a missing value
};

struct SheetColumn {
    const TextTable& sheet;
    std::size_t column;
    std::span<const Index> rows;  // each sample's row of the sheet, or `unmatched`
};

/// Reads a column as numbers or as labels. Its doubts go into the notes and warnings of `result`.
Trait read_trait(const SheetColumn& source, const ColumnOptions& use, SampleSheet& result);

/// The same for a column that its file has stored as one or the other.
Trait read_trait(Trait stored, const ColumnOptions& use, SampleSheet& result);

/// "PatientID" and "patient_id" both give "patient" and "id".
std::vector<std::string> split_heading_words(std::string_view heading);

/// Empty fields are unknown.
Trait make_label_trait(std::string name, const std::vector<std::string>& fields);

/// Drops the levels that are empty, repeated or unused. The others keep their order, except that numbered levels are
/// sorted by number, unless they have a declared order other than the alphabetical default.
Trait normalize_levels(Trait labels);

}  // namespace gclust
