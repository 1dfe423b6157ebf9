#include "report/write_methods.hpp"

#include "report/methods/paragraph.hpp"

namespace gclust {

Methods write_methods(const ModuleView& view, const ReportContents& contents, const TraitTests& tests) {
    methods::Paragraph paragraph;
    methods::describe_analysis(paragraph, view, contents);
    if (view.get_module_count() > 0) methods::describe_tests(paragraph, view, contents, tests);
    return {fmt::format("{}", fmt::join(paragraph.sentences, " ")),
            {paragraph.references.begin(), paragraph.references.end()}};
}

}  // namespace gclust
