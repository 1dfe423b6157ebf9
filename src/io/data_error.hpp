#pragma once

#include <fmt/format.h>

#include <string>
#include <string_view>
#include <utility>

#include "gclust/core/error.hpp"
#include "io/input_name.hpp"

namespace gclust::io {

template <class... Arguments>
[[noreturn]] void throw_data_error(fmt::format_string<Arguments...> message, Arguments&&... arguments) {
    throw DataError(fmt::format(message, std::forward<Arguments>(arguments)...));
}

}  // namespace gclust::io
