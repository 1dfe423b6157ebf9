#include "analysis/scale_values.hpp"

#include <algorithm>
#include <cmath>

#include "core/derived_views.hpp"
#include "prepare/log_scale.hpp"
#include "prepare/sample_levels.hpp"

namespace gclust::analysis {
namespace {

std::string describe_levels(const LogScale& scale) {
    const char* const noun = scale.has_library_sizes ? "library sizes" : "loadings";
    if (scale.levels.empty()) {
        return scale.table.genes.size() < min_genes_for_levels
                   ? fmt::format("left the samples' {}, which fewer than {} genes cannot show", noun,
                                 min_genes_for_levels)
                   : "found no difference in loading";
    }
    double lowest = 0, highest = 0;
    for (const double level : scale.levels) {
        lowest = std::fmin(lowest, level);
        highest = std::fmax(highest, level);
    }
    return fmt::format("evened out {} that differ {:.1f}-fold", noun, std::exp2(highest - lowest));
}

void report_scale(Job& job, const LogScale& scale, bool is_recognised) {
    std::string steps = scale.kind != Values::logs ? "took log2, "
                        : scale.has_library_sizes  ? "restored the counts, "
                                                   : "";
    steps += describe_levels(scale);
    if (scale.has_zeros_as_missing) steps += ", read 0 as not measured";
    if (!scale.on_off_genes.empty()) {
        steps += fmt::format(", took {} as off outside one group of samples",
                             format_count(scale.on_off_genes.size(), "gene"));
    }
    if (!scale.hardly_expressed.empty())
        steps += fmt::format(", set aside {} as hardly expressed", format_count(scale.hardly_expressed.size(), "gene"));
    job.add_note(Topic::values,
                 fmt::format("took the values as {}: {}{}", get_values_name(scale.kind), steps,
                             is_recognised ? "; ‹values› as-given leaves them as they are" : ""),
                 gather_elements(scale.table.genes, scale.hardly_expressed));
    if (scale.blank_samples.empty()) return;
    const std::vector<std::string> blanks = gather_elements(scale.table.samples, scale.blank_samples);
    job.add_warning(Topic::samples_left_out,
                    fmt::format("left out {} with almost no signal, as blanks and failed libraries have: {}",
                                format_count(blanks.size(), "sample"), format_name_list(blanks)),
                    blanks);
}

/// Warns where `auto` may have chosen wrongly.
void report_ambiguity(Job& job, const LogScale& scale) {
    if (scale.has_ambiguous_factor) {
        job.add_note(Topic::values,
                     "nearly all genes rise and fall together, which was taken as biology; if it is the samples' "
                     "loading, give ‹values› logs");
    }
    if (scale.has_cell_like_dropout) {
        job.add_warning(Topic::values,
                        "many expressed genes are often 0, as in single cells; if the columns are cells and not "
                        "independent samples, give ‹values› cells");
    }
}

}  // namespace

ScaledTable scale_values(Job& job, TableView table, Values requested, AutoTransformPolicy policy) {
    LogScale scale = to_log_scale(table, requested);
    const bool is_recognised = requested == Values::automatic;
    if (is_recognised && policy != AutoTransformPolicy::nothing) report_ambiguity(job, scale);
    if (scale.kind == Values::as_given) return {std::move(table), {}};
    // Unequal levels make every gene correlate with every other.
    const bool has_unequal_levels = scale.has_library_sizes || !scale.levels.empty();
    if (is_recognised && policy != AutoTransformPolicy::counts_and_intensities) {
        if (!has_unequal_levels) return {std::move(table), {}};
        if (policy == AutoTransformPolicy::nothing) {
            job.add_warning(Topic::values,
                            fmt::format("the values look like {0}{1} whose samples differ in {2}, which correlations "
                                        "then follow; ‹values› {1} evens that out on a log scale",
                                        scale.kind == Values::counts ? "raw " : "", get_values_name(scale.kind),
                                        scale.has_library_sizes ? "library size" : "loading"));
            return {std::move(table), {}};
        }
    }
    report_scale(job, scale, is_recognised);
    return {std::move(scale.table), {scale.kind, std::move(scale.levels), std::move(scale.hardly_expressed)}};
}

TableView mask_genes(TableView table, std::span<const Index> genes) {
    if (genes.empty()) return table;
    const std::vector<bool> is_flat =
        scatter_elements(std::vector<bool>(genes.size(), true), genes, table.genes.size(), false);
    table.values = transform_rows(table.values, [is_flat](Index gene, std::span<double> row) {
        // Missing values are kept, so that a blank sample stays empty.
        if (is_flat[gene]) std::ranges::replace_if(row, [](double value) { return !std::isnan(value); }, 0);
    });
    return table;
}

}  // namespace gclust::analysis
