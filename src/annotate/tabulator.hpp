#pragma once

#include <functional>
#include <type_traits>

#include "core/parallel.hpp"
#include "gclust/core/column.hpp"

namespace gclust {

/// Collects columns that have a field for each of `rows`.
template <class Row>
struct Tabulator {
    const std::vector<Row>& rows;
    std::vector<Column> columns = {};

    template <class GetField>
    void add_column(std::string name, GetField get_field) {
        std::vector<std::decay_t<std::invoke_result_t<GetField, const Row&>>> fields(rows.size());
        parallel_for_chunks(rows.size(), 4096, [&](std::size_t begin, std::size_t end) {
            for (std::size_t i = begin; i < end; ++i) fields[i] = std::invoke(get_field, rows[i]);
        });
        columns.push_back({std::move(name), std::move(fields)});
    }
};

}  // namespace gclust
