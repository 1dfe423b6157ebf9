#include <algorithm>
#include <cmath>
#include <variant>

#include "core/message_format.hpp"
#include "report/methods/paragraph.hpp"

namespace gclust::methods {
namespace {

constexpr Paper bicor_paper{"Langfelder and Horvath 2012",
                            "Langfelder P, Horvath S (2012). Journal of Statistical Software 46(11):1-17."};
constexpr Paper curvature_paper{"Rougemont and Hingamp 2003",
                                "Rougemont J, Hingamp P (2003). BMC Bioinformatics 4:15."};
constexpr Paper mmc_paper{"Stone and Ayroles 2009", "Stone EA, Ayroles JF (2009). PLoS Genetics 5:e1000479."};
constexpr Paper overlap_paper{
    "Zhang and Horvath 2005",
    "Zhang B, Horvath S (2005). Statistical Applications in Genetics and Molecular Biology 4:17."};

struct AnalysisWriter {
    Paragraph& paragraph;
    const ModuleView& view;
    const ReportContents& contents;

    std::size_t count_assigned_genes() const { return view.modules.genes.size() - view.members[0].size(); }

    /// What pairs of genes are compared by.
    std::string_view get_strength_name(bool is_signed) const {
        if (view.expression == nullptr) return is_signed ? "similarity" : "absolute similarity";
        return is_signed ? "correlation" : "absolute correlation";
    }

    void describe_input(bool has_search) {
        const std::string program = contents.version.empty() ? "gclust" : "gclust " + contents.version;
        std::string data = "a matrix of similarities";
        if (view.expression != nullptr) {
            data = "their expression in " + format_count(view.model.is_reduced
                                                             ? view.scores.eigengenes.values.get_column_count()
                                                             : view.source.get_profiles()->samples.size(),
                                                         view.model.observation_noun);
        }
        if (has_search) {
            paragraph.append_sentence("Modules were sought among {} from {}, with {}.",
                                      format_count(view.modules.genes.size(), "gene"), data, program);
        } else {
            paragraph.append_sentence(
                "[Say here how the modules were found.] The {} of {} {} characterised from {}, with {}.",
                format_count(view.get_module_count(), "module"), format_count(count_assigned_genes(), "gene"),
                view.get_module_count() == 1 ? "was" : "were", data, program);
        }
    }

    void describe_values(const analysis::Correlations& data) {
        if (!view.model.transformation.empty()) {
            paragraph.append_sentence("{}", view.model.transformation);
            describe_regression(data);
            return paragraph.append_sentence("{}", view.model.similarity);
        }
        const analysis::ValueScale& scale = data.findings.scale;
        if (contents.search && std::holds_alternative<const analysis::ConsensusResult*>(*contents.search)) {
            paragraph.append_sentence("Each cohort was put on its own scale{}.",
                                      scale.kind == Values::as_given
                                          ? ""
                                          : ", with its values normalised and log-transformed where they needed it");
        } else if (scale.kind == Values::as_given) {
            paragraph.append_sentence("The values were analysed as given.");
        } else if (scale.kind == Values::logs) {
            paragraph.append_sentence(
                "The logarithms were put on a common scale{}.",
                scale.levels.empty() ? "" : " and normalised by the profile that most genes share");
        } else {
            const bool are_counts = scale.kind == Values::counts;
            const std::string levels =
                fmt::format(" and normalised for {}, as estimated from the profile that most genes share",
                            are_counts ? "library size" : "sample loading");
            paragraph.append_sentence("{} were log2-transformed{}.", are_counts ? "Counts" : "Intensities",
                                      scale.levels.empty() ? "" : levels);
        }
        if (const std::size_t count = scale.hardly_expressed.size(); count > 0)
            paragraph.append_sentence("We set aside {} as hardly expressed.", format_count(count, "gene"));
        describe_regression(data);
        paragraph.append_sentence("Genes were compared by {}.", format_correlation_name(data.method));
        if (data.method == Method::kendall) {
            paragraph.append_sentence(
                "The eigengenes, the memberships and the tests of modules used each gene's ranks, as Spearman's "
                "correlation does.");
        }
    }

    void describe_regression(const analysis::Correlations& data) {
        if (!data.regressed.empty())
            paragraph.append_sentence("The effects of {} were regressed out of every gene.",
                                      join_names(data.regressed));
    }

    std::string format_correlation_name(Method method) {
        switch (method) {
            case Method::pearson:
                return "Pearson's correlation";
            case Method::spearman:
                return "Spearman's rank correlation";
            case Method::kendall:
                return "Kendall's tau-b";
            case Method::bicor:
                break;
        }
        return fmt::format("the biweight midcorrelation ({})", paragraph.cite_paper(bicor_paper));
    }

