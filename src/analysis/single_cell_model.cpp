#include "analysis/single_cell_model.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "analysis/check_input.hpp"
#include "clustering/mixture/find_cell_modules.hpp"
#include "core/random.hpp"
#include "core/resample.hpp"
#include "gclust/cohorts/cohort.hpp"
#include "models/cells/cell_significance.hpp"
#include "models/cells/copy_by_gene.hpp"

namespace gclust::analysis {
namespace {

/// More points would only overlap in a figure.
constexpr std::size_t max_plotted_cells = 4000;

ModelDescription describe_cell_model(const CellModel& cells) {
    const CellValues kind = cells.get_value_kind();
    ModelDescription description = describe_single_cells();
    if (cells.is_panel()) description.min_module_size = 2;
    description.transformation = fmt::format(
        "{}{}Genes detected in fewer than {} cells were set aside. The others' {} were corrected for each cell's "
        "sequencing depth and scaled to equal variance.",
        is_restored(kind) ? "The counts were restored from the table's normalised values. " : "",
        cells.is_amplified() ? "Reads were converted to estimated molecules, and the number of genes detected in each "
                               "cell was regressed out. "
                             : "",
        cells.get_filters().min_gene_cells,
        kind == CellValues::logarithms && !cells.is_amplified() ? "logarithms, as given," : "log-transformed counts");
    description.similarity =
        "Genes were compared by the cosine between their coordinates on the leading principal components "
        "of these residuals.";
    description.assignment =
        "Every gene was then assigned by its correlation with each module in the cells themselves, and groups of genes "
        "that remained correlated beyond all modules seeded further ones.";
    description.scoring =
        "Each cell's score for a module is the weighted share of its counts that the module's genes hold, "
        "and a gene's membership is its correlation with the weighted sum of the module's residuals.";
    return description;
}

/// Single cells. Genes are correlated over principal components, and are scored and assigned in the cells.
class SingleCellModel final : public ExpressionModel {
public:
    SingleCellModel(TableView counts, CellModel cells, CellDesign design, GeneProfiles profiles)
        : counts_(std::move(counts)),
          cells_(std::move(cells)),
          design_(std::move(design)),
          profiles_(std::move(profiles)),
          equalized_(has_profiles() ? make_profiles(profiles_.equalized) : Profiles()),
          description_(describe_cell_model(cells_)) {}

    const ModelDescription& get_description() const override { return description_; }

    TableView get_expression(TableView /*profile_table*/) const override { return counts_; }

    const TableView& get_profile_table(const Correlations& /*correlations*/) const override { return profiles_.plain; }

    TableView extract_genes(const TableView& expression, const std::vector<Index>& genes) const override {
        TableView selected = select_genes(expression, genes);
        selected.values = copy_by_gene(selected.values);
        return selected;
    }

    Correlations resample(const Correlations& /*correlations*/, Method /*method*/, std::uint64_t seed,
                          const Progress& progress) const override {
        const std::vector<Index> drawn = draw_samples(counts_.samples, seed);
        const CellDesign design = select_cells(design_, drawn);
        const TableView counts = select_samples(counts_, drawn);
        const CellModel cells(counts, design, progress, cells_.get_filters());
        return make_correlations({counts, cells, design, cells.find_profiles()}, {}, progress);
    }

    SignificanceTest fit_significance_test(const Correlations& /*correlations*/) const override {
        return SignificanceTest(equalized_);
    }

    ModuleSignificance test_modules(const SignificanceTest& test, const Partition& partition,
                                    std::span<const ModuleKind> /*kinds*/) const override {
        // The columns of the profiles are not samples, so they have no summary.
        return {test_cell_modules(cells_, test, partition), SampleSummary()};
    }

    Modules find_modules(const Correlations& correlations, const ModuleOptions& options) const override {
        const TileSource& source = *correlations.source;
        return find_cell_modules(cells_, *source.get_profiles(), SignificanceTest(equalized_), options,
                                 source.progress);
    }

    JoinedModules join_modules(Job& job, ModuleTable modules, const ScaledTable& scaled, const std::vector<Index>& rows,
                               Method /*method*/) const override {
        const std::vector<std::string>& genes = modules.genes;
        const CellModel cells = cells_.reindex_genes(genes, rows);
        GeneProfiles profiles;
        if (has_profiles())
            profiles = {align_rows(profiles_.plain, genes, rows), align_rows(profiles_.equalized, genes, rows)};
        std::vector<std::string> absent = report_absent_genes(
            job, modules, [&](Index gene) { return !cells.is_usable(gene); },
            "the cells have too few counts, or none, for");
        Correlations correlations =
            make_correlations({align_rows(counts_, genes, rows), cells, design_, std::move(profiles)},
                              reindex_scale(scaled.scale, modules, rows), job.make_progress_callback());
        return {{std::move(correlations), std::move(modules), job.get_diagnostics()}, std::move(absent)};
    }

