#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

// Normalisations that undo the ways in which programs rewrite names.
namespace gclust {

/// `ENSG00000141510` for `ENSG00000141510.17`. Only Ensembl's and RefSeq's ids have versions: `AC0123.1` and `AC0123.2`
/// are two genes.
std::string_view strip_version(std::string_view name);

/// Whether `name` is an Ensembl stable id, such as `ENSMUSG00000059552`, with or without a version.
bool is_ensembl_id(std::string_view name);

/// Without a version, and in lower case.
std::string fold_name(std::string_view name);

/// The same after R's `make.names`, which `read.csv` applies to headings: `x1.a` for `1-A`.
std::string apply_r_make_names(std::string_view name);

/// Whether it ends in the extension of a sample's file, or starts at the root of a disk.
bool is_file_name(std::string_view name);

/// A file name without directories and without its last `count` parts, delimited by `.`, `_` or `-`. Empty if `name` is
/// not a file name.
std::string_view strip_suffixes(std::string_view name, std::size_t count);

/// The name of a file's parent directory; empty if there is none.
std::string_view get_parent_directory(std::string_view name);

/// A prefix and a suffix, each empty or delimited by punctuation or a space.
struct Affixes {
    std::string_view prefix;
    std::string_view suffix;

    /// Empty unless `name` has both affixes and something between them.
    std::string_view strip_from(std::string_view name) const;
};

/// The affixes that at least `min_count` of the distinct `names` share, shortest first. `min_count` must exceed half
/// of them. A prefix is omitted if it leaves small numbers, as `mouse ` does of `mouse 1`: those could be row numbers.
std::vector<Affixes> find_shared_affixes(std::span<const std::string_view> names, std::size_t min_count);

/// `name` in lower case, with `-` for each delimiter: `tcga-a1-a0sb` for `TCGA.A1.A0SB`.
std::string fold_barcode(std::string_view name);

/// The proper prefixes of `fold_barcode(name)` that end a field, or the number in one (`01` in `01A`), and are long
/// enough to be an id.
std::vector<std::string> list_barcode_prefixes(std::string_view name);

}  // namespace gclust
