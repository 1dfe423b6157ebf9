#include "io/registry/file_formats.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <filesystem>

#include "core/fields.hpp"
#include "io/compression/gzip.hpp"
#include "io/data_error.hpp"
#include "io/registry/format_table.hpp"

namespace gclust::io {
namespace {

/// Every signature lies within this prefix of a file.
constexpr std::size_t signature_prefix_size = 8192;

bool matches_signature(std::string_view bytes, const Signature& signature) {
    const std::size_t offset = signature.is_text ? bytes.find_first_not_of(" \r\n") : signature.offset;
    if (offset > bytes.size()) return false;
    bytes = bytes.substr(offset, signature.bytes.size());
    return signature.is_text ? to_lower_case(bytes) == signature.bytes : bytes == signature.bytes;
}

/// From the last dot on, which may be the first character of the file name.
std::string_view get_extension(std::string_view path) { return path.substr(std::min(path.rfind('.'), path.size())); }

const FileFormat* find_format_by_extension(std::string_view path) {
    const std::string extension = to_lower_case(get_extension(path));
    for (const FileFormat& format : get_file_formats()) {
        if (std::ranges::contains(format.extensions, extension)) return &format;
    }
    return nullptr;
}

}  // namespace

const FileFormat& detect_format(std::string_view bytes) {
    for (const FileFormat& format : get_file_formats()) {
        for (const Signature& signature : format.signatures) {
            if (matches_signature(bytes.substr(0, signature_prefix_size), signature)) return format;
        }
    }
    return get_file_formats().front();
}

const FileFormat& detect_inner_format(std::string_view bytes) {
    if (const FileFormat& format = detect_format(bytes); format.compression != Compression::gzip) return format;
    std::string prefix(signature_prefix_size, '\0');
    prefix.resize(GzipStream(bytes).read(prefix));
    return detect_format(prefix);
}

const FileFormat& detect_file_format(const std::string& path) {
    return detect_format(read_file_prefix(path, signature_prefix_size));
}

void reject_unless_text(const FileFormat& format) {
    if (!format.advice.empty()) throw_data_error("is {}; {}", format.description, format.advice);
}

void reject_unsupported_directory(const std::string& path) {
    for (const FileFormat& format : get_file_formats()) {
        for (const std::string_view name : format.member_names) {
            if (std::error_code error_code; std::filesystem::exists(std::filesystem::path(path) / name, error_code))
                reject_unless_text(format);
        }
    }
}

void reject_unsupported_archive(std::span<const std::string> member_names) {
    for (const std::string_view name : member_names) {
        for (const FileFormat& format : get_file_formats()) {
            if (std::ranges::contains(format.member_names, name.substr(name.rfind('/') + 1)))
                reject_unless_text(format);
        }
    }
}

bool is_rewritable_file(const std::string& path) {
    const FileFormat& outer_format = detect_file_format(path);
    if (outer_format.compression != Compression::gzip) return outer_format.key == "tsv";
    return add_path_to_errors(path, [&] { return detect_inner_format(read_bytes(path).view).key == "tsv"; });
}

std::string_view strip_compression_extension(std::string_view path) {
    const FileFormat* const format = find_format_by_extension(path);
    if (format != nullptr && format->compression != Compression::none) path.remove_suffix(get_extension(path).size());
    return path;
}

bool has_gzip_extension(std::string_view path) { return to_lower_case(get_extension(path)) == ".gz"; }

bool has_extension_of(std::string_view path, std::string_view key) {
    const FileFormat* const format = find_format_by_extension(strip_compression_extension(path));
    return format != nullptr && format->key == key;
}

void check_output_extension(const std::string& path, const FormatKeys& written_formats) {
    const bool is_gzipped = has_gzip_extension(path);
    const std::string_view inner_path = is_gzipped ? strip_compression_extension(path) : path;
    const FileFormat* const named_format = find_format_by_extension(inner_path);
    if (named_format == nullptr) return;
    if (std::ranges::contains(written_formats, named_format->key)) {
        if (!is_gzipped || named_format->read_from_path == nullptr) return;
        throw UsageError(fmt::format("{}: {} cannot be gzipped; remove the .gz", path, named_format->description));
    }
    std::vector<std::string_view> descriptions, extensions;
    for (const FileFormat& format : get_file_formats()) {
        if (!std::ranges::contains(written_formats, format.key)) continue;
        descriptions.push_back(format.description);
        extensions.push_back(format.extensions.front());
    }
    if (descriptions.empty()) {
        descriptions = {"plain text"};
        extensions = {".txt"};
    }
    throw UsageError(fmt::format("{}: the extension {} means {}, but this output is {}; end the name in {}", path,
                                 get_extension(inner_path), named_format->description, fmt::join(descriptions, " or "),
                                 fmt::join(extensions, " or ")));
}

}  // namespace gclust::io
