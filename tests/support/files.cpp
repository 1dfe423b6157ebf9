#include "support/files.hpp"

#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <sstream>

namespace gclust::test {

std::string get_source_path(const std::string& name) { return GCLUST_SOURCE_DIR "/" + name; }

std::string get_real_data_path(const std::string& name) {
    const char* folder = std::getenv("GCLUST_REAL_DATA");
    return folder == nullptr || *folder == 0 ? "" : std::string(folder) + '/' + name;
}

std::string read_file(const std::string& path) {
    std::ifstream file(path, std::ios::binary);
    if (!file) throw std::runtime_error("cannot open " + path);
    std::ostringstream bytes;
    bytes << file.rdbuf();
    return bytes.str();
}

std::vector<std::vector<std::string>> split_tsv(const std::string& text) {
    std::vector<std::vector<std::string>> rows;
    std::istringstream lines(text);
    for (std::string line; std::getline(lines, line);) {
        std::istringstream cells(line + '\t');
        auto& row = rows.emplace_back();
        for (std::string cell; std::getline(cells, cell, '\t');) row.push_back(cell);
    }
    return rows;
}

std::vector<std::string> get_tsv_column(const std::string& text, const std::string& heading) {
    const auto rows = split_tsv(text);
    const auto& header = rows.at(0);
    const auto column = static_cast<std::size_t>(std::find(header.begin(), header.end(), heading) - header.begin());
    if (column == header.size()) throw std::runtime_error("no column " + heading);
    std::vector<std::string> cells;
    for (std::size_t row = 1; row < rows.size(); ++row) cells.push_back(rows[row].at(column));
    return cells;
}

Scratch::Scratch() {
    std::string pattern = std::filesystem::temp_directory_path() / "gclust-test-XXXXXX";
    if (mkdtemp(pattern.data()) == nullptr) throw std::runtime_error("cannot make " + pattern);
    directory_ = pattern;
}

Scratch::~Scratch() {
    std::error_code ignored;
    std::filesystem::remove_all(directory_, ignored);
}

std::string Scratch::write(const std::string& name, const std::string& bytes) const {
    std::ofstream(get_path(name), std::ios::binary) << bytes;
    return get_path(name);
}

nlohmann::json Scratch::read_json(const std::string& name) const { return nlohmann::json::parse(read(name)); }

ProcessResult Scratch::run(const std::string& script) const {
    const Scratch streams;
    streams.write("script",
                  "set -o pipefail\nPATH='" GCLUST_PROGRAM_DIR "':$PATH\ncd '" + get_path("") + "'\n" + script);
    const int status = std::system(("cd '" + streams.get_path("") + "' && bash script </dev/null >out 2>err").c_str());
    return {WEXITSTATUS(status), streams.read("out"), streams.read("err")};
}

}  // namespace gclust::test