    ModuleScores score_modules(const ModuleData& data) const override {
        const Partition& partition = data.modules.partition;
        const std::vector<double> weights = cells_.compute_gene_weights(partition, data.modules.sign);
        const GeneFits fits = cells_.fit_genes(partition, weights);
        ModuleEigengenes scores{
            cells_.score_cells(partition, weights), {}, std::vector<double>(partition.module.size(), missing)};
        const auto members = partition.get_members();
        for (Index module = 1; module < members.size(); ++module) {
            scores.variance_explained.push_back(compute_variance_explained(fits, module, members[module]));
            for (Index gene : members[module]) scores.membership[gene] = fits.r(gene, module - 1);
        }
        return {std::move(scores), fits.r, get_technical_traits()};
    }

    ModuleScores score_found_modules(const ModuleData& data) const override {
        std::vector<double> weights = data.modules.centrality;
        std::ranges::transform(weights, data.modules.sign, weights.begin(),
                               [](double r, double sign) { return std::isnan(r * sign) ? 0 : r * sign; });
        return {.eigengenes = {cells_.score_cells(data.modules.partition, weights), {}, {}},
                .technical_traits = get_technical_traits()};
    }

    Matrix project_modules(const ModuleData& data, const ModuleData& reference) const override {
        const CellModel& reference_cells = dynamic_cast<const SingleCellModel&>(*reference.correlations.model).cells_;
        const Partition& partition = data.modules.partition;
        return cells_.score_cells(partition, reference_cells.compute_gene_weights(partition, data.modules.sign),
                                  reference_cells);
    }

    ModuleView make_view(const ModuleData& data) const override {
        if (!has_profiles()) throw UsageError("a view of single cells needs `InputRequest::needs_correlations`");
        const std::vector<Index> empty = cells_.get_empty_cells();
        std::vector<Index> shown = order_by_name(counts_.samples);
        std::erase_if(shown, [&](Index cell) { return std::ranges::binary_search(empty, cell); });
        Random(0).shuffle(shown);
        shown.resize(std::min(shown.size(), max_plotted_cells));
        std::ranges::sort(shown);
        TableView expression{data.modules.genes, gather_elements(counts_.samples, shown),
                             cells_.get_log_expression(shown)};
        return view_subsample(data.modules, *data.correlations.source, description_, score_modules(data),
                              std::move(shown), std::move(expression));
    }

private:
    std::vector<Trait> get_technical_traits() const {
        const Matrix statistics = cells_.get_cell_statistics();
        return {{"depth", {std::from_range, statistics.get_row(0)}},
                {"detected_genes", {std::from_range, statistics.get_row(1)}}};
    }

    bool has_profiles() const { return !profiles_.plain.genes.empty(); }

    static Correlations make_correlations(SingleCellModel owned, ValueScale scale, const Progress& progress) {
        const auto model = std::make_shared<const SingleCellModel>(std::move(owned));
        return {{model, &model->counts_},
                model->has_profiles() ? make_source(model->profiles_.plain, Method::pearson, progress) : nullptr,
                {std::move(scale)},
                model};
    }

    TableView counts_;
    CellModel cells_;
    CellDesign design_;
    GeneProfiles profiles_;  // empty if no correlations are needed
    Profiles equalized_;
    ModelDescription description_;
};

}  // namespace

ModelDescription describe_single_cells() {
    return {.observation_noun = "cell",
            .score_noun = "score",
            .has_replicates = false,
            .is_reduced = true,
            .is_signed_by_default = true};
}

ScaledTable make_single_cell_table(TableView counts, CellModel cells, CellDesign design, bool needs_correlations) {
    ValueScale scale{Values::cells};
    for (Index gene = 0; gene < counts.genes.size(); ++gene) {
        if (!cells.is_usable(gene)) scale.hardly_expressed.push_back(gene);
    }
    scale.excluded_on_request = cells.get_filters().excluded_genes;
    const GeneProfiles profiles = needs_correlations ? cells.find_profiles() : GeneProfiles();
    return {profiles.plain, std::move(scale),
            std::make_shared<SingleCellModel>(std::move(counts), std::move(cells), std::move(design), profiles)};
}

}  // namespace gclust::analysis
