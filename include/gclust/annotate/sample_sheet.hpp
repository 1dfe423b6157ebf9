#pragma once

#include <optional>
#include <string>
#include <vector>

#include "gclust/core/matrix.hpp"

namespace gclust {

/// The type that a file or a data frame gives a column; `inferred` if it gives none.
enum class TraitType { inferred, integer, boolean, categorical, ordered };

/// How a trait derives from the columns of its sheet.
enum class TraitKind {
    column,
    groups,       // the values of a few-valued numeric column as levels; it follows that column, and has its name
    interaction,  // of the two `parts`; `values` are their combined levels, or else the values of a numeric one
    survival,     // `values` are times, and the one part is 1 for an event and 0 for a censored time
};

/// A column of a sample sheet, in the order of the expression table's samples.
struct Trait {
    std::string name;
    std::vector<double> values;  // a number, or an index into `levels`; `missing` where unknown
    /// By number, in the declared order, or else in the order of the sheet; empty for a numeric trait.
    std::vector<std::string> levels = {};
    TraitType type = TraitType::inferred;
    TraitKind kind = TraitKind::column;
    std::vector<Trait> parts = {};
    std::optional<Index> reference = {};  // the level that each other level is tested against

    bool is_text() const { return !levels.empty(); }
    bool has_declared_levels() const { return type != TraitType::inferred && type != TraitType::integer; }
    /// False for an interaction and for survival, whose `values` are not what is tested.
    bool is_single_column() const { return parts.empty(); }
};

/// The first four list headings of the sheet.
struct SheetOptions {
    std::vector<std::string> traits = {};  // empty for all that are not covariates
    std::vector<std::string> covariates = {};
    std::vector<std::string> categorical = {};  // labels, even if they look like numbers
    std::vector<std::string> numeric = {};      // numbers, even if they look like labels
    std::vector<std::string> missing = {};      // further spellings of a missing value
    std::string unit = {};                      // the heading of the independent unit, such as the donor
    bool with_all_traits = false;               // even if `traits` names some

    /// Whether to derive traits of every `TraitKind`. `traits` may then name interactions as "A:B".
    bool with_designs = false;
    std::vector<std::string> references = {};  // each as "COLUMN=LEVEL"
    std::vector<std::string> survival = {};    // the headings of a time and of its event, or empty
};

struct SampleSheet {
    std::vector<Trait> traits;
    std::vector<Trait> covariates;
    std::vector<std::string> unlisted = {};  // the table's samples that have no row
    std::vector<std::string> unused = {};    // the sheet's samples that are not in the table
    std::vector<std::string> notes = {};     // how doubtful columns were read
    std::vector<std::string> warnings = {};
    std::optional<Trait> unit = {};  // samples of one level are not independent of each other
};

}  // namespace gclust
