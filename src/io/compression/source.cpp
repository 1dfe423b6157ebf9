#include "io/compression/source.hpp"

#include <utility>

#include "core/message_format.hpp"
#include "io/compression/archive.hpp"
#include "io/compression/decode.hpp"
#include "io/compression/gzip.hpp"
#include "io/data_error.hpp"
#include "io/registry/file_formats.hpp"
#include "io/xlsx/workbook.hpp"

namespace gclust::io {
namespace {

constexpr int max_layers = 4;

}  // namespace

Source read_source(const std::string& path, const ReadOptions& options) {
    return decode_source(read_bytes(path), options);
}

Source decode_source(Bytes contents, const ReadOptions& options) {
    Source source{std::move(contents)};
    Bytes& bytes = source.text;
    for (int layer = 0;; ++layer) {
        const FileFormat& format = detect_format(bytes.view);
        reject_unless_text(format);
        if (format.compression == Compression::none) break;
        if (layer == max_layers) throw_data_error("is packed more than {} times over; unpack it first", max_layers);
        if (format.compression == Compression::gzip) {
            bytes = decompress_gzip(bytes.view);
            continue;
        }
        const std::vector<std::string> files = list_archive_files(bytes.view);
        if (const auto sheet = read_workbook(bytes.view, files, options.sheet, source.notes)) {
            bytes = decode_text(*sheet, "");
            source.separator = '\t';
            return source;
        }
        reject_unsupported_archive(files);
        if (files.size() != 1) {
            throw_data_error("is an archive of {} ({}); unpack it and name the table",
                             format_count(files.size(), "file"), format_name_list(files));
        }
        bytes = extract_file(bytes.view, files[0]);
    }
    bytes = decode_text(bytes, options.encoding);
    return source;
}

}  // namespace gclust::io
