#pragma once

#include "prepare/value_survey.hpp"

namespace gclust {

/// What the lowest value of each sample of a table of logarithms stands for.
enum class LogFloor {
    none,
    zero_count,   // log(count + c), whatever it was divided by: the counts are restored
    zero_amount,  // log(amount + 1), or 0 written for a missing value
    imputed,      // a substitute for values under the detection limit: these become missing
};

struct InvertedLogarithms {
    MatrixView amounts;
    LogFloor floor = LogFloor::none;
};

/// The amounts behind a table of logarithms. Base 2 is assumed unless restored counts show another; a wrong base raises
/// the amounts to a power, which taking log2 again undoes.
InvertedLogarithms invert_logarithms(const TableView& table, const ValueSurvey& survey);

}  // namespace gclust
