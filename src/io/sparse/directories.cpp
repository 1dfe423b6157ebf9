#include "io/sparse/directories.hpp"

#include <fnmatch.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <iterator>
#include <set>

#include "core/fields.hpp"
#include "core/message_format.hpp"
#include "io/data_error.hpp"
#include "io/registry/file_formats.hpp"
#include "io/sparse/sidecar_files.hpp"

namespace gclust::io {
namespace {

namespace fs = std::filesystem;
using Names = std::vector<std::string>;

enum class EntryRule {
    select,     // the entry is searched, and its siblings are not
    skip,       // the entry holds no matrix of counts
    ambiguous,  // several such entries are alternative views of one sample, of which the user must name one
};

struct DirectoryLayout {
    const char* pattern;
    EntryRule rule;
};
/// Of several entries that are selected, the first applies.
constexpr auto directory_layouts = std::to_array<DirectoryLayout>({
    {"per_sample_outs", EntryRule::select},  // Cell Ranger multi
    {"binned_outputs", EntryRule::select},   // Visium HD
    {"square_*um", EntryRule::ambiguous},
    {"feature_slice.h5", EntryRule::skip},
    {"filtered_feature_bc_matrix.h5", EntryRule::select},  // Cell Ranger and Space Ranger
    {"filtered_feature_bc_matrix", EntryRule::select},
    {"sample_filtered_feature_bc_matrix.h5", EntryRule::select},
    {"sample_filtered_feature_bc_matrix", EntryRule::select},
    {"filtered_gene_bc_matrices", EntryRule::select},
    {"outs", EntryRule::select},
    {"count", EntryRule::select},
    {"*molecule_info*", EntryRule::skip},
    {"*probe_bc_matrix.h5", EntryRule::skip},
    {"filtered", EntryRule::select},  // STARsolo
    {"Gene", EntryRule::select},
    {"Solo.out", EntryRule::select},
    {"all-sample", EntryRule::select},  // Parse
    {"all-well", EntryRule::select},
    {"*_posterior.h5", EntryRule::skip},  // CellBender
    {"*_FPR_*.h5", EntryRule::ambiguous},
});

/// An entry is skipped if it has a sibling with `replacement` in place of `text`.
struct SupersededName {
    std::string_view text;
    std::string_view replacement;
};
constexpr auto superseded_names = std::to_array<SupersededName>({
    {"raw", "filtered"},         // Cell Ranger
    {"unfiltered", "filtered"},  // Parse and kallisto
    {".h5", "_filtered.h5"},     // CellBender
    {"_seurat.h5", ".h5"},
});

/// Enough for study/run/outs/per_sample_outs/sample/count/matrix, from the directory that holds the study.
constexpr int max_search_depth = 7;

/// Loom and h5Seurat files are HDF5 too, but usually copies of a matrix beside them.
bool is_hdf5_name(std::string_view name) {
    return has_extension_of(name, "h5ad") || to_lower_case(strip_compression_extension(name)).ends_with(".h5");
}

bool matches_layout(const std::string& name, const DirectoryLayout& layout) {
    return fnmatch(layout.pattern, name.c_str(), 0) == 0;
}

[[noreturn]] void throw_ambiguous_matrices(const Names& names) {
    throw_data_error("holds {} matrices ({}); name one of them", names.size(), format_name_list(names));
}

/// One sample's spliced and unspliced reads are several matrices too, and they may share their barcodes.
void require_distinct_samples(const fs::path& directory, const Names& names) {
    const auto is_sample_matrix = [](const std::string& name) {
        const std::string key = to_lower_case(name);
        return (key.contains("mat") || key.contains("count") || key.starts_with("gsm")) && !key.contains("spliced");
    };
    std::set<std::string> barcode_files;
    if (std::ranges::all_of(names, is_sample_matrix)) {
        for (const std::string& name : names) barcode_files.insert(find_name_files(directory / name).barcodes);
    }
    if (barcode_files.size() < names.size()) throw_ambiguous_matrices(names);
}

/// Keeps a plain file and not its compressed copy, and applies `superseded_names`. `names` is sorted.
void remove_redundant_entries(Names& names) {
    const auto copies = std::ranges::unique(names, {}, strip_compression_extension);
    names.erase(copies.begin(), copies.end());
    const std::set<std::string> siblings(names.begin(), names.end());
    std::erase_if(names, [&](const std::string& name) {
        return std::ranges::any_of(superseded_names, [&](const SupersededName& rule) {
            const std::size_t offset = name.rfind(rule.text);
            return offset != std::string::npos &&
                   siblings.contains(std::string(name).replace(offset, rule.text.size(), rule.replacement));
        });
    });
}

void apply_directory_layouts(const fs::path& directory, Names& names) {
    for (const DirectoryLayout& layout : directory_layouts) {
        const auto is_match = [&](const std::string& name) { return matches_layout(name, layout); };
        if (layout.rule == EntryRule::skip) std::erase_if(names, is_match);
        Names matches;
        std::ranges::copy_if(names, std::back_inserter(matches), is_match);
        if (layout.rule == EntryRule::select && !matches.empty()) names = matches;
        if (layout.rule != EntryRule::ambiguous || matches.size() < 2) continue;
        for (std::string& name : matches) name = directory / name;
        throw_ambiguous_matrices(matches);
    }
}

void add_matrices(const fs::path& directory, int depth, Names& matrices) {
    const Names files = list_directory(directory);
    Names entries;
    std::ranges::copy_if(files, std::back_inserter(entries),
                         [](const std::string& name) { return has_extension_of(name, "mtx"); });
    if (!entries.empty()) {
        const auto standard = std::ranges::find(entries, "matrix.mtx", strip_compression_extension);
        if (standard != entries.end()) entries = {*standard};
        remove_redundant_entries(entries);
        if (entries.size() > 1) require_distinct_samples(directory, entries);
        for (const std::string& name : entries) matrices.push_back(directory / name);
        return;
    }
    if (depth == 0) {
        reject_unsupported_directory(directory);
    } else {
        add_path_to_errors(directory, [&] { reject_unsupported_directory(directory); });
    }
    const Names subdirectories = list_directory(directory, true);
    std::ranges::copy_if(files, std::back_inserter(entries), is_hdf5_name);
    entries.append_range(subdirectories);
    std::ranges::sort(entries);
    remove_redundant_entries(entries);
    // A file takes precedence over the directory with the same stem, which holds the same matrix.
    std::set<std::string> file_stems;
    for (const std::string& name : entries) {
        if (!std::ranges::contains(subdirectories, name)) file_stems.insert(fs::path(name).stem());
    }
    std::erase_if(entries, [&](const std::string& name) {
        return file_stems.contains(has_extension_of(name, "zarr") ? fs::path(name).stem().string() : name);
    });
    apply_directory_layouts(directory, entries);
    for (const std::string& name : entries) {
        if (!std::ranges::contains(subdirectories, name)) {
            matrices.push_back(directory / name);
        } else if (depth < max_search_depth) {
            add_matrices(directory / name, depth + 1, matrices);
        }
    }
}

/// `GSM1_a` for `GSM1_a_filtered_feature_bc_matrix`.
std::string strip_generic_words(std::string_view name) {
    constexpr auto generic_words = std::to_array<std::string_view>(
        {"matrix", "matrices", "filtered", "raw", "feature", "gene", "bc", "outs", "count", "counts", "quants", "mat"});
    std::string kept;
    for (std::size_t begin = 0; begin < name.size();) {
        const std::size_t end = std::min(name.size(), name.find_first_of("_.-", begin));
        if (std::ranges::count(generic_words, to_lower_case(name.substr(begin, end - begin))) == 0)
            kept += kept.empty() ? name.substr(begin, end - begin) : name.substr(begin - 1, end - begin + 1);
        begin = end + 1;
    }
    return kept;
}

}  // namespace

std::vector<std::string> list_directory(const fs::path& directory, bool list_subdirectories) {
    std::vector<std::string> names;
    std::error_code error_code;
    for (const fs::directory_entry& entry : fs::directory_iterator(directory.empty() ? "." : directory, error_code)) {
        const std::string name = entry.path().filename();
        if (!name.starts_with('.') && entry.is_directory(error_code) == list_subdirectories) names.push_back(name);
    }
    std::ranges::sort(names);
    return names;
}

std::vector<std::string> find_matrices(const std::string& path) {
    std::error_code error_code;  // opening the file reports this better
    if (path == "-" || !fs::is_directory(path, error_code)) return {path};
    std::vector<std::string> found;
    add_matrices(path, 0, found);
    if (found.empty())
        throw_data_error(
            "is a directory without a matrix.mtx, .h5 or .h5ad; name a table, or a pipeline's output directory");
    std::ranges::sort(found);
    return found;
}

std::vector<std::string> derive_sample_names(const std::vector<std::string>& matrices) {
    // For each path, the parts that say something, from its file's name outwards.
    std::vector<std::vector<std::string>> parts;
    for (const std::string& matrix : matrices) {
        std::error_code error_code;
        fs::path path = fs::absolute(matrix, error_code).lexically_normal();
        path.replace_filename(fs::path(strip_compression_extension(path.filename().native())).stem());
        for (parts.emplace_back(); path.has_filename(); path = path.parent_path()) {
            if (std::string name = strip_generic_words(path.filename().string()); !name.empty())
                parts.back().push_back(std::move(name));
        }
    }
    for (std::size_t depth = 0; std::ranges::all_of(parts, [&](const auto& own) { return depth < own.size(); });
         ++depth) {
        std::vector<std::string> names(parts.size());
        std::ranges::transform(parts, names.begin(), [&](const auto& own) { return own[depth]; });
        if (std::set(names.begin(), names.end()).size() == names.size()) return names;
    }
    return matrices;
}

}  // namespace gclust::io
