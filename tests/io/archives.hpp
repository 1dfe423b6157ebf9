#pragma once

#include <archive.h>
#include <archive_entry.h>

#include <algorithm>
#include <map>
#include <string>

namespace gclust::test {

/// An archive of `files`, in one of libarchive's formats and with one of its filters.
inline std::string create_archive(const std::map<std::string, std::string>& files, int format = ARCHIVE_FORMAT_ZIP,
                                  int filter = ARCHIVE_FILTER_NONE) {
    std::string packed;
    archive* const writer = archive_write_new();
    archive_write_set_format(writer, format);
    archive_write_add_filter(writer, filter);
    archive_write_set_bytes_per_block(writer, 0);
    const auto append = [](archive*, void* target, const void* bytes, std::size_t count) {
        static_cast<std::string*>(target)->append(static_cast<const char*>(bytes), count);
        return static_cast<la_ssize_t>(count);
    };
    archive_write_open(writer, &packed, nullptr, append, nullptr);
    for (const auto& [name, bytes] : files) {
        archive_entry* const entry = archive_entry_new();
        archive_entry_set_pathname(entry, name.c_str());
        archive_entry_set_filetype(entry, AE_IFREG);
        archive_entry_set_size(entry, static_cast<la_int64_t>(bytes.size()));
        archive_write_header(writer, entry);
        archive_write_data(writer, bytes.data(), bytes.size());
        archive_entry_free(entry);
    }
    archive_write_free(writer);
    return packed;
}

inline std::string compress_bytes(const std::string& bytes, int filter = ARCHIVE_FILTER_GZIP) {
    return create_archive({{"data", bytes}}, ARCHIVE_FORMAT_RAW, filter);
}

/// A workbook whose sheets have these names and these `<row>` elements, which `<mergeCells>` may follow.
inline std::string create_workbook(const std::map<std::string, std::string>& sheets, const std::string& strings = "",
                                   const std::string& styles = "", const std::string& properties = "") {
    std::map<std::string, std::string> files{{"xl/sharedStrings.xml", "<sst>" + strings + "</sst>"},
                                             {"xl/styles.xml", "<styleSheet>" + styles + "</styleSheet>"}};
    std::string index = "<workbook><workbookPr " + properties + "/><sheets>";
    std::string relations = "<Relationships>";
    for (const auto& [name, rows] : sheets) {
        index.append("<sheet name='").append(name).append("' r:id='").append(name).append("'/>");
        relations.append("<Relationship Id='")
            .append(name)
            .append("' Target='worksheets/")
            .append(name)
            .append(".xml'/>");
        const std::size_t merges = std::min(rows.size(), rows.find("<mergeCells"));
        files["xl/worksheets/" + name + ".xml"] =
            "<worksheet><sheetData>" + rows.substr(0, merges) + "</sheetData>" + rows.substr(merges) + "</worksheet>";
    }
    files["xl/workbook.xml"] = index + "</sheets></workbook>";
    files["xl/_rels/workbook.xml.rels"] = relations + "</Relationships>";
    return create_archive(files);
}

}  // namespace gclust::test
