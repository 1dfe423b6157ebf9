#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "gclust/core/matrix.hpp"

// The values that pass between an interpreter and a command. Each language's glue converts its own values to these
// trees and back, without interpreting them.
namespace gclust::bindings {

using Texts = std::vector<std::string>;

/// Numbers that the caller keeps alive and unchanged. A vector has one column.
struct Array {
    using Pointer = std::variant<const double*, const float*, const std::int8_t*, const std::int16_t*,
                                 const std::int32_t*, const std::int64_t*, const std::uint8_t*, const std::uint16_t*,
                                 const std::uint32_t*, const std::uint64_t*>;

    Pointer first;
    std::size_t rows = 0;
    std::size_t columns = 1;
    // In elements.
    std::ptrdiff_t row_stride = 1;
    std::ptrdiff_t column_stride = 0;

    double operator()(std::size_t row, std::size_t column = 0) const;
    Array get_column(std::size_t position) const;
    Array get_transposed() const { return {first, columns, rows, column_stride, row_stride}; }
};

template <class Element>
double to_number(Element element) {
    // R's NA among whole numbers.
    if constexpr (std::is_same_v<Element, std::int32_t>) {
        if (element == std::numeric_limits<std::int32_t>::min()) return missing;
    }
    return static_cast<double>(element);
}

/// An argument, or a part of one. A record's members have names, and a list's need none.
struct Value {
    using Members = std::vector<Value>;

    std::string name = {};
    std::variant<std::monostate, bool, double, Texts, Array, Members> content = {};

    explicit operator bool() const { return content.index() != 0; }
    template <class Content>
    const Content* find() const {
        return std::get_if<Content>(&content);
    }

    /// A value without content if there is no such member.
    const Value& operator[](std::string_view member) const;
    // These are empty, or false, for another content.
    const Members& get_members() const;
    const Texts& get_texts() const;
    std::string get_text() const { return get_texts().empty() ? "" : get_texts().front(); }
    bool is_true() const { return find<bool>() != nullptr && *find<bool>(); }
    const Array& get_array() const { return std::get<Array>(content); }
};

/// A result, or a part of one. A data frame is a record of columns.
struct ResultValue {
    using Members = std::vector<ResultValue>;
    using NullableTexts = std::vector<std::optional<std::string>>;
    struct Bytes {
        std::string bytes;
    };

    std::string name = {};
    std::variant<Members, std::string, Bytes, NullableTexts, std::vector<double>, std::vector<int>, std::vector<bool>,
                 Matrix>
        content = {};
};

}  // namespace gclust::bindings
