#include "io/sparse/join_cells.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "core/derived_views.hpp"
#include "core/id_index.hpp"
#include "core/message_format.hpp"
#include "gclust/cohorts/cohort.hpp"
#include "gclust/core/stored_views.hpp"
#include "io/data_error.hpp"
#include "io/side_files/read_trait.hpp"
#include "io/sparse/directories.hpp"

namespace gclust::io {
namespace {

using Names = std::vector<std::string>;

/// For each part, its rows of the genes that all have, in the order of the first.
std::vector<std::vector<Index>> find_shared_genes(std::span<const OpenedTable> parts, const Names& files,
                                                  OpenedTable& joined) {
    const Names& first = parts[0].table.genes;
    std::vector<std::vector<Index>> rows;
    std::vector<Index> shared = make_index_range(first.size());
    for (const OpenedTable& part : parts) {
        NameMatches matches = match_names(first, part.table.genes, NameKind::gene);
        std::erase_if(shared, [&](Index gene) { return matches.positions[gene] == unmatched; });
        if (shared.empty()) {
            throw_data_error("{} has none of the genes of the files before it, such as '{}'; all must use the same ids",
                             files[rows.size()], first[0]);
        }
        joined.notes.insert(joined.notes.end(), matches.notes.begin(), matches.notes.end());
        rows.push_back(std::move(matches.positions));
    }
    // A gene absent from a file may be undetected or unmeasured. Zero-filling unmeasured genes would create one
    // spurious module per sample.
    IdIndex lacking(first.size());
    for (std::size_t i = 0; i < parts.size(); ++i) {
        rows[i] = gather_elements(rows[i], shared);
        const Names& genes = parts[i].table.genes;
        const std::vector<char> is_shared =
            scatter_elements<char>(std::vector<char>(shared.size(), 1), rows[i], genes.size(), 0);
        for (std::size_t gene = 0; gene < genes.size(); ++gene) {
            if (is_shared[gene] == 0) lacking.add(genes[gene]);
        }
    }
    if (const Names names(lacking.get_ids().begin(), lacking.get_ids().end()); !names.empty()) {
        joined.warnings.push_back(fmt::format("set aside {} that some samples lack: {}",
                                              format_count(names.size(), "gene"), format_name_list(names)));
        joined.set_aside_rows.insert(joined.set_aside_rows.end(), names.begin(), names.end());
    }
    return rows;
}

MatrixView concatenate_columns(const std::vector<MatrixView>& views, std::size_t columns) {
    return view_sparse_columns(
        views[0].get_row_count(), columns, [views](std::size_t first, std::size_t count, SparseBlock& block) {
            auto view = views.begin();
            while (view + 1 != views.end() && first >= view->get_column_count()) first -= (view++)->get_column_count();
            view->read_columns(first, std::min(count, view->get_column_count() - first), block);
            for (SparseBlock more; block.get_column_count() < count;) {
                ++view;
                view->read_columns(0, std::min(count - block.get_column_count(), view->get_column_count()), more);
                for (const std::size_t start : std::span(more.starts).subspan(1))
                    block.starts.push_back(block.rows.size() + start);
                block.rows.insert(block.rows.end(), more.rows.begin(), more.rows.end());
                block.values.insert(block.values.end(), more.values.begin(), more.values.end());
            }
        });
}

/// The type that all pieces with a value share. Their order of levels holds only if each agrees with that of `fullest`.
TraitType get_common_type(const std::vector<Trait>& pieces, const Trait& fullest) {
    TraitType type = fullest.type;
    for (const Trait& piece : pieces) {
        if (std::ranges::all_of(piece.values, [](double value) { return std::isnan(value); })) continue;
        if (piece.type != fullest.type) {
            if (!piece.has_declared_levels() || !fullest.has_declared_levels()) return TraitType::inferred;
            type = TraitType::categorical;
        }
        if (type != TraitType::ordered) continue;
        Names shared_levels = fullest.levels;
        std::erase_if(shared_levels,
                      [&](const std::string& level) { return !std::ranges::contains(piece.levels, level); });
        if (shared_levels != piece.levels) type = TraitType::categorical;
    }
    return type;
}

/// The result has levels if any piece has.
Trait concatenate_traits(const std::string& name, std::vector<Trait> pieces) {
    const Trait& fullest = *std::ranges::max_element(
        pieces, {}, [](const Trait& piece) { return std::pair(piece.levels.size(), piece.type); });
    Trait whole{name, {}, {}, get_common_type(pieces, fullest)};
    if (whole.has_declared_levels()) whole.levels = fullest.levels;
    const bool is_text = std::ranges::any_of(pieces, &Trait::is_text);
    std::map<std::string, double> level_indices;
    for (const std::string& level : whole.levels) level_indices.emplace(level, level_indices.size());
    for (Trait& piece : pieces) {
        if (is_text && !piece.is_text()) piece = convert_numbers_to_labels(piece);
        std::vector<double> new_indices;
        for (const std::string& level : piece.levels) {
            const auto [entry, is_new] = level_indices.emplace(level, level_indices.size());
            if (is_new) whole.levels.push_back(level);
            new_indices.push_back(entry->second);
        }
        for (const double value : piece.values)
            whole.values.push_back(is_text && !std::isnan(value) ? new_indices[static_cast<std::size_t>(value)]
                                                                 : value);
    }
    return is_text ? normalize_levels(std::move(whole)) : whole;
}

/// `readers` has one entry for each part, which is empty where the part lacks the column.
MetadataColumn join_column(const std::string& name, std::vector<std::function<Trait()>> readers,
                           const std::vector<std::size_t>& sizes) {
    return {name, [name, readers = std::move(readers), sizes] {
                std::vector<Trait> pieces;
                pieces.reserve(sizes.size());
                for (std::size_t i = 0; i < sizes.size(); ++i)
                    pieces.push_back(readers[i] ? readers[i]() : Trait{name, std::vector(sizes[i], missing)});
                return concatenate_traits(name, std::move(pieces));
            }};
}

/// The embeddings that every part has, with as many dimensions as the narrowest.
std::vector<EmbeddingSource> join_embeddings(std::span<const OpenedTable> parts, std::size_t cell_count) {
    std::vector<EmbeddingSource> joined;
    for (const EmbeddingSource& first : parts[0].details.embeddings) {
        std::vector<EmbeddingSource> sources;
        for (const OpenedTable& part : parts) {
            const auto source = std::ranges::find(part.details.embeddings, first.key, &EmbeddingSource::key);
            if (source != part.details.embeddings.end()) sources.push_back(*source);
        }
        if (sources.size() < parts.size()) continue;
        const auto read_columns = [sources, cell_count](std::size_t column_count) {
            std::vector<Matrix> pieces;
            for (const EmbeddingSource& source : sources)
                column_count = pieces.emplace_back(source.read(column_count)).get_column_count();
            Matrix coordinates(cell_count, column_count);
            auto destination = coordinates.values().begin();
            for (const Matrix& piece : pieces) {
                for (std::size_t row = 0; row < piece.get_row_count(); ++row)
                    destination = std::ranges::copy(piece.get_row(row).first(column_count), destination).out;
            }
            return coordinates;
        };
        joined.push_back({first.key, read_columns, true});
    }
    return joined;
}

/// Returns the heading of the samples' names.
std::string join_details(std::span<const OpenedTable> parts, const Names& samples, SampleDetails& joined) {
    Names headings;
    std::vector<std::size_t> sizes;
    std::vector<std::vector<std::function<Trait()>>> readers;
    std::vector<std::function<Trait()>> sample_readers;
    for (std::size_t i = 0; i < parts.size(); ++i) {
        sizes.push_back(parts[i].table.samples.size());
        sample_readers.emplace_back(
            [size = sizes[i], name = samples[i]] { return Trait{"", std::vector<double>(size), {name}}; });
        for (const MetadataColumn& column : parts[i].details.columns) {
            const std::size_t at = std::ranges::find(headings, column.name) - headings.begin();
            if (at == headings.size()) {
                headings.push_back(column.name);
                readers.emplace_back(parts.size());
            }
            readers[at][i] = column.read;
        }
    }
    std::string own = "sample";
    while (std::ranges::count(headings, own) > 0) own += "_file";
    joined.columns.push_back(join_column(own, std::move(sample_readers), sizes));
    for (std::size_t at = 0; at < headings.size(); ++at)
        joined.columns.push_back(join_column(headings[at], std::move(readers[at]), sizes));
    return own;
}

/// Barcodes collide between samples by chance, but only for a few percent of cells.
void warn_of_duplicate_cells(std::span<const OpenedTable> parts, const Names& files, OpenedTable& joined) {
    IdIndex seen(joined.table.samples.size());
    std::vector<Index> last_part;
    for (Index part = 0; part < parts.size(); ++part) {
        std::vector<std::size_t> shared(parts.size());
        for (const std::string& cell : parts[part].table.samples) {
            const Index number = seen.add(cell);
            if (number < last_part.size())
                ++shared[std::exchange(last_part[number], part)];
            else
                last_part.push_back(part);
        }
        const std::size_t other = std::ranges::max_element(shared) - shared.begin();
        if (2 * shared[other] <= std::min(parts[part].table.samples.size(), parts[other].table.samples.size()))
            continue;
        joined.warnings.push_back(
            fmt::format("{} and {} name mostly the same cells; if they are one sample, give only one of them",
                        files[other], files[part]));
        return;
    }
}

/// A message common to all parts is reported once, without a sample prefix.
void merge_messages(std::span<const OpenedTable> parts, const Names& samples, Names OpenedTable::* list,
                    OpenedTable& joined) {
    for (std::size_t i = 0; i < parts.size(); ++i) {
        for (const std::string& message : parts[i].*list) {
            const bool is_common = std::ranges::all_of(
                parts, [&](const OpenedTable& part) { return std::ranges::count(part.*list, message) > 0; });
            if (!is_common || i == 0) (joined.*list).push_back(is_common ? message : samples[i] + ": " + message);
        }
    }
}

}  // namespace

OpenedTable join_cells(std::span<const OpenedTable> parts, const std::vector<std::string>& files) {
    const Names samples = derive_sample_names(files);
    OpenedTable joined;
    joined.set_aside_rows = parts[0].set_aside_rows;
    merge_messages(parts, samples, &OpenedTable::notes, joined);
    merge_messages(parts, samples, &OpenedTable::warnings, joined);
    const std::vector<std::vector<Index>> rows = find_shared_genes(parts, files, joined);
    std::vector<MatrixView> views;
    for (std::size_t i = 0; i < parts.size(); ++i) {
        const TableView& table = parts[i].table;
        views.push_back(rows[i] == make_index_range(table.genes.size()) ? table.values
                                                                        : select_rows(table.values, rows[i]));
        for (const std::string& cell : table.samples) joined.table.samples.push_back(samples[i] + '_' + cell);
        if (joined.symbols.empty() && !parts[i].symbols.empty())
            joined.symbols = gather_elements(parts[i].symbols, rows[i]);
    }
    joined.table.genes = gather_elements(parts[0].table.genes, rows[0]);
    joined.table.values = concatenate_columns(views, joined.table.samples.size());
    const std::string heading = join_details(parts, samples, joined.details);
    joined.details.embeddings = join_embeddings(parts, joined.table.samples.size());
    joined.notes.push_back(fmt::format("joined the cells of {}, which the column {} of the sample sheet names: {}",
                                       format_count(samples.size(), "sample"), heading, format_name_list(samples)));
    warn_of_duplicate_cells(parts, files, joined);
    return joined;
}

}  // namespace gclust::io
