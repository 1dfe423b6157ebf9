#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include <cmath>

#include "gclust/core/error.hpp"
#include "gclust/io/read_table.hpp"
#include "support/files.hpp"

namespace gclust::test {

using testing::ElementsAre;
using testing::HasSubstr;
using Texts = std::vector<std::string>;

inline std::string get_form_path(const std::string& name) { return get_source_path("tests/forms/" + name); }

inline std::string get_case_path(const std::string& name) { return get_source_path("tests/cases/" + name); }

/// A table on one line, as in "s1,s2|g1:1,2|g2:3,nan", so that tests can compare and show it.
inline std::string serialize_table(const Table& table) {
    std::string text = fmt::format("{}", fmt::join(table.samples, ","));
    for (std::size_t gene = 0; gene < table.genes.size(); ++gene) {
        text += fmt::format("|{}:{}", table.genes[gene], fmt::join(table.values.get_row(gene), ","));
    }
    return text;
}

/// The reader's notes and warnings.
inline std::string join_load_messages(const LoadedTable& loaded) {
    return fmt::format("{}\nwarnings: {}", fmt::join(loaded.notes, "\n"), fmt::join(loaded.warnings, "\n"));
}

/// Reads `bytes` as a table of any size.
inline LoadedTable load_text(const std::string& bytes, ReadOptions options = {}) {
    options.min_genes = options.min_samples = 1;
    return read_table(Scratch().write("table", bytes), options);
}

inline std::string parse_and_serialize(const std::string& bytes, const ReadOptions& options = {}) {
    return serialize_table(load_text(bytes, options).table);
}

template <class Work>
std::string capture_error(Work work) {
    try {
        work();
    } catch (const DataError& error) {
        return error.what();
    }
    return "no error";
}

inline std::string get_load_error(const std::string& bytes, const ReadOptions& options = {}) {
    return capture_error([&] { load_text(bytes, options); });
}

}  // namespace gclust::test
