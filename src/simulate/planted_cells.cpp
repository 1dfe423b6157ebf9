#include "gclust/simulate/planted_cells.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>
#include <numeric>

#include "core/parallel.hpp"
#include "gclust/core/error.hpp"
#include "gclust/core/stored_views.hpp"
#include "simulate/draw_counts.hpp"
#include "simulate/normal_rows.hpp"

namespace gclust {
namespace {

// The spreads are standard deviations of natural logarithms, and are like those of blood cells from droplets.
constexpr double gene_spread = 1.9;
constexpr double highest_gene = 6;
constexpr double dispersion_spread = 0.6;
constexpr double cell_depth_spread = 0.45;
constexpr double group_depth_spread = 0.25;  // of a type's depth, and of a batch's
constexpr double batch_spread = 0.15;
constexpr double donor_spread = 0.4;  // of a donor's number of cells, and of its use of a program
constexpr double type_frequency_ratio = 30;

/// Bounds on a module gene's baseline mean count in a typical cell.
constexpr double min_planted_mean = 0.02, max_planted_mean = 3;
constexpr std::size_t min_module_size = 5;

struct UniformRange {
    double low;
    double high;

    double draw(Random& random) const { return low + (high - low) * random.draw_uniform(); }
};
constexpr UniformRange marker_counts{30, 120}, program_sizes{15, 80};
/// Natural-log fold change of a gene at a usage of 1.
constexpr UniformRange marker_log_fold_changes{0.7, 2.3}, program_log_fold_changes{0.7, 2.0};

struct Activity {
    double share;  // of the cells that use it
    UniformRange usage;
    bool is_of_first_type = false;
};
/// The programs take these in turn: common, less so, rare, graded in all cells, a state of one type, and very rare.
constexpr std::array<Activity, 6> activities{{{0.3, {0.4, 1.2}},
                                              {0.15, {0.4, 1.2}},
                                              {0.05, {0.4, 1.2}},
                                              {1, {-0.6, 0.6}},
                                              {0.4, {0.4, 1.2}, true},
                                              {0.02, {0.4, 1.2}}}};

std::vector<double> draw_log_normals(Random& random, std::size_t count, double spread) {
    std::vector<double> values(count);
    for (double& value : values) value = std::exp(spread * random.draw_normal());
    return values;
}

std::vector<double> normalize_to_unit_sum(std::vector<double> values) {
    const double sum = std::accumulate(values.begin(), values.end(), 0.0);
    for (double& value : values) value /= sum;
    return values;
}

struct Module {
    std::vector<Index> genes;
    std::vector<double> log_fold_changes;
};

struct Batch {
    std::vector<double> shares;  // of the genes, in a cell that uses no module
    WeightedChoice genes;
    double depth;
};

struct Cell {
    Index type = 0;
    Index donor = 0;
    Index batch = 0;
    double depth = 0;
    std::vector<double> usage = {};  // by module number
};

class Study {
public:
    explicit Study(const CellOptions& options)
        : options_(options), type_modules_(options.types > 1 ? options.types : 0) {
        Random random(options.seed);
        std::vector<double> shares = draw_log_normals(random, options.genes, gene_spread);
        for (double& share : shares) share = std::min(share, std::exp(highest_gene));
        shares = normalize_to_unit_sum(std::move(shares));
        dispersions_ = draw_log_normals(random, options.genes, dispersion_spread);
        for (double& dispersion : dispersions_) dispersion *= options.dispersion;
        assign_module_genes(shares, random);

        std::vector<double> of_types;
        of_types.reserve(options.types);
        for (std::size_t type = 0; type < options.types; ++type)
            of_types.push_back(std::pow(type_frequency_ratio, -1.0 * type / std::max(options.types - 1.0, 1.0)));
        types_.emplace(of_types);
        type_depths_ = draw_log_normals(random, options.types, options.types > 1 ? group_depth_spread : 0);
        donors_.emplace(draw_log_normals(random, options.donors, donor_spread));
        donor_use_ = draw_log_normals(random, options.donors * options.programs, donor_spread);
        for (const double depth :
             draw_log_normals(random, options.batches, options.batches > 1 ? group_depth_spread : 0)) {
            std::vector<double> own = draw_log_normals(random, options.genes, options.batches > 1 ? batch_spread : 0);
            std::ranges::transform(own, shares, own.begin(), std::multiplies());
            batches_.push_back({normalize_to_unit_sum(own), WeightedChoice(own), depth});
        }
    }