    void describe_search(const analysis::ModulesResult& result) {
        paragraph.append_sentence(
            "{} genes were fitted as a mixture of noise and "
            "one-factor modules by penalised likelihood (resolution {}, at least {} genes in a module), with "
            "negatively correlated genes {}.",
            view.model.is_reduced ? "In those coordinates, the"
                                  : "After allowing for the covariance between samples, the",
            result.options.resolution, result.min_size, result.is_signed ? "kept apart" : "allowed in one module");
        if (!view.model.assignment.empty()) paragraph.append_sentence("{}", view.model.assignment);
        if (std::ranges::contains(contents.verdicts, ModuleKind::broad, &SignificanceResult::get_kind)) {
            paragraph.append_sentence(
                "The dominant factors of that covariance were then extracted one at a time, and the genes that "
                "followed each formed a broad module.");
        }
        paragraph.append_sentence("Genes that fitted no module were left unassigned.");
    }

    void describe_search(const analysis::ConsensusResult& result) {
        describe_search(static_cast<const analysis::ModulesResult&>(result));
        paragraph.append_sentence(
            "A module and each of its genes had to hold in {} of the {} cohorts ({}).",
            result.min_cohorts == result.cohort.levels.size() ? "each" : fmt::format("at least {}", result.min_cohorts),
            result.cohort.levels.size(), join_names(result.cohort.levels));
    }

    void describe_search(const analysis::MmcResult& result) {
        const analysis::MmcRequest& request = result.options;
        std::string pairs(get_strength_name(result.is_signed));
        if (request.overlap) {
            pairs = fmt::format("topological overlap ({}) of their {} to the power {}",
                                paragraph.cite_paper(overlap_paper), pairs, request.overlap_power);
        }
        const bool is_power = request.get_kernel() == Kernel::power;
        paragraph.append_sentence(
            "They were partitioned by Modulated Modularity Clustering ({}) on {} {}, with {} (seed {}).",
            paragraph.cite_paper(mmc_paper), request.overlap ? "the" : "their", pairs,
            request.search == Search::paper ? "the published spectral search" : "gclust's multilevel search",
            result.options.clustering.seed);
        paragraph.append_sentence(
            "Pairs were weighted by a {} = {:.3g}, {} a modularity Q of {:.3f}.",
            is_power ? "power function with β" : "Gaussian function with σ", request.get_parameter(result.found.sigma),
            request.sigma || request.beta ? "fixed in advance, which gave" : "chosen to maximise modularity, at",
            result.found.modularity);
    }

    void describe_search(const analysis::CurvatureResult& result) {
        if (std::isnan(result.found.tcor)) {
            paragraph.append_sentence(
                "Clusters were sought by the curvature of the correlation graph ({}), and at no threshold did one "
                "stand out from chance.",
                paragraph.cite_paper(curvature_paper));
            return;
        }
        paragraph.append_sentence(
            "Following {}, genes were linked where their {} reached Tcor = {}, genes whose curvature (clustering "
            "coefficient) was under Tcurv = {} were removed, and the connected groups that remained were taken as "
            "modules.",
            paragraph.cite_paper(curvature_paper), get_strength_name(result.is_signed), result.found.tcor,
            result.found.tcurv);
        if (!result.options.tcor) {
            paragraph.append_sentence(
                "{} chosen by gclust from a grid, against a null in which each gene's values were shuffled (seed {}).",
                result.options.tcurv ? "Tcor was" : "Both thresholds were", result.options.clustering.seed);
        } else if (!result.options.tcurv) {
            paragraph.append_sentence("Tcurv was chosen by gclust from a grid.");
        }
    }

    void describe_outcome(const analysis::ClusteringRequest& options) {
        paragraph.append_sentence("This gave {} holding {}.", format_count(view.get_module_count(), "module"),
                                  format_count(count_assigned_genes(), "gene"));
        if (options.resamples > 0 && view.get_module_count() > 0) describe_stability(options);
    }

    void describe_stability(const analysis::ClusteringRequest& options) {
        paragraph.append_sentence(
            "Stability is the mean Jaccard index between a gene's module and its module in {} on 80% of the {}, "
            "drawn without replacement (seed {}).",
            format_count(options.resamples, "rerun"), view.model.observation_noun + 's', options.seed);
    }
};

}  // namespace

void describe_analysis(Paragraph& paragraph, const ModuleView& view, const ReportContents& contents) {
    AnalysisWriter writer{paragraph, view, contents};
    writer.describe_input(contents.search.has_value());
    if (contents.correlations != nullptr && view.expression != nullptr) writer.describe_values(*contents.correlations);
    if (!contents.search) return;
    std::visit(
        [&](const auto* result) {
            writer.describe_search(*result);
            writer.describe_outcome(result->options.clustering);
        },
        *contents.search);
}

}  // namespace gclust::methods
