#include "gclust/models/covariance/significance_test.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <numbers>

#include "core/parallel.hpp"
#include "gclust/correlation/coherence.hpp"
#include "models/covariance/broad_test.hpp"
#include "models/covariance/core_evidence.hpp"
#include "models/covariance/describe_samples.hpp"
#include "models/covariance/dominant.hpp"
#include "models/covariance/fit_to_table.hpp"
#include "models/covariance/likelihood.hpp"
#include "models/covariance/loadings.hpp"
#include "models/covariance/near_duplicates.hpp"
#include "models/covariance/outlier_samples.hpp"
#include "models/covariance/random_sets.hpp"
#include "models/covariance/two_levels.hpp"

namespace gclust {
namespace {

/// Whether the members' residuals correlate as noise does. Any further module among them gives their r a heavy tail.
bool has_one_factor(const SampleModel& model, std::span<const Index> members) {
    const PaddedFloatMatrix& rows = model.get_rows().values;
    members = members.first(std::min(members.size(), max_tested_genes));
    const PaddedFloatMatrix factor = compute_first_component(rows, members).factor;
    PaddedFloatMatrix rest = rows.gather_rows(members);
    for (std::size_t i = 0; i < rest.size(); ++i) project_out_factor(factor[0], rest[i]);
    const PaddedFloatMatrix r = multiply_matrices(rest, rest.make_transpose());
    double fourth_powers = 0;
    for (std::size_t i = 0; i < r.size(); ++i) {
        for (float value : r[i].first(i)) fourth_powers += 2 * std::pow(value, 4);
    }
    return fourth_powers / static_cast<double>(r.size() * (r.size() - 1)) <
           model.get_hyperparameters().max_one_factor_kurtosis * std::pow(compute_mean_squared_r(rest), 2);
}

struct ScoreModel {
    SampleModel model;
    std::vector<Index> dominant;  // by row
    SampleSummary samples;
    std::vector<float> value_scales;  // of each sample, in the untransformed values
};

ScoreModel fit_score_model(const Profiles& profiles, const Hyperparameters& hyperparameters) {
    GeneRows rows = make_gene_rows(profiles);
    // Ranks turn a strong batch effect into bimodal loadings, so a factor must also be dominant in the untransformed
    // values.
    SampleModel values(copy_first_rows(rows, dominant_search_row_count), hyperparameters);
    const TableFit of_values = fit_to_table(values);
    convert_to_normal_scores(rows);
    SampleModel scores(std::move(rows), hyperparameters, values.count_dimensions());
    TableFit of_scores = fit_to_table(scores, &of_values);
    const SampleSummary samples = describe_samples(values, of_values.dominant, scores);
    return {std::move(scores), std::move(of_scores.dominant.module), samples, values.get_sample_scales()};
}

}  // namespace

std::string_view describe_rejection_reason(RejectionReason rejection_reason) {
    if (rejection_reason == RejectionReason::none) return "";
    if (rejection_reason == RejectionReason::few_cells) return "rests on a few cells";
    return rejection_reason == RejectionReason::few_samples ? "rests on one or two samples"
                                                            : "no closer than random sets of genes";
}

class SignificanceTest::Fitted : public ScoreModel {
public:
    Fitted(const Profiles& profiles, const Hyperparameters& hyperparameters)
        : ScoreModel(fit_score_model(profiles, hyperparameters)),
          profiles_(profiles),
          hyperparameters_(hyperparameters),
          broad_test_(profiles, model, value_scales, hyperparameters),
          random_sets_(model),
          two_levels_(profiles, std::span(get_genes()).first(std::min(get_genes().size(), dominant_search_row_count)),
                      hyperparameters),
          row_of_(scatter_elements<Index>(make_index_range(get_genes().size()), get_genes(), profiles.get_gene_count(),
                                          0)) {}

    const Profiles& get_profiles() const { return profiles_; }
    const BroadTest& get_broad_test() const { return broad_test_; }
    const std::vector<Index>& get_genes() const { return model.get_rows().genes; }

    SignificanceResult test_gene_set(std::span<const Index> members, std::size_t candidates) const {
        std::vector<Index> rows = gather_elements(row_of_, members);
        if (rows.size() < min_core_size) return {};
        std::ranges::sort(rows);
        const Core distinct = select_distinct_members(rows);
        const Core core = find_best_core(distinct, std::min(candidates, get_genes().size()));
        const double evidence =
            std::fmax(core.log_factor, two_levels_.test_gene_set(distinct.genes)) / std::numbers::ln10;
        if (core.genes.empty()) return {evidence};
        if (is_outlier_driven(read_gene_values(core.genes), core.signs, static_cast<double>(get_genes().size()), model))
            return {std::fmin(evidence, 0), RejectionReason::few_samples};
        if (!is_significant(evidence) || covers_population(rows)) return {evidence};
        rows.resize(std::min(rows.size(), max_tested_genes));
        if (random_sets_.compute_z_score(model.get_rows().values.gather_rows(rows)) <
            hyperparameters_.min_z_over_random_sets)
            return {0, RejectionReason::like_random_sets};
        return {evidence};
    }

