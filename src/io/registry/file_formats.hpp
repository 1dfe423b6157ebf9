#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// The one list of file formats. Readers identify an input by its content; writers and the overwrite guard identify an
// output by its extension.
namespace gclust {

struct ReadOptions;

namespace io {

struct Bytes;
struct SparseFile;
enum class StorageMode;

struct Signature {
    std::string_view bytes;
    std::size_t offset = 0;
    bool is_text = false;  // `bytes` is in lower case, and matches in any case after leading white space
};

enum class Compression { none, gzip, libarchive };

struct FileFormat {
    std::string_view key;          // by which a command declares what it writes
    std::string_view description;  // completes "the file is ..."
    std::vector<std::string_view> extensions = {};
    std::vector<Signature> signatures = {};
    std::vector<std::string_view> member_names = {};  // any of which identifies a directory or an archive
    Compression compression = Compression::none;
    /// The reader of a format that needs random access. It can be neither compressed nor piped.
    SparseFile (*read_from_path)(const std::string& path, const ReadOptions&, StorageMode) = nullptr;
    /// The reader of a sequential format. `bytes` may still be gzipped.
    SparseFile (*read_from_bytes)(const Bytes& bytes, const std::string& path, const ReadOptions&,
                                  StorageMode) = nullptr;
    /// If set, the format is rejected where text is expected, with this advice.
    std::string_view advice = {};
};

/// The keys of formats.
using FormatKeys = std::vector<std::string_view>;

/// The format with a signature in `bytes`, and TSV for any other: the readers of text distinguish their own dialects.
const FileFormat& detect_format(std::string_view bytes);
/// The same, after one layer of gzip.
const FileFormat& detect_inner_format(std::string_view bytes);
/// The outermost format of a regular file, and TSV for a pipe or a file that cannot be read.
const FileFormat& detect_file_format(const std::string& path);

/// Throws a DataError if `format` has advice.
void reject_unless_text(const FileFormat& format);
/// Both throw a DataError if the members identify a format that is not read.
void reject_unsupported_archive(std::span<const std::string> member_names);
void reject_unsupported_directory(const std::string& path);

/// Whether a regular file is plain or gzipped text, and so holds nothing that a rewritten table would lose.
bool is_rewritable_file(const std::string& path);

/// `path` without the extension of a compression format.
std::string_view strip_compression_extension(std::string_view path);
/// Whether an output of this name is compressed.
bool has_gzip_extension(std::string_view path);
/// Whether `path` ends in an extension of the format `key`, in any letter case, before any compression extension.
bool has_extension_of(std::string_view path, std::string_view key);

/// Throws a UsageError if the extension of `path` belongs to a format that is not among `written_formats`.
void check_output_extension(const std::string& path, const FormatKeys& written_formats);

}  // namespace io
}  // namespace gclust
