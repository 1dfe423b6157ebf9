#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "gclust/core/column.hpp"
#include "gclust/core/partition.hpp"
#include "gclust/correlation/profiles.hpp"

namespace gclust {

/// A preserved module keeps at least this fraction of its coherence.
inline constexpr double min_kept_fraction = 0.5;

inline constexpr std::string_view too_few_shared_note = "fewer than 3 shared genes";

/// `preserved` is significant against random sets and keeps `min_kept_fraction`; `weak` meets one of the two
/// conditions, and `lost` neither.
enum class PreservationClass { untested, lost, weak, preserved };

/// "preserved", "weak", "lost" or "NA".
std::string_view format_preservation_class(PreservationClass classification);

/// One module in one cohort. Coherence is the mean r of its pairs, with each gene's sign taken from the reference.
struct Preservation {
    std::size_t size = 0;
    std::vector<Index> genes = {};  // those that both cohorts have, from the reference's hub down
    std::vector<float> signs = {};  // for each of them
    double z = missing;             // of its coherence, against random sets of its size
    double log_p = missing;
    double log_q = missing;
    double kept = missing;       // its coherence beyond random sets, as a share of that in the reference
    double hubs_r = missing;     // between the genes' mean r with their module mates, here and in the reference
    double pattern_r = missing;  // between the pairs' r, here and in the reference
    PreservationClass classification = PreservationClass::untested;
    double differs_log_p = missing;
    double differs_log_q = missing;
    std::string_view note = {};  // why a figure is missing
};

/// By module number; entry 0 is unused. Both profiles and the partition have the same rows. The q-values are over the
/// modules. It leaves the test of a difference to `test_differences`.
std::vector<Preservation> measure_preservation(const Profiles& reference, const Profiles& cohort,
                                               const Partition& partition, std::uint64_t seed = 1);

struct CohortPreservation {
    std::string name;
    Profiles profiles;
    std::size_t shared_genes = 0;
    std::vector<Preservation> modules = {};  // by module number
};

/// Every module in every cohort.
struct PreservationTable {
    std::vector<std::string> module_names;  // by module number
    std::string reference;
    Profiles reference_profiles;
    std::vector<CohortPreservation> cohorts = {};
    // The options that took effect.
    Method method = Method::pearson;
    std::size_t permutations = 0;  // 0 if no difference was tested
    std::uint64_t seed = 1;
    bool has_units = false;  // the test of a difference permuted subjects
};

/// A row for each module and cohort.
std::vector<Column> make_preservation_columns(const PreservationTable& table);

}  // namespace gclust
