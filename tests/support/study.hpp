#pragma once

#include <functional>
#include <string>
#include <vector>

#include "support/files.hpp"

namespace gclust::test {

/// A scratch folder that holds the files of tests/study: a small study, and what R finds in it.
struct Study : Scratch {
    Study();

    /// Writes an expression table with the genes g0, g1, ... and the samples s0, s1, ...
    void write_values(const std::string& name, int genes, int samples,
                      const std::function<double(int, int)>& value) const;
    /// Writes a table whose rows are named `prefix`0, `prefix`1, ... and go on with `cells(row)`.
    void write_rows(const std::string& name, const std::string& header, char prefix, int rows,
                    const std::function<std::string(int)>& cells) const;
};

/// The cells under one heading as numbers; NA is NaN.
std::vector<double> get_tsv_numbers(const std::string& text, const std::string& heading);

/// Expects each column of `expected` in `actual`, with numbers equal within 1e-6, relative.
void expect_columns(const std::string& actual, const std::string& expected);

/// Expects a failure with this status and no result, whose message holds `words`.
void expect_error_exit(const ProcessResult& outcome, int status, const std::string& words);

}  // namespace gclust::test
