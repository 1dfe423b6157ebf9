#include <algorithm>
#include <cmath>
#include <functional>

#include "core/message_format.hpp"
#include "report/get_names.hpp"
#include "report/methods/paragraph.hpp"

namespace gclust::methods {
namespace {

constexpr Paper fdr_paper{"Benjamini and Hochberg 1995",
                          "Benjamini Y, Hochberg Y (1995). Journal of the Royal Statistical Society B 57:289-300."};
constexpr Paper eigengene_paper{"Langfelder and Horvath 2007",
                                "Langfelder P, Horvath S (2007). BMC Systems Biology 1:54."};
constexpr Paper simes_paper{"Simes 1986", "Simes RJ (1986). Biometrika 73:751-754."};
constexpr Paper cox_paper{"Cox 1972", "Cox DR (1972). Journal of the Royal Statistical Society B 34:187-220."};
constexpr Paper preservation_paper{
    "Langfelder et al. 2011",
    "Langfelder P, Luo R, Oldham MC, Horvath S (2011). PLoS Computational Biology 7:e1001057."};

using TestPredicate = std::function<bool(const TraitTest&)>;

/// The names of the traits that have a p-value from a test for which `predicate` holds; empty if there are none.
std::string list_tested_traits(const SampleSheet& sheet, const TraitTests& tests, const TestPredicate& predicate) {
    std::vector<std::string> names;
    for (const TraitTest& test : tests.rows) {
        const std::string& name = sheet.traits[test.trait].name;
        if (!std::isnan(test.association.log_p) && predicate(test) && !std::ranges::contains(names, name))
            names.push_back(name);
    }
    return names.empty() ? "" : join_names(names);
}

struct TestWriter {
    Paragraph& paragraph;
    const ModuleView& view;
    const ReportContents& contents;

    void describe_significance() {
        paragraph.append_sentence(
            "A module was taken to beat chance if its Bayes factor against independent genes, corrected for the "
            "selection of its genes from the table, reached {:.0f}; {} of {} did.",
            std::pow(10, min_evidence),
            std::ranges::count_if(std::span(contents.verdicts).subspan(1), is_significant,
                                  &SignificanceResult::evidence),
            view.get_module_count());
        if (const auto count =
                std::ranges::count(contents.verdicts, ModuleKind::broad, &SignificanceResult::get_kind)) {
            paragraph.append_sentence(
                "For the {}, that test took the samples as independent and did not allow for their covariance, so it "
                "does not tell a response from a batch effect.",
                format_count(count, "broad module"));
        }
        if (!view.model.scoring.empty()) return paragraph.append_sentence("{}", view.model.scoring);
        paragraph.append_sentence(
            "Each module was summarised by its eigengene, the first principal component of its standardised genes "
            "({}), and a gene's membership is its correlation with that eigengene.",
            paragraph.cite_paper(eigengene_paper));
    }

    void describe_sets(const MatchedSets& sets) {
        const auto [smallest, largest] = std::ranges::minmax_element(sets.sets, {}, &MatchedSets::Set::size);
        paragraph.append_sentence(
            "Modules were tested for enrichment in {}{} of {} to {} genes by the one-sided hypergeometric test, "
            "against a background of {}, with the false discovery rate controlled at {} over all modules and sets "
            "({}).",
            format_count(sets.sets.size(), "gene set"),
            contents.sets_name.empty() ? "" : " (" + contents.sets_name + ")", smallest->size, largest->size,
            format_count(sets.background_size, "gene"), significant_q, paragraph.cite_paper(fdr_paper));
    }

