#pragma once

#include <filesystem>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

namespace gclust::test {

/// The path of a file of the checkout, such as "data/golub.tsv".
std::string get_source_path(const std::string& name);

inline const std::string golub = get_source_path("data/golub.tsv");

/// The path of a real table in the folder that GCLUST_REAL_DATA names; empty without that variable.
std::string get_real_data_path(const std::string& name);

#define SKIP_WITHOUT_REAL_DATA() \
    if (::gclust::test::get_real_data_path("").empty()) GTEST_SKIP() << "GCLUST_REAL_DATA is not set"

std::string read_file(const std::string& path);

/// The cells of each line of TSV text, header included.
std::vector<std::vector<std::string>> split_tsv(const std::string& text);

/// The cells of TSV text under one heading.
std::vector<std::string> get_tsv_column(const std::string& text, const std::string& heading);

struct ProcessResult {
    int status;
    std::string out;
    std::string err;
};

/// A temporary folder to run the program in.
class Scratch {
public:
    Scratch();
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;
    ~Scratch();

    std::string get_path(const std::string& name) const { return directory_ / name; }
    /// Returns the file's path.
    std::string write(const std::string& name, const std::string& bytes) const;
    std::string read(const std::string& name) const { return read_file(get_path(name)); }
    nlohmann::json read_json(const std::string& name) const;
    /// Runs a bash script in the folder, with `pipefail`, no input and the built `gclust` first on the PATH.
    ProcessResult run(const std::string& script) const;

private:
    std::filesystem::path directory_;
};

}  // namespace gclust::test
