#pragma once

#include <string>
#include <vector>

#include "report/make_report.hpp"

namespace gclust {

struct Methods {
    std::string paragraph;
    std::vector<std::string> references;  // of the papers that it cites, by author
};

/// The methods of a paper about these modules. It states only what the results in `contents` record, and
/// the `tests` that ran on `contents.sheet`.
Methods write_methods(const ModuleView& view, const ReportContents& contents, const TraitTests& tests = {});

}  // namespace gclust
