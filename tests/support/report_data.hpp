#pragma once

#include <nlohmann/json.hpp>
#include <string>

namespace gclust::test {

/// The data in a report's page, cut out where a browser would.
inline nlohmann::json parse_report_data(const std::string& page) {
    const std::string opening = R"(<script id="data" type="application/json">)";
    const std::size_t start = page.find(opening) + opening.size();
    return nlohmann::json::parse(page.substr(start, page.find("</script", start) - start));
}

}  // namespace gclust::test
