#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/vectors.hpp"
#include "correlation/kendall_kernel.hpp"
#include "correlation/missing_value_kernel.hpp"
#include "correlation/packing.hpp"
#include "correlation/product_kernel.hpp"
#include "correlation/rounded_kernel.hpp"
#include "gclust/core/error.hpp"
#include "gclust/correlation/tile_source.hpp"

namespace gclust {
namespace {

class ProfileSource : public TileSource {
public:
    explicit ProfileSource(Profiles profiles) : profiles_(std::move(profiles)) {}

    const std::vector<Exclusion>& get_exclusions() const override { return profiles_.exclusion; }
    const std::vector<Index>& get_usable_genes() const override { return profiles_.usable; }
    const Profiles* get_profiles() const override { return &profiles_; }

protected:
    struct SharedValues {
        std::vector<double> a, b;
    };

    /// Two genes' values on the samples that both have; null if the pair has no r for lack of them.
    SharedValues* gather_shared_values(Index a, Index b) const {
        if (get_exclusions()[a] != Exclusion::none || get_exclusions()[b] != Exclusion::none) return nullptr;
        thread_local SharedValues shared;
        for (auto [values, gene] : {std::pair{&shared.a, a}, std::pair{&shared.b, b}}) {
            values->resize(profiles_.samples.size());
            profiles_.read(gene, *values);
            if (profiles_.gaps[a].empty() && profiles_.gaps[b].empty()) continue;
            for (Index gap : profiles_.gaps[a]) (*values)[gap] = missing;
            for (Index gap : profiles_.gaps[b]) (*values)[gap] = missing;
            std::erase_if(*values, [](double value) { return std::isnan(value); });
        }
        return shared.a.size() < profiles_.get_min_shared_samples() ? nullptr : &shared;
    }

    Profiles profiles_;
};

/// The screen of a source whose usable genes have no gaps.
class RoundedSource : public TileSource {
public:
    explicit RoundedSource(const TileSource& fine)
        : fine_(fine), max_error_(get_max_rounding_error(get_sample_count()) + float_max_error) {
        progress = [&fine](std::string_view stage, double done) {
            if (fine.progress) fine.progress(stage, done);
        };
    }

    const std::vector<Exclusion>& get_exclusions() const override { return fine_.get_exclusions(); }
    const std::vector<Index>& get_usable_genes() const override { return fine_.get_usable_genes(); }
    const Profiles* get_profiles() const override { return fine_.get_profiles(); }
    double compute_exact(Index a, Index b) const override { return fine_.compute_exact(a, b); }
    double get_typical_error() const override { return typical_rounding_error; }
    double get_max_error() const override { return max_error_; }

    Panel pack_panel(std::span<const Index> genes) const override {
        return pack_rounded(get_profiles()->get_vectors(), genes);
    }
    void fill_tile(const Panel& rows, const Panel& columns, float* tile) const override {
        multiply_rounded(rows, columns, get_sample_count(), tile);
    }

private:
    std::size_t get_sample_count() const { return get_profiles()->samples.size(); }

    const TileSource& fine_;
    double max_error_;
};

class ProductSource : public ProfileSource {
public:
    ProductSource(Profiles profiles, Pairwise pairwise) : ProfileSource(std::move(profiles)), pairwise_(pairwise) {
        if (std::ranges::all_of(profiles_.usable, [&](Index gene) { return profiles_.gaps[gene].empty(); })) {
            rounded_ = std::make_unique<RoundedSource>(*this);
        }
    }

    const TileSource& get_approximate_source() const override {
        return rounded_ ? *rounded_ : TileSource::get_approximate_source();
    }

    Panel pack_panel(std::span<const Index> genes) const override { return pack_profiles(profiles_, genes, -0.0F); }

    void fill_tile(const Panel& rows, const Panel& columns, float* tile) const override {
        multiply_panels(rows, columns, profiles_.samples.size(), tile);
        if (!rows.has_gaps && !columns.has_gaps) return;
        for (Index entry : correct_for_missing_values(profiles_, pairwise_, rows, columns, tile)) {
            tile[entry] =
                static_cast<float>(compute_exact(rows.genes[entry / tile_size], columns.genes[entry % tile_size]));
        }
    }

