#pragma once

#include <cstdint>
#include <string_view>

namespace gclust {

/// A `specific` module is a distinct set of genes that shares a factor beyond the covariance of the samples. A `broad`
/// one is the set that follows a dominant factor of that covariance, such as a treatment or a batch.
enum class ModuleKind : std::uint8_t { none, specific, broad };

/// The value of a module table's `kind` column.
constexpr std::string_view get_kind_name(ModuleKind kind) {
    return kind == ModuleKind::specific ? "specific" : kind == ModuleKind::broad ? "broad" : "NA";
}

}  // namespace gclust
