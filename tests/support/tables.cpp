#include "support/tables.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <cmath>

#include "core/random.hpp"
#include "gclust/io/read_table.hpp"
#include "simulate/normal_rows.hpp"
#include "support/files.hpp"

namespace gclust::test {

Table make_noise_table(std::size_t genes, std::size_t samples, std::uint64_t seed) {
    Table table{{}, {}, Matrix(genes, samples)};
    for (std::size_t gene = 0; gene < genes; ++gene) table.genes.push_back(fmt::format("g{:05}", gene));
    for (std::size_t sample = 0; sample < samples; ++sample) table.samples.push_back(fmt::format("s{:04}", sample));
    Random random(seed);
    for (double& value : table.values.values()) value = random.draw_normal();
    return table;
}

Table make_block_table(const std::vector<std::size_t>& sizes, double r, std::size_t noise_genes, std::size_t samples,
                       std::uint64_t seed) {
    std::size_t genes = noise_genes, gene = 0;
    for (std::size_t size : sizes) genes += size;
    Table table = make_noise_table(genes, samples, seed);
    const Matrix factors = make_noise_table(sizes.size(), samples, ~seed).values;
    for (std::size_t block = 0; block < sizes.size(); ++block) {
        for (const std::size_t end = gene + sizes[block]; gene < end; ++gene) {
            for (std::size_t sample = 0; sample < samples; ++sample) {
                double& value = table.values(gene, sample);
                value = std::sqrt(r) * factors(block, sample) + std::sqrt(1 - r) * value;
            }
        }
    }
    return table;
}

Table make_factor_table(const std::vector<std::size_t>& sizes, std::size_t noise_genes, std::size_t samples,
                        std::uint64_t seed) {
    Table table = make_noise_table(std::accumulate(sizes.begin(), sizes.end(), noise_genes), samples, seed);
    const Matrix factors = make_noise_table(sizes.size(), samples, seed + 1000).values;
    Random random(seed + 2000);
    for (std::size_t module = 0, gene = 0; module < sizes.size(); ++module) {
        for (std::size_t i = 0; i < sizes[module]; ++i)
            apply_loading(table.values.get_row(gene++), factors.get_row(module), 0.5 + 0.25 * random.draw_uniform());
    }
    return table;
}

Table add_missing_values(Table table, double share, std::uint64_t seed) {
    Random random(seed, 1);
    for (double& value : table.values.values()) value = random.draw_uniform() < share ? missing : value;
    return table;
}

Table shuffle_table(const Table& table, std::uint64_t seed) {
    std::vector<Index> genes = make_index_range(table.genes.size()), samples = make_index_range(table.samples.size());
    Random random(seed, 2);
    random.shuffle(genes);
    random.shuffle(samples);
    return select_samples(select_genes(table, genes), samples);
}

Table read_source_table(const std::string& name) { return read_table(get_source_path(name)).table; }

std::string to_tsv(const Table& table) {
    std::string text = fmt::format("gene\t{}\n", fmt::join(table.samples, "\t"));
    for (std::size_t gene = 0; gene < table.genes.size(); ++gene) {
        text += fmt::format("{}\t{}\n", table.genes[gene], fmt::join(table.values.get_row(gene), "\t"));
    }
    return text;
}

double compute_reference_correlation(const Table& table, std::size_t a, std::size_t b) {
    const double *x = table.values.get_row(a).data(), *y = table.values.get_row(b).data();
    const std::size_t samples = table.samples.size();
    long double count = 0, x_sum = 0, y_sum = 0, xx = 0, yy = 0, xy = 0;
    for (std::size_t i = 0; i < samples; ++i) {
        if (std::isnan(x[i] + y[i])) continue;
        ++count;
        x_sum += x[i];
        y_sum += y[i];
    }
    for (std::size_t i = 0; i < samples; ++i) {
        if (std::isnan(x[i] + y[i])) continue;
        const long double dx = x[i] - x_sum / count, dy = y[i] - y_sum / count;
        xx += dx * dx;
        yy += dy * dy;
        xy += dx * dy;
    }
    return count < 3 || 2 * count < samples || xx * yy == 0 ? missing : static_cast<double>(xy / std::sqrt(xx * yy));
}

std::vector<std::size_t> get_module_sizes(const Partition& partition) {
    std::vector<std::size_t> sizes;
    for (const auto& members : partition.get_members()) sizes.push_back(members.size());
    sizes.erase(sizes.begin());
    return sizes;
}

void for_each_simd_target(const std::function<void()>& check) {
    for (const auto target : hwy::SupportedAndGeneratedTargets()) {
        SCOPED_TRACE(hwy::TargetName(target));
        hwy::SetSupportedTargetsForTest(target);
        check();
    }
    hwy::SetSupportedTargetsForTest(0);
}

}  // namespace gclust::test
