#pragma once

#include "io/xlsx/field_values.hpp"

namespace gclust::io {

/// A sheet as tab-separated text, with a line for each row. A merged cell holds for its whole range, unless it is a
/// title or stands above the header.
Bytes convert_sheet_to_text(const Part& sheet, const FieldValues& values);

}  // namespace gclust::io
