#include "bindings/value.hpp"

#include <algorithm>

namespace gclust::bindings {

double Array::operator()(std::size_t row, std::size_t column) const {
    const std::ptrdiff_t at =
        static_cast<std::ptrdiff_t>(row) * row_stride + static_cast<std::ptrdiff_t>(column) * column_stride;
    return std::visit([&](const auto* elements) { return to_number(elements[at]); }, first);
}

Array Array::get_column(std::size_t position) const {
    const std::ptrdiff_t at = static_cast<std::ptrdiff_t>(position) * column_stride;
    return {std::visit([&](const auto* elements) { return Pointer(elements + at); }, first), rows, 1, row_stride};
}

const Value& Value::operator[](std::string_view member) const {
    static const Value none;
    const auto found = std::ranges::find(get_members(), member, &Value::name);
    return found == get_members().end() ? none : *found;
}

const Value::Members& Value::get_members() const {
    static const Members none;
    return find<Members>() != nullptr ? *find<Members>() : none;
}

const Texts& Value::get_texts() const {
    static const Texts none;
    return find<Texts>() != nullptr ? *find<Texts>() : none;
}

}  // namespace gclust::bindings