    void describe_traits(const SampleSheet& sheet, const TraitTests& tests) {
        const auto list_traits = std::bind_front(list_tested_traits, std::cref(sheet), std::cref(tests));
        const auto list_by_method = [&](TestMethod method) {
            return list_traits([&](const TraitTest& test) { return test.association.method == method; });
        };
        const std::string adjusted =
            sheet.covariates.empty() ? "" : ", adjusted for " + join_names(get_names(sheet.covariates));
        paragraph.append_sentence("The {}s were related to the {}s' traits{}.", view.model.score_noun,
                                  view.model.observation_noun, adjusted);
        if (list_traits([](const TraitTest&) { return true; }).empty()) {
            return paragraph.append_sentence(
                "{}", view.model.has_replicates || sheet.unit
                          ? "No trait could be tested."
                          : "Since cells are not independent replicates, no p-values were calculated.");
        }
        if (sheet.unit) {
            paragraph.append_sentence(
                "The independent units were the {} levels of {}: a trait was tested on their means or, if it varied "
                "within "
                "them, on each one's own differences or slope.",
                sheet.unit->levels.size(), sheet.unit->name);
        }
        if (!list_by_method(TestMethod::f_test).empty())
            paragraph.append_sentence(
                "Effects were tested in linear models, by F tests (t tests for a single coefficient).");
        if (const std::string names = list_by_method(TestMethod::simes); !names.empty())
            paragraph.append_sentence("The overall p-value for {} combined those of the levels by Simes' test ({}).",
                                      names, paragraph.cite_paper(simes_paper));
        const auto is_grouped = [&](const TraitTest& test) {
            return sheet.traits[test.trait].kind == TraitKind::groups;
        };
        if (const std::string names = list_traits(is_grouped); !names.empty())
            paragraph.append_sentence("The values of {} were tested both as a linear trend and as groups.", names);
        const auto is_interaction = [&](const TraitTest& test) {
            return sheet.traits[test.trait].kind == TraitKind::interaction;
        };
        if (const std::string names = list_traits(is_interaction); !names.empty())
            paragraph.append_sentence("Interactions ({}) were tested after both of their main effects.", names);
        const auto is_contrast = [&](const TraitTest& test) {
            return test.level && sheet.traits[test.trait].reference;
        };
        if (const std::string names = list_traits(is_contrast); !names.empty())
            paragraph.append_sentence("Each level of {} was contrasted with the reference level.", names);
        if (const std::string names = list_by_method(TestMethod::cox_wald); !names.empty())
            paragraph.append_sentence(
                "Survival ({}) was tested by Cox regression ({}), with Efron's correction for ties and Wald's test.",
                names, paragraph.cite_paper(cox_paper));
        paragraph.append_sentence(
            "The false discovery rate was controlled at {} over all modules and traits, and separately over the levels "
            "of categorical traits ({}).",
            significant_q, paragraph.cite_paper(fdr_paper));
    }

    void describe_preservation(const PreservationTable& table) {
        paragraph.append_sentence(
            "Preservation in {} was judged by each module's mean correlation there, with its genes' signs taken from "
            "{}, against random sets of as many genes. A module was called preserved at q ≤ {} if it kept at least "
            "half of its coherence beyond those sets. The agreement of hubs and of correlations follows {}.",
            join_names(get_names(table.cohorts)), table.reference, significant_q,
            paragraph.cite_paper(preservation_paper));
        if (table.permutations == 0) return;
        paragraph.append_sentence(
            "Whether a module's correlations differ between cohorts was tested by permuting the {} between them up to "
            "{} times (seed {}), "
            "with the mean squared difference between the cohorts' Spearman correlations, over a sample of its gene "
            "pairs, as the statistic. "
            "Each cohort's q-values are over its modules ({}).",
            table.has_units ? "subjects' mean profiles" : "samples", table.permutations, table.seed,
            paragraph.cite_paper(fdr_paper));
    }
};

}  // namespace

void describe_tests(Paragraph& paragraph, const ModuleView& view, const ReportContents& contents,
                    const TraitTests& tests) {
    TestWriter writer{paragraph, view, contents};
    if (view.expression != nullptr) writer.describe_significance();
    if (contents.sets != nullptr && !contents.sets->sets.empty()) writer.describe_sets(*contents.sets);
    if (!tests.rows.empty()) writer.describe_traits(*contents.sheet, tests);
    if (contents.preservation != nullptr) writer.describe_preservation(*contents.preservation);
}

}  // namespace gclust::methods
