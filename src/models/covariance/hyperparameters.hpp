#pragma once

namespace gclust {

/// Every statistical threshold of `modules` and of the test against chance. Limits of cost and of rounding stay beside
/// their code. `bench/judge-modules --only constants` shows what each is worth; all are doubles so that it can vary
/// them.
struct Hyperparameters {
    // The model of the samples.

    /// A sample whose spread is within this ratio of the usual one is left to the covariance, since modules alone make
    /// spreads differ that much.
    double scale_tolerance = 1.3;
    /// The weight, in genes, of the prior that a sample has the usual spread. It steadies a sample that few genes have.
    double prior_gene_count = 50;
    /// Whitening stops at this share of the upper quartile of the variances. Directions under it hold rounding or
    /// technical noise, and no signal to repay their amplification.
    double min_whitened_variance = 0.2;
    /// The log likelihood ratio by which a factor's loadings must differ from one normal group, to be kept out of the
    /// first covariance: per gene and degree of freedom, since more samples set a true module further apart. Broad
    /// structure shades off gradually, and stays under it.
    double min_bimodality = 0.0007;
    /// This much per gene suffices with any number of samples.
    double max_bimodality = 0.1;
    /// Added once, since the split of the loadings is the best of many.
    double min_cut_gain = 5;
    /// A smaller module survives being whitened by all genes, and need not be kept out.
    double min_dominant_fraction = 0.04;
    /// A gene follows such a factor from this z at the latest. Weak members put the best split too far in the tail.
    double max_dominant_member_z = 2.5;
    /// Two such factors are one if they correlate above the first after whitening, or above the second before it.
    double duplicate_measure_correlation = 0.8;
    double duplicate_direction_correlation = 0.85;
    /// Such a factor of the ranks must have this r with one of the values.
    double min_confirming_correlation = 0.7;
    /// A factor is the samples' level if this fraction of the genes follows it, and their residuals form this many
    /// groups through links of this z.
    double min_level_fraction = 0.8;
    double min_level_modules = 4;
    double level_link_z = 5;
    /// Two genes are near-duplicates if their correlation exceeds that of either with any other gene by this many
    /// standard errors.
    double near_duplicate_margin = 3;
    /// And by this ratio, since with many samples even the two closest members of a module exceed that margin.
    double near_duplicate_ratio = 1.75;

    // The test of a specific module.

    /// A module is more coherent than random sets by this z. A mean over pairs is skewed, so it exceeds the normal
    /// quantile.
    double min_z_over_random_sets = 3.5;
    /// One measure of that coherence caps each pair at this z, so that tight modules do not hide a loose one.
    double significant_pair_z = 3;
    /// The share of its mean r that a module keeps without its two most extreme samples.
    double min_retained_fraction = 0.25;
    /// The length that a unit gene keeps without its two: 2% of the variance.
    double min_trimmed_norm = 0.15;
    /// An on/off gene's two levels explain this share of its variance, against 64% for a normal one, and each has
    /// this many samples.
    double min_sharpness = 0.8;
    double min_samples_per_level = 3;
    /// If the other genes vary this much more along those levels than usual, the levels are a batch.
    double max_variance_inflation = 3;
    /// The kurtosis of r between the residuals of genes that share only one factor; 3 for noise.
    double max_one_factor_kurtosis = 3.3;
    /// One cohort names this many candidates per member for the others, as noise mixes members with close non-members.
    double candidates_per_member = 2;

    // The search.

