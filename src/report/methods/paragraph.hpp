#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>
#include <span>
#include <string>
#include <vector>

#include "report/make_report.hpp"

namespace gclust::methods {

struct Paper {
    std::string_view citation;
    std::string_view reference;
};

struct Paragraph {
    std::vector<std::string> sentences;
    std::set<std::string> references;

    template <class... Values>
    void append_sentence(fmt::format_string<Values...> sentence, Values&&... values) {
        sentences.push_back(fmt::format(sentence, std::forward<Values>(values)...));
    }

    std::string_view cite_paper(const Paper& paper) {
        references.emplace(paper.reference);
        return paper.citation;
    }
};

/// "a, b and c".
inline std::string join_names(std::span<const std::string> names) {
    if (names.size() == 1) return names.front();
    return fmt::format("{} and {}", fmt::join(names.first(names.size() - 1), ", "), names.back());
}

/// The data, its transformation, and the search that found the modules.
void describe_analysis(Paragraph& paragraph, const ModuleView& view, const ReportContents& contents);
/// The tests of the modules, of which there must be at least one.
void describe_tests(Paragraph& paragraph, const ModuleView& view, const ReportContents& contents,
                    const TraitTests& tests);

}  // namespace gclust::methods
