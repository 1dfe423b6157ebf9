#include <memory>
#include <utility>

#include "analysis/check_input.hpp"
#include "analysis/expression_model.hpp"
#include "annotate/project_eigengenes.hpp"
#include "core/resample.hpp"
#include "gclust/cohorts/cohort.hpp"

namespace gclust::analysis {
namespace {

/// Independent samples. The profiles are the rows of the expression table, so the model has no state.
class BulkModel final : public ExpressionModel {
public:
    explicit BulkModel(ModelDescription description) : description_(std::move(description)) {}

    const ModelDescription& get_description() const override { return description_; }

    TableView get_expression(TableView profile_table) const override { return profile_table; }

    const TableView& get_profile_table(const Correlations& correlations) const override {
        return *correlations.expression;
    }

    TableView extract_genes(const TableView& expression, const std::vector<Index>& genes) const override {
        return select_genes(expression, genes);
    }

    Correlations resample(const Correlations& correlations, Method method, std::uint64_t seed,
                          const Progress& progress) const override {
        const auto subsample = std::make_shared<TableView>(resample_table(*correlations.expression, seed));
        return {subsample, make_source(*subsample, method, progress)};
    }

    SignificanceTest fit_significance_test(const Correlations& correlations) const override {
        SignificanceTest test(*correlations.source->get_profiles());
        if (!description_.is_reduced) test.enable_broad_sets();
        return test;
    }

    ModuleSignificance test_modules(const SignificanceTest& test, const Partition& partition,
                                    std::span<const ModuleKind> kinds) const override {
        return {test.test_gene_set(partition, kinds), test.get_sample_summary()};
    }

    Modules find_modules(const Correlations& correlations, const ModuleOptions& options) const override {
        return gclust::find_modules(*correlations.source, options);
    }

    JoinedModules join_modules(Job& job, ModuleTable modules, const ScaledTable& scaled, const std::vector<Index>& rows,
                               Method method) const override {
        ValueScale scale = reindex_scale(scaled.scale, modules, rows);
        TableView table = mask_genes(align_rows(scaled.table, modules.genes, rows), scale.hardly_expressed);
        auto source = make_source(table, method, job.make_progress_callback());

        const Profiles& profiles = *source->get_profiles();
        const auto is_absent = [&](Index gene) { return profiles.gaps[gene].size() == profiles.samples.size(); };
        std::vector<std::string> absent =
            report_absent_genes(job, modules, is_absent, "the expression table has no values for");
        std::vector<Exclusion> exclusion = profiles.exclusion;
        for (Index gene = 0; gene < exclusion.size(); ++gene) {
            if (modules.partition.module[gene] == 0 || is_absent(gene)) exclusion[gene] = Exclusion::none;
        }
        InputFindings findings = find_exclusions(job, table, std::move(scale), std::move(exclusion), &profiles);
        return {{{std::make_shared<TableView>(std::move(table)), std::move(source), std::move(findings)},
                 std::move(modules),
                 job.get_diagnostics()},
                std::move(absent)};
    }

    ModuleScores score_modules(const ModuleData& data) const override { return make_view(data).scores; }
    ModuleScores score_found_modules(const ModuleData& data) const override { return score_modules(data); }

    Matrix project_modules(const ModuleData& data, const ModuleData& reference) const override {
        // Normalisation is relative to a table's own typical sample, which offsets all of its values.
        const bool is_normalised = !data.correlations.findings.scale.levels.empty();
        return project_eigengenes(*data.correlations.expression, *reference.correlations.expression,
                                  data.modules.partition, score_modules(reference).eigengenes.membership,
                                  is_normalised);
    }

    ModuleView make_view(const ModuleData& data) const override {
        ModuleView view = view_modules(data.modules, *data.correlations.source, data.correlations.expression.get());
        if (const std::vector<double>& levels = data.correlations.findings.scale.levels; !levels.empty())
            view.scores.technical_traits = {{"depth", levels}};
        return view;
    }

private:
    ModelDescription description_;
};

}  // namespace

std::shared_ptr<const ExpressionModel> make_bulk_model(ModelDescription description) {
    return std::make_shared<BulkModel>(std::move(description));
}

}  // namespace gclust::analysis