    const std::vector<Index>& get_gene_modules() const { return module_of_; }
    Index get_type_module_count() const { return type_modules_; }

    /// Returns the cell's random numbers, from which its counts come next.
    Random draw_cell_metadata(std::size_t number, Cell& cell) const {
        Random random(options_.seed, number + 1);
        cell.type = types_->draw_index(random);
        cell.donor = donors_->draw_index(random);
        cell.batch = cell.donor % options_.batches;
        cell.depth = options_.depth * type_depths_[cell.type] * batches_[cell.batch].depth *
                     std::exp(cell_depth_spread * random.draw_normal());
        cell.usage.assign(modules_.size(), 0);
        if (type_modules_ > 0) cell.usage[1 + cell.type] = 1;
        for (std::size_t program = 0; program < options_.programs; ++program) {
            const Activity& activity = activities[program % activities.size()];
            const double odds = activity.share * donor_use_[cell.donor * options_.programs + program];
            const bool is_on = random.draw_uniform() < odds / (odds + 1 - activity.share);
            if (is_on && (cell.type == 0 || !activity.is_of_first_type))
                cell.usage[1 + type_modules_ + program] = activity.usage.draw(random);
        }
        return random;
    }

    void draw(std::size_t first, std::size_t count, SparseBlock& block) const {
        block.starts.assign(1, 0);
        block.rows.clear();
        block.values.clear();
        CellCounts counts(options_.genes);
        Cell cell;
        std::vector<std::pair<Index, double>> changed;
        for (std::size_t number = first; number < first + count; ++number) {
            Random random = draw_cell_metadata(number, cell);
            const Batch& batch = batches_[cell.batch];
            // Renormalise the gene proportions to sum to 1 after upregulation.
            const double scale = cell.depth / change_shares(cell, changed);
            for (std::size_t left = draw_poisson(random, scale); left > 0; --left) {
                const Index gene = batch.genes.draw_index(random);
                if (cell.usage[module_of_[gene]] == 0)
                    counts.add_candidate(gene, scale * batch.shares[gene] * dispersions_[gene], random);
            }
            // Sample one Poisson process over the concatenated rates of the upregulated genes, by exponential waiting
            // times.
            double wait = -std::log1p(-random.draw_uniform());
            for (const auto& [gene, share] : changed) {
                for (wait -= scale * share; wait < 0; wait -= std::log1p(-random.draw_uniform()))
                    counts.add_candidate(gene, scale * share * dispersions_[gene], random);
            }
            counts.flush_to_block(block);
        }
    }

private:
    void assign_module_genes(const std::vector<double>& shares, Random& random) {
        std::vector<Index> pool = make_index_range(shares.size());
        std::erase_if(pool, [&](Index gene) {
            return shares[gene] * options_.depth < min_planted_mean || shares[gene] * options_.depth > max_planted_mean;
        });
        random.shuffle(pool);
        std::vector<double> sizes;
        sizes.reserve(type_modules_ + options_.programs);
        for (std::size_t module = 0; module < type_modules_ + options_.programs; ++module)
            sizes.push_back((module < type_modules_ ? marker_counts : program_sizes).draw(random));
        // Among few genes the modules are smaller, so that they take half of the pool at most.
        const double shrunk = std::min(1.0, 0.5 * pool.size() / std::accumulate(sizes.begin(), sizes.end(), 1.0));
        module_of_.resize(shares.size());
        modules_.emplace_back();
        for (const double size : sizes) {
            const UniformRange log_fold_changes =
                modules_.size() <= type_modules_ ? marker_log_fold_changes : program_log_fold_changes;
            Module& module = modules_.emplace_back();
            while (module.genes.size() < std::max(static_cast<std::size_t>(size * shrunk), min_module_size)) {
                if (pool.empty())
                    throw UsageError(
                        "too few genes have a middling count; ask for more ‹genes›, or fewer ‹types› and ‹programs›");
                module_of_[module.genes.emplace_back(pool.back())] = modules_.size() - 1;
                module.log_fold_changes.push_back(log_fold_changes.draw(random));
                pool.pop_back();
            }
        }
    }

