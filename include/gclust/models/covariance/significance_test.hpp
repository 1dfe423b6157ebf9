#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "gclust/core/module_kind.hpp"
#include "gclust/core/partition.hpp"
#include "gclust/correlation/profiles.hpp"

namespace gclust {

/// Evidence is the log10 of a Bayes factor that includes the penalty for selecting the genes from the whole table, so
/// it is valid for any search. For independent genes, P(some set has a Bayes factor >= 20) < 1/20.
inline constexpr double min_evidence = 1.30103;
inline bool is_significant(double evidence) { return evidence >= min_evidence; }

/// Why a significantly correlated gene set is rejected as a module.
enum class RejectionReason : std::uint8_t { none, few_samples, few_cells, like_random_sets };

/// The text of a module table's `note` column; empty for `none`.
std::string_view describe_rejection_reason(RejectionReason rejection_reason);

/// Whether the module is driven by a few samples or cells, which the module table notes for its genes.
inline bool is_outlier_rejection(RejectionReason rejection_reason) {
    return rejection_reason == RejectionReason::few_samples || rejection_reason == RejectionReason::few_cells;
}

struct SignificanceResult {
    double evidence = missing;  // NaN for fewer than three distinct genes; at most 0 if rejected
    RejectionReason rejection_reason = RejectionReason::none;
    /// Whether the evidence is against independent samples, and not against the covariance of the samples.
    bool is_broad = false;

    /// `none` unless the evidence is significant.
    ModuleKind get_kind() const {
        if (!is_significant(evidence)) return ModuleKind::none;
        return is_broad ? ModuleKind::broad : ModuleKind::specific;
    }
};

/// Sample statistics estimated from the table.
struct SampleSummary {
    /// The number of independent samples that gives the observed null correlation between genes.
    double effective = missing;
    /// The same after whitening by the sample covariance; the significance test uses this count.
    double independent = missing;
    /// The samples that have a near-identical partner.
    std::size_t replicated = 0;
    /// The minimum within-module r at which a module of `typical_size` genes is significant.
    double min_correlation = missing;

    static constexpr std::size_t typical_size = 10;
};

class BroadTest;
struct Hyperparameters;

/// Tests gene sets for significant correlation under a sample model fitted to the table alone, so a set's evidence
/// depends only on the table. docs/methods.md derives the test.
class SignificanceTest {
public:
    /// The profiles must outlive the test, and have two usable genes.
    explicit SignificanceTest(const Profiles& profiles);
    SignificanceTest(const Profiles& profiles, const Hyperparameters& hyperparameters);

    /// The genes must be usable.
    SignificanceResult test_gene_set(std::span<const Index> genes) const;
    /// For genes selected from a set of `candidates` genes that was defined independently of this table.
    SignificanceResult test_gene_set(std::span<const Index> genes, std::size_t candidates) const;
    /// The `genes` (three or more) that rank in the table's top `count` by |r| with the leave-one-out factor.
    std::vector<Index> select_top_correlated(std::span<const Index> genes, std::size_t count) const;
    /// By module number; entry 0 is unused. After `enable_broad_sets`, a module that is not specific is tested as a
    /// broad one, and so first is each module that `kinds` calls broad.
    std::vector<SignificanceResult> test_gene_set(const Partition& partition,
                                                  std::span<const ModuleKind> kinds = {}) const;
    /// For profiles whose columns are samples.
    void enable_broad_sets() { accepts_broad_sets_ = true; }

    /// The test for sets that follow a dominant factor of the covariance, which `test_gene_set` whitens away.
    const BroadTest& get_broad_test() const;

    const SampleSummary& get_sample_summary() const;
    /// The dominant gene groups that load on one factor and have uncorrelated residuals.
    Partition find_one_factor_groups() const;

private:
    class Fitted;
    std::shared_ptr<const Fitted> fitted_;
    bool accepts_broad_sets_ = false;
};

}  // namespace gclust
