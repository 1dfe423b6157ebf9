// `constants` lists the tuned constants. `constants TABLE [NAME VALUE]...` finds modules with other values of them.
#include <fmt/format.h>

#include <map>
#include <ranges>
#include <string>

#include "clustering/mixture/search.hpp"
#include "gclust/io/read_table.hpp"

int main(int count, char** words) {
    using gclust::Hyperparameters;
#define ENTRY(name)                   \
    {                                 \
        #name, &Hyperparameters::name \
    }
    const std::map<std::string, double Hyperparameters::*> constants{ENTRY(scale_tolerance),
                                                                     ENTRY(prior_gene_count),
                                                                     ENTRY(min_whitened_variance),
                                                                     ENTRY(min_bimodality),
                                                                     ENTRY(max_bimodality),
                                                                     ENTRY(min_cut_gain),
                                                                     ENTRY(min_dominant_fraction),
                                                                     ENTRY(max_dominant_member_z),
                                                                     ENTRY(duplicate_measure_correlation),
                                                                     ENTRY(duplicate_direction_correlation),
                                                                     ENTRY(min_confirming_correlation),
                                                                     ENTRY(min_level_fraction),
                                                                     ENTRY(min_level_modules),
                                                                     ENTRY(level_link_z),
                                                                     ENTRY(near_duplicate_margin),
                                                                     ENTRY(near_duplicate_ratio),
                                                                     ENTRY(min_z_over_random_sets),
                                                                     ENTRY(significant_pair_z),
                                                                     ENTRY(min_retained_fraction),
                                                                     ENTRY(min_trimmed_norm),
                                                                     ENTRY(min_sharpness),
                                                                     ENTRY(min_samples_per_level),
                                                                     ENTRY(max_variance_inflation),
                                                                     ENTRY(max_one_factor_kurtosis),
                                                                     ENTRY(candidates_per_member),
                                                                     ENTRY(initial_whitening),
                                                                     ENTRY(neighbours),
                                                                     ENTRY(max_attempts),
                                                                     ENTRY(max_proposal_correlation),
                                                                     ENTRY(min_correlation),
                                                                     ENTRY(sufficient_z),
                                                                     ENTRY(min_noise_fraction),
                                                                     ENTRY(loading_spread),
                                                                     ENTRY(prior_sample_size),
                                                                     ENTRY(half_weight_at),
                                                                     ENTRY(module_penalty),
                                                                     ENTRY(member_penalty),
                                                                     ENTRY(overlap_penalty),
                                                                     ENTRY(max_overlap_penalty),
                                                                     ENTRY(min_overlap_penalty),
                                                                     ENTRY(convergence_fraction),
                                                                     ENTRY(proposal_iterations),
                                                                     ENTRY(max_iterations),
                                                                     ENTRY(min_core_log_likelihood_ratio),
                                                                     ENTRY(genes_per_evidence),
                                                                     ENTRY(min_membership_z),
                                                                     ENTRY(close_correlation),
                                                                     ENTRY(close_min_z),
                                                                     ENTRY(decisive_fit),
                                                                     ENTRY(min_piece_fraction),
                                                                     ENTRY(min_dominating_fraction),
                                                                     ENTRY(extra_scale_tolerance),
                                                                     ENTRY(broad_min_correlation),
                                                                     ENTRY(broad_member_correlation),
                                                                     ENTRY(broad_min_z),
                                                                     ENTRY(broad_residual_ratio),
                                                                     ENTRY(broad_annealing),
                                                                     ENTRY(broad_smoothing),
                                                                     ENTRY(broad_seed_count),
                                                                     ENTRY(broad_seed_correlation),
                                                                     ENTRY(max_seed_gain),
                                                                     ENTRY(min_broad_fraction),
                                                                     ENTRY(min_broad_size),
                                                                     ENTRY(max_broad_failures),
                                                                     ENTRY(max_broad_modules),
                                                                     ENTRY(null_subject_count),
                                                                     ENTRY(max_null_follower_fraction),
                                                                     ENTRY(min_follower_ratio),
                                                                     ENTRY(min_null_follower_fraction),
                                                                     ENTRY(max_follower_p),
                                                                     ENTRY(min_following_members),
                                                                     ENTRY(min_loading_agreement_z)};
#undef ENTRY
    if (constants.size() * sizeof(double) != sizeof(Hyperparameters)) {
        std::fputs("this program does not list every hyperparameter\n", stderr);
        return 1;
    }
    Hyperparameters hyperparameters;
    if (count < 2) {
        for (const auto& [name, member] : constants) fmt::print("{}\t{}\n", name, hyperparameters.*member);
        return 0;
    }
    try {
        for (int i = 2; i + 1 < count; i += 2) hyperparameters.*constants.at(words[i]) = std::stod(words[i + 1]);
        const gclust::Table table = gclust::read_table(words[1]).table;
        const gclust::Modules found = gclust::find_modules(*gclust::correlation_source(table), {}, hyperparameters);
        fmt::print("gene\tmodule\tkind\n");
        for (const auto& [gene, module] : std::views::zip(table.genes, found.partition.module))
            fmt::print("{}\t{}\t{}\n", gene, module, gclust::get_kind_name(found.modules[module].kind));
    } catch (const std::exception& error) {
        std::fputs(error.what(), stderr);
        return 1;
    }
}