    /// Lists the genes of the modules in use with their new shares, and returns the sum of all shares.
    double change_shares(const Cell& cell, std::vector<std::pair<Index, double>>& changed) const {
        changed.clear();
        double sum = 1;
        for (std::size_t number = 1; number < modules_.size(); ++number) {
            const Module& module = modules_[number];
            for (std::size_t i = 0; i < module.genes.size() && cell.usage[number] != 0; ++i) {
                const double before = batches_[cell.batch].shares[module.genes[i]];
                changed.emplace_back(module.genes[i],
                                     before * std::exp(cell.usage[number] * module.log_fold_changes[i]));
                sum += changed.back().second - before;
            }
        }
        return sum;
    }

    CellOptions options_;
    Index type_modules_;
    std::vector<double> dispersions_;
    std::vector<Module> modules_;  // from 1
    std::vector<Index> module_of_;
    std::optional<WeightedChoice> types_;
    std::vector<double> type_depths_;
    std::optional<WeightedChoice> donors_;
    std::vector<double> donor_use_;  // by donor, and then by program
    std::vector<Batch> batches_;
};

std::vector<Trait> describe_cells(const Study& study, const CellOptions& options) {
    const auto make_label_trait = [](const std::string& name, std::size_t count) {
        return Trait{name, {}, make_numbered_names(name.substr(0, 1), count, std::to_string(count).size())};
    };
    std::vector<Trait> sheet{make_label_trait("type", options.types),
                             make_label_trait("donor", options.donors),
                             make_label_trait("batch", options.batches),
                             {"depth", {}}};
    const std::size_t first_usage = sheet.size(), first_program = study.get_type_module_count() + 1;
    for (std::size_t program = 0; program < options.programs; ++program)
        sheet.push_back({fmt::format("usage_{}", first_program + program), {}});
    for (Trait& column : sheet) column.values.resize(options.cells);
    parallel_for_chunks(options.cells, 1 << 14, [&](std::size_t begin, std::size_t end) {
        Cell cell;
        for (std::size_t i = begin; i < end; ++i) {
            study.draw_cell_metadata(i, cell);
            sheet[0].values[i] = cell.type;
            sheet[1].values[i] = cell.donor;
            sheet[2].values[i] = cell.batch;
            sheet[3].values[i] = std::round(cell.depth);
            // Adding 0 turns -0 into 0.
            for (std::size_t program = 0; program < options.programs; ++program)
                sheet[first_usage + program].values[i] =
                    std::round(cell.usage[first_program + program] * 1e4) / 1e4 + 0.0;
        }
    });
    return sheet;
}

}  // namespace

SimulatedCells plant_cells(const CellOptions& options) {
    if (std::min({options.genes, options.types, options.batches}) == 0 || !(options.depth > 0) ||
        !(options.dispersion >= 0))
        throw UsageError("cells need some ‹genes›, ‹types›, ‹batches› and ‹depth›, and no negative ‹dispersion›");
    if (options.donors < options.batches)
        throw UsageError("each batch needs a donor; ask for more ‹donors› or fewer ‹batches›");
    const auto study = std::make_shared<const Study>(options);
    const MatrixView counts = view_sparse_columns(
        options.genes, options.cells,
        [study](std::size_t first, std::size_t count, SparseBlock& block) { study->draw(first, count, block); });
    return {{make_numbered_names("g", options.genes), make_numbered_names("c", options.cells), counts},
            {study->get_gene_modules()},
            study->get_type_module_count(),
            describe_cells(*study, options)};
}

}  // namespace gclust
