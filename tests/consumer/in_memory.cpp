// Finds modules in numbers that were never in a file, and links only gclust::core.
// With an argument, it prints those numbers instead, for the command to read.
#include <gclust/analysis/modules.hpp>
#include <gclust/analysis/simulate.hpp>
#include <gclust/core/stored_views.hpp>
#include <iomanip>
#include <iostream>

int main(int argument_count, char** /*arguments*/) {
    const gclust::Table drawn = gclust::analysis::simulate({.genes = 300, .samples = 30, .modules = 4}).table;
    const std::size_t genes = drawn.genes.size(), samples = drawn.samples.size();
    std::vector<double> values(drawn.values.values().begin(), drawn.values.values().end());
    for (std::size_t gene = 0; gene < genes; ++gene)
        values[gene * samples] += gene % 2 == 0 ? 1.75 : -1.75;  // an outlier
    std::fill_n(values.begin(), samples, 1.5);                   // a flat gene

    std::cout << std::setprecision(17);
    if (argument_count > 1) {
        std::cout << "gene";
        for (const std::string& sample : drawn.samples) std::cout << '\t' << sample;
        for (std::size_t i = 0; i < values.size(); ++i)
            std::cout << (i % samples == 0 ? '\n' + drawn.genes[i / samples] : "") << '\t' << values[i];
        std::cout << '\n';
        return 0;
    }

    const gclust::MatrixView borrowed =
        gclust::view_dense({genes, samples, gclust::Layout::by_row}, std::span<const double>(values));
    const auto result =
        gclust::analysis::modules({drawn.genes, drawn.samples, borrowed}, {.clustering = {.resamples = 3}});
    std::cout << "gene\tmodule\tstability\n";
    for (std::size_t gene = 0; gene < genes; ++gene) {
        std::cout << result.modules.genes[gene] << '\t' << result.modules.partition.module[gene] << '\t'
                  << result.gene_stability[gene] << '\n';
    }
    for (const gclust::analysis::Diagnostic& diagnostic : result.diagnostics) {
        if (diagnostic.is_warning) std::cerr << diagnostic.message << '\n';
    }
}
