// Prints one rate, on all cores and the best of five runs: `micro peak` and `micro kernel SAMPLES` in GFLOP/s,
// `micro read FILE` in MB/s, and `micro cells FILE` in millions of counts a second on one core.

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <filesystem>
#include <numeric>

#include "core/parallel.hpp"
#include "gclust/correlation/tiles.hpp"
#include "io/open_table.hpp"
#include "micro/peak_rate.hpp"
#include "models/cells/residuals.hpp"
#include "simulate/planted_modules.hpp"

namespace gclust::bench {
namespace {

/// `work` returns how much it did.
double best_rate(const std::function<double()>& work) {
    double best = 0;
    for (int run = 0; run < 5; ++run) {
        const auto start = std::chrono::steady_clock::now();
        const double amount = work();
        best = std::max(best, amount / std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
    }
    return best;
}

double peak_gigaflops() {
    return best_rate([] {
        std::vector<double> done(100 * get_thread_count());
        parallel_for(done.size(), [&](std::size_t i) { done[i] = multiply_add_in_registers(500000); });
        return std::accumulate(done.begin(), done.end(), 0.0) / 1e9;
    });
}

/// Packing is timed too, and only the products that the pairs need are counted.
double kernel_gigaflops(std::size_t samples) {
    constexpr std::size_t genes = 10000;
    const auto source = correlation_source(plant_modules({.genes = genes, .samples = samples}).table);
    return best_rate([&] {
        for_each_pair_tile(*source, source->get_usable_genes(), [](const Tile&) {});
        return static_cast<double>(genes * (genes - 1) * samples) / 1e9;
    });
}

double read_megabytes(const std::string& path) {
    return best_rate([&] {
        read_table(path);
        return static_cast<double>(std::filesystem::file_size(path)) / 1e6;
    });
}

/// One pass of the subspace iteration: the counts times 64 columns, and their transpose times the result.
double million_counts(const std::string& path) {
    const Residuals residuals(CellStore(open_table(path).table, {}), {});
    const std::vector<Index>& genes = residuals.get_usable_genes();
    PaddedFloatMatrix weights(residuals.get_store().get_gene_count(), 64);
    double counts = 0;
    for (Index gene : genes) {
        std::ranges::fill(weights[gene], 1);
        counts += residuals.get_store().get_detection_counts()[gene];
    }
    double rate = 0;
    run_with_threads(1, [&] {
        rate = best_rate([&] {
            residuals.multiply_weights(weights, {"", genes, genes});
            return counts / 1e6;
        });
    });
    return rate;
}

double measure(const std::vector<std::string>& words) {
    if (words.size() == 1 && words[0] == "peak") return peak_gigaflops();
    if (words.size() == 2 && words[0] == "kernel") return kernel_gigaflops(std::stoul(words[1]));
    if (words.size() == 2 && words[0] == "read") return read_megabytes(words[1]);
    if (words.size() == 2 && words[0] == "cells") return million_counts(words[1]);
    throw std::invalid_argument("usage: micro peak | kernel SAMPLES | read FILE | cells FILE");
}

}  // namespace
}  // namespace gclust::bench

int main(int count, char** arguments) {
    try {
        fmt::print("{:.1f}\n", gclust::bench::measure({arguments + 1, arguments + count}));
    } catch (const std::exception& error) {
        std::fprintf(stderr, "micro: %s\n", error.what());
        return 1;
    }
}