    double compute_exact(Index a, Index b) const override {
        SharedValues* shared = gather_shared_values(a, b);
        if (shared == nullptr) return missing;
        if (shared->a.size() == profiles_.samples.size()) return compute_clamped_dot(shared->a, shared->b);
        double scale = 1;
        for (auto [values, gene] : {std::pair{&shared->a, a}, std::pair{&shared->b, b}}) {
            if (std::adjacent_find(values->begin(), values->end(), std::not_equal_to()) == values->end())
                return missing;
            const double length =
                pairwise_ == Pairwise::cosine ? normalise_vector(*values) : standardise_vector(*values);
            const std::size_t own = profiles_.samples.size() - profiles_.gaps[gene].size();
            scale *= length * std::sqrt(static_cast<double>(own - 1) / static_cast<double>(values->size() - 1));
        }
        return compute_clamped_dot(shared->a, shared->b) * (pairwise_ == Pairwise::covariance ? scale : 1);
    }

private:
    static double compute_clamped_dot(std::span<const double> a, std::span<const double> b) {
        return std::clamp(compute_dot(a, b), -1.0, 1.0);
    }

    Pairwise pairwise_;
    std::unique_ptr<TileSource> rounded_;
};

class KendallSource : public ProfileSource {
public:
    explicit KendallSource(Profiles profiles) : ProfileSource(std::move(profiles)) {
        if (profiles_.samples.size() > max_kendall_samples) {
            throw DataError(
                fmt::format("Kendall's tau takes at most {} samples; use ‹method› spearman", max_kendall_samples));
        }
    }

    Panel pack_panel(std::span<const Index> genes) const override { return pack_profiles(profiles_, genes, missing); }

    void fill_tile(const Panel& rows, const Panel& columns, float* tile) const override {
        fill_kendall_tile(profiles_, rows, columns, tile);
        if (!rows.has_gaps && !columns.has_gaps) return;
        const std::size_t max_missing = profiles_.samples.size() - profiles_.get_min_shared_samples();
        for (std::size_t i = 0; i < rows.genes.size(); ++i) {
            for (std::size_t j = 0; j < columns.genes.size(); ++j) {
                const Index a = rows.genes[i], b = columns.genes[j];
                const bool may_lack = profiles_.gaps[a].size() + profiles_.gaps[b].size() > max_missing;
                if (may_lack && gather_shared_values(a, b) == nullptr) tile[i * tile_size + j] = missing;
            }
        }
    }

    double compute_exact(Index a, Index b) const override {
        const SharedValues* shared = gather_shared_values(a, b);
        if (shared == nullptr) return missing;
        const std::vector<float> x(shared->a.begin(), shared->a.end()), y(shared->b.begin(), shared->b.end());
        int agreement = 0, x_untied = 0, y_untied = 0;
        for (std::size_t first = 0; first < x.size(); ++first) {
            for (std::size_t second = 0; second < first; ++second) {
                const int x_step = (x[second] < x[first]) - (x[second] > x[first]);
                const int y_step = (y[second] < y[first]) - (y[second] > y[first]);
                agreement += x_step * y_step;
                x_untied += x_step & 1;
                y_untied += y_step & 1;
            }
        }
        return agreement / std::sqrt(static_cast<double>(x_untied) * y_untied);
    }
};

}  // namespace

const TileSource& select_screening_source(const TileSource& source, std::size_t genes) {
    // A pass over fewer takes about a tenth of a second.
    constexpr std::size_t min_genes = 16384;
    // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): callers own `source`
    return genes >= min_genes ? source.get_approximate_source() : source;
}

void require_two_usable_genes(const TileSource& source) {
    if (source.get_usable_genes().size() < 2)
        throw DataError("clustering needs at least 2 genes that vary and have enough values");
}

std::unique_ptr<TileSource> correlation_source(const TableView& table, Method method) {
    return correlation_source(make_profiles(table, method), method);
}

std::unique_ptr<TileSource> correlation_source(Profiles profiles, Method method) {
    if (method == Method::kendall) return std::make_unique<KendallSource>(std::move(profiles));
    return std::make_unique<ProductSource>(std::move(profiles),
                                           method == Method::bicor ? Pairwise::cosine : Pairwise::correlation);
}

std::unique_ptr<TileSource> make_scaled_covariance_source(Profiles profiles) {
    return std::make_unique<ProductSource>(std::move(profiles), Pairwise::covariance);
}

}  // namespace gclust