    /// The share of the whitening under which it starts. The first covariance still holds the modules themselves.
    double initial_whitening = 0.6;
    /// A gene and this many neighbours propose a module.
    double neighbours = 10;
    /// A gene starts no proposal after it has been in this many. One that failed may hold once its neighbours changed.
    double max_attempts = 2;
    /// Of two proposals that correlate above this, the weaker is deferred to a later iteration: most are the same
    /// module.
    double max_proposal_correlation = 0.7;
    /// A member has at least this r with its factor. Weaker genes fit many modules, and would move with any change.
    double min_correlation = 0.36;
    /// With many samples this z suffices, however small the r.
    double sufficient_z = 8;
    /// At least this share of the genes outside a module is taken for noise, however many other modules there are.
    double min_noise_fraction = 0.5;
    /// The prior standard deviation of the members' z, as a fraction of its mean.
    double loading_spread = 0.35;
    /// The weight of that prior, in members. A small sample estimates the deviation poorly, and selection biases it
    /// downwards.
    double prior_sample_size = 6;
    /// A gene has half its weight in its factor once it prefers its module by this log ratio.
    double half_weight_at = 2;
    /// Log likelihood penalties in addition to that of the factor: per module and per gene.
    double module_penalty = 21;
    double member_penalty = 0.95;
    /// Real modules never follow one factor exactly, so likelihood alone would split them up to the rank of the data. A
    /// module is therefore penalised for the fit of its genes to other modules: by this coefficient times the
    /// overdispersion of the table's modules, up to `max_overlap_penalty`.
    double overlap_penalty = 5;
    double max_overlap_penalty = 1.3;
    /// It is positive even for exact modules, since selecting the better of two equal factors always raises the fit.
    double min_overlap_penalty = 0.1;
    /// Genes are reassigned simultaneously, so borderline ones can oscillate. The search has converged when at most
    /// this fraction moves and no module is added or removed.
    double convergence_fraction = 0.002;
    /// In real data some marginal module is always added or removed. The others converge within these iterations.
    double proposal_iterations = 7;
    double max_iterations = 10;
    /// A core gene is 20 times likelier a member than noise.
    double min_core_log_likelihood_ratio = 3;
    /// The maximum number of genes per unit of evidence. It keeps a marginally significant module from adding or
    /// removing hundreds of genes.
    double genes_per_evidence = 6;

    // Membership in the table itself.

    /// A member's r with its eigengene reaches `min_correlation`, or lies this many standard errors from 0.
    double min_membership_z = 2;
    /// A gene follows an eigengene closely from this r, at which the eigengene explains half of its variance.
    double close_correlation = 0.7;
    /// In few samples that r must also reach this z, so that few genes join any of many modules by chance.
    double close_min_z = 3.5;
    /// A member that does not follow its specific module closely moves to one that it does, unless its log likelihood
    /// ratio among the whitened genes reaches this.
    double decisive_fit = 6;
    /// So may any member of a specific module that has this fraction of the genes, if this fraction of the genes lies
    /// outside it and follows it closely.
    double min_piece_fraction = 0.01;
    double min_dominating_fraction = 0.2;
    /// For these rules samples may differ in spread by this ratio beyond `scale_tolerance`: only an outlier is
    /// rescaled.
    double extra_scale_tolerance = 1.2;

    // Broad modules.

    /// The r with a broad factor from which a gene is one of its first members, and takes part in its fit.
    double broad_min_correlation = 0.75;
    /// Once all factors are fitted, an unassigned gene joins the closest from this r.
    double broad_member_correlation = 0.65;
    /// In few samples both must also reach this z, which 1% of unrelated genes do.
    double broad_min_z = 2.576;
    /// A gene moves from one broad module to a later one only if this share of its unexplained variance is left.
    double broad_residual_ratio = 0.15;
    /// The ascent to a factor starts with thresholds that are this much lower, so that it does not stop at the first
    /// few genes.
    double broad_annealing = 0.1;
    /// Added to each gene's unexplained variance in the fit of a broad factor, so that no few genes capture it.
    double broad_smoothing = 0.3;
    /// The number of genes from which broad factors are sought, and the r from which another gene adds to such a seed.
    double broad_seed_count = 512;
    double broad_seed_correlation = 0.65;
    /// The most that one gene adds to a seed's gain, so that seeds are ranked mainly by their number of followers.
    double max_seed_gain = 0.1;
    /// The smallest broad module, as a fraction of the genes, and as a count unless the table is very small.
    double min_broad_fraction = 0.002;
    double min_broad_size = 12;
    /// The search ends after this many rejected factors, or at this many modules: later ones only fill the gaps between
    /// the earlier ones.
    double max_broad_failures = 32;
    double max_broad_modules = 25;

    // The test of a broad factor.

    /// Replicates of this many independent subjects are noise. Replicates of fewer are the groups of an experiment.
    double null_subject_count = 12;
    /// A gene follows a factor from the |r| that this fraction of unrelated genes reaches in that many subjects: 0.65.
    double max_null_follower_fraction = 0.022;
    /// A broad factor has more followers than that, or than this multiple of a typical gene's and this fraction of the
    /// genes. The binomial p-value is small because the search chooses the factor.
    double min_follower_ratio = 2;
    double min_null_follower_fraction = 0.01;
    double max_follower_p = 0.0001;
    /// The fraction of a broad module's members that follow its factor. A random set can reach a half.
    double min_following_members = 0.75;
    /// The z of the correlation between all genes' loadings in two cohorts, from which they share the factor.
    double min_loading_agreement_z = 8;
};

}  // namespace gclust
