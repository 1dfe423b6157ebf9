#include "io/join_sample_files.hpp"

#include <algorithm>
#include <filesystem>
#include <set>

#include "core/message_format.hpp"
#include "gclust/core/match_names.hpp"
#include "io/data_error.hpp"
#include "io/layout/headings.hpp"
#include "io/limits.hpp"

namespace gclust {
namespace {

namespace fs = std::filesystem;
using io::throw_data_error;

/// The innermost part of the paths that tells them all apart.
std::vector<std::string> derive_sample_names(const std::vector<std::string>& paths) {
    std::vector<fs::path> rest;
    for (const std::string& path : paths) {
        std::error_code unreadable;  // opening the file reports this better
        rest.push_back(fs::absolute(path, unreadable).lexically_normal());
    }
    for (std::set<fs::path> seen; const fs::path& path : rest) {
        if (!seen.insert(path).second)
            throw UsageError(fmt::format("duplicate input path '{}'; give each sample's file once", path.string()));
    }
    for (bool is_file = true; std::ranges::all_of(rest, &fs::path::has_filename); is_file = false) {
        std::vector<std::string> names;
        for (fs::path& path : rest) {
            const std::string name = path.filename();
            names.emplace_back(is_file ? get_file_stem(name) : name);
            // STAR ends the name that the user gave with its own word.
            if (names.back().ends_with("ReadsPerGene") && names.back().size() > 13) {
                names.back().erase(names.back().rfind("ReadsPerGene"));
                names.back().erase(names.back().find_last_not_of("._-") + 1);
            }
            path = path.parent_path();
        }
        if (std::set(names.begin(), names.end()).size() == names.size()) return names;
    }
    return paths;
}

LoadedTable read_sample(const std::string& path, ReadOptions options) {
    options.one_sample = true;
    options.min_genes = options.min_samples = 1;
    LoadedTable loaded = read_table(path, options);
    if (const std::vector<std::string>& columns = loaded.table.samples; columns.size() > 1) {
        throw_data_error(
            "{}: has {} of numbers ({}), but files that are joined hold one sample each; choose one with "
            "‹sample-columns›",
            get_input_name(path), format_count(columns.size(), "column"), format_name_list(columns));
    }
    return loaded;
}

void append_unique(std::vector<std::string>& list, const std::vector<std::string>& more) {
    std::ranges::copy_if(more, std::back_inserter(list),
                         [&](const auto& item) { return std::ranges::count(list, item) == 0; });
}

/// The rows of `joined` that the genes of `file` take; those that are new to it are added.
std::vector<Index> merge_gene_ids(LoadedTable& joined, const LoadedTable& file) {
    std::vector<std::string>& genes = joined.table.genes;
    if (genes == file.table.genes) return make_index_range(genes.size());
    NameMatches matches = match_names(file.table.genes, genes, NameKind::gene);
    if (!genes.empty() && matches.exact + matches.normalised_count == 0)
        throw_data_error("has none of the genes of the files before it, such as '{}'; all must use the same ids",
                         genes[0]);
    append_unique(joined.notes, matches.notes);
    for (Index gene = 0; gene < matches.positions.size(); ++gene) {
        if (matches.positions[gene] != unmatched) continue;
        matches.positions[gene] = genes.size();
        genes.push_back(file.table.genes[gene]);
        if (file.symbols.empty()) continue;
        joined.symbols.resize(genes.size());
        joined.symbols.back() = file.symbols[gene];
    }
    return matches.positions;
}

}  // namespace

LoadedTable join_sample_files(const std::vector<std::string>& paths, const ReadOptions& options) {
    if (options.transpose)
        throw UsageError("‹transpose› is not supported when joining files of one sample each; omit it");
    LoadedTable joined{{{}, derive_sample_names(paths), {}}, {}, {}};
    Table& table = joined.table;
    std::vector<std::vector<double>> columns;
    std::vector<std::vector<Index>> sample_rows;
    for (const std::string& path : paths) {
        const LoadedTable file = read_sample(path, options);
        const std::vector<Index> rows = add_path_to_errors(path, [&] { return merge_gene_ids(joined, file); });
        io::check_table_size(table.genes.size(), paths.size());
        const auto values = file.table.values.values();
        columns.emplace_back(values.begin(), values.end());
        sample_rows.push_back(rows);
        append_unique(joined.notes, file.notes);
        append_unique(joined.warnings, file.warnings);
        append_unique(joined.set_aside_rows, file.set_aside_rows);
        append_unique(joined.set_aside_columns, file.set_aside_columns);
    }
    if (!joined.symbols.empty()) joined.symbols.resize(table.genes.size());
    // A taxonomic profile lists only the taxa that were detected.
    const bool absent_is_zero = std::ranges::all_of(table.genes, io::is_lineage);
    table.values = Matrix(table.genes.size(), paths.size(), absent_is_zero ? 0 : missing);
    std::vector<std::string> incomplete;
    for (std::size_t sample = 0; sample < paths.size(); ++sample) {
        for (std::size_t gene = 0; gene < columns[sample].size(); ++gene)
            table.values(sample_rows[sample][gene], sample) = columns[sample][gene];
        if (!absent_is_zero && columns[sample].size() < table.genes.size()) incomplete.push_back(table.samples[sample]);
    }
    if (!incomplete.empty())
        joined.warnings.push_back("genes that other files have are missing in " + format_name_list(incomplete));
    return joined;
}

}  // namespace gclust