    std::vector<Index> select_top_correlated(std::span<const Index> members, std::size_t count) const {
        const PaddedFloatMatrix& values = model.get_rows().values;
        std::vector<Index> rows = gather_elements(row_of_, members);
        std::ranges::sort(rows);
        const std::vector<float> loadings = compute_loadings(values, rows);
        PaddedFloatMatrix sum(1, values.get_width());
        const auto factor = sum[0];
        for (std::size_t i = 0; i < rows.size(); ++i) add_scaled(factor, loadings[i], values[rows[i]]);
        const float length = normalise(factor);
        std::vector<float> r(values.size());
        for (std::size_t row = 0; row < r.size(); ++row) r[row] = dot(values[row], factor);
        for (std::size_t i = 0; i < rows.size(); ++i)
            r[rows[i]] = compute_leave_one_out_r(r[rows[i]], loadings[i], length);
        for (float& own : r) own = std::abs(own);
        std::vector<float> highest(std::min(count, r.size()));
        std::ranges::partial_sort_copy(r, highest, std::greater());
        std::erase_if(rows, [&](Index row) { return r[row] < highest.back(); });
        return gather_elements(get_genes(), rows);
    }

private:
    PaddedFloatMatrix read_gene_values(std::span<const Index> members) const {
        return read_rows(profiles_, members, model.get_rows().columns);
    }

    /// A set that contains nearly all of the table, or of a dominant factor's members, has no background for
    /// comparison.
    bool covers_population(const std::vector<Index>& rows) const {
        const auto is_large_majority = [](std::size_t part, std::size_t whole) { return 5 * part > 4 * whole; };
        const auto by_module = Partition{gather_elements(dominant, rows)}.get_members();
        for (Index module = 1; module < by_module.size(); ++module) {
            const std::size_t shared = by_module[module].size();
            if (is_large_majority(shared, rows.size()) &&
                is_large_majority(shared, std::ranges::count(dominant, module)))
                return true;
        }
        return is_large_majority(rows.size(), dominant.size());
    }

    /// The members of highest loading on their first component, with duplicates and near-duplicates counted once.
    Core select_distinct_members(const std::vector<Index>& rows) const {
        const Core core =
            rank_by_loading(gather_elements(get_genes(), rows), compute_loadings(model.get_rows().values, rows));
        // Tie-breaking separates the ranks of duplicates, and broad structure hides near-duplicates until it is
        // whitened.
        const double degrees_of_freedom = model.get_degrees_of_freedom();
        std::vector<Index> distinct;
        std::ranges::set_intersection(
            find_distinct_rows(read_gene_values(core.genes), degrees_of_freedom, hyperparameters_),
            find_distinct_rows(gather_scores(core.genes), degrees_of_freedom, hyperparameters_),
            std::back_inserter(distinct));
        return core.select_members(distinct);
    }

    PaddedFloatMatrix gather_scores(std::span<const Index> genes) const {
        return model.get_rows().values.gather_rows(gather_elements(row_of_, genes));
    }

    Core find_best_core(const Core& members, std::size_t candidates) const {
        const double degrees_of_freedom = model.get_degrees_of_freedom();
        // Equal rankings happen once in p! by chance, so an r of 1 may count for no more than that.
        const double max_correlation =
            1 - std::exp(-2 * compute_log_gamma(degrees_of_freedom + 2) / (degrees_of_freedom - 1));
        std::vector<float> observed_fractions;
        observed_fractions.reserve(members.genes.size());
        for (Index gene : members.genes) observed_fractions.push_back(model.get_observed_fraction(row_of_[gene]));
        return find_best_prefix(members, gather_scores(members.genes), observed_fractions,
                                {degrees_of_freedom, static_cast<double>(candidates), max_correlation});
    }

    const Profiles& profiles_;
    Hyperparameters hyperparameters_;
    BroadTest broad_test_;
    RandomSets random_sets_;
    TwoLevelTest two_levels_;
    std::vector<Index> row_of_;  // by gene
};

SignificanceTest::SignificanceTest(const Profiles& profiles) : SignificanceTest(profiles, Hyperparameters()) {}

SignificanceTest::SignificanceTest(const Profiles& profiles, const Hyperparameters& hyperparameters)
    : fitted_(std::make_shared<Fitted>(profiles, hyperparameters)) {}

SignificanceResult SignificanceTest::test_gene_set(std::span<const Index> genes) const {
    return test_gene_set(genes, SIZE_MAX);
}

SignificanceResult SignificanceTest::test_gene_set(std::span<const Index> genes, std::size_t candidates) const {
    return fitted_->test_gene_set(genes, candidates);
}

std::vector<Index> SignificanceTest::select_top_correlated(std::span<const Index> genes, std::size_t count) const {
    return fitted_->select_top_correlated(genes, count);
}

std::vector<SignificanceResult> SignificanceTest::test_gene_set(const Partition& partition,
                                                                std::span<const ModuleKind> kinds) const {
    const auto members = sort_members_by_name(partition, fitted_->get_profiles().usable);
    std::vector<SignificanceResult> test_results(members.size());
    parallel_for(members.size() - 1, [&](std::size_t i) {
        const std::size_t module = i + 1;
        SignificanceResult& result = test_results[module] = test_gene_set(members[module]);
        const bool is_declared_broad = module < kinds.size() && kinds[module] == ModuleKind::broad;
        if (!accepts_broad_sets_ || (is_significant(result.evidence) && !is_declared_broad)) return;
        const SignificanceResult broad = get_broad_test().test_gene_set(members[module]);
        if (is_significant(broad.evidence)) result = broad;
    });
    return test_results;
}

const BroadTest& SignificanceTest::get_broad_test() const { return fitted_->get_broad_test(); }

const SampleSummary& SignificanceTest::get_sample_summary() const { return fitted_->samples; }

Partition SignificanceTest::find_one_factor_groups() const {
    std::vector<std::vector<Index>> groups;
    const auto members = Partition{fitted_->dominant}.get_members();
    for (const std::vector<Index>& rows : std::span(members).subspan(1)) {
        if (has_one_factor(fitted_->model, rows)) groups.push_back(gather_elements(fitted_->get_genes(), rows));
    }
    return make_partition_from_groups(groups, fitted_->get_profiles().get_gene_count());
}

}  // namespace gclust
