#include "io/compression/archive.hpp"

#include <archive.h>
#include <archive_entry.h>

#include <clocale>
#include <memory>
#include <optional>

#include "io/data_error.hpp"

namespace gclust::io {
namespace {

/// libarchive converts a member's name to the calling thread's character set, and drops a name that does not fit.
class Utf8LocaleGuard {
public:
    Utf8LocaleGuard() = default;
    Utf8LocaleGuard(const Utf8LocaleGuard&) = delete;
    Utf8LocaleGuard& operator=(const Utf8LocaleGuard&) = delete;
    ~Utf8LocaleGuard() { uselocale(previous_locale_); }

private:
    static locale_t get_utf8_locale() {
        static locale_t locale = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
        return locale;
    }

    locale_t previous_locale_ = uselocale(get_utf8_locale());
};

class Archive {
public:
    explicit Archive(std::string_view compressed) {
        if (!reader_) throw std::bad_alloc();
        archive_read_support_filter_bzip2(reader_.get());
        archive_read_support_filter_xz(reader_.get());
        archive_read_support_filter_zstd(reader_.get());
        archive_read_support_format_zip(reader_.get());
        archive_read_support_format_tar(reader_.get());
        archive_read_support_format_raw(reader_.get());
        if (archive_read_open_memory(reader_.get(), compressed.data(), compressed.size()) != ARCHIVE_OK)
            throw_archive_error();
    }

    std::optional<std::string> read_next_header() {
        for (archive_entry* entry = nullptr;;) {
            const int status = archive_read_next_header(reader_.get(), &entry);
            if (status == ARCHIVE_EOF) return {};
            if (status < ARCHIVE_WARN) throw_archive_error();
            const char* const given = archive_entry_pathname(entry);
            std::string name = given == nullptr ? "" : given;
            // A workbook's first relationships are in _rels/.rels.
            const bool hidden = name.substr(name.rfind('/') + 1).starts_with('.') && !name.ends_with("/.rels");
            if (archive_entry_filetype(entry) == AE_IFREG && !hidden) return name;
        }
    }

    Bytes read(Buffer buffer) {
        for (;;) {
            const std::span<char> free_space = buffer.reserve_space();
            const la_ssize_t count = archive_read_data(reader_.get(), free_space.data(), free_space.size());
            if (count < 0) throw_archive_error();
            if (count == 0) return buffer.finish();
            buffer.commit_bytes(count);
        }
    }

private:
    [[noreturn]] void throw_archive_error() const {
        const char* const cause = archive_error_string(reader_.get());
        throw_data_error("cannot be unpacked ({}); download or copy it again",
                         cause == nullptr ? "cut short or damaged" : cause);
    }

    Utf8LocaleGuard locale_guard_;
    std::unique_ptr<archive, decltype(&archive_read_free)> reader_{archive_read_new(), archive_read_free};
};

}  // namespace

std::vector<std::string> list_archive_files(std::string_view compressed) {
    Archive archive(compressed);
    std::vector<std::string> names;
    while (const auto name = archive.read_next_header()) names.push_back(*name);
    return names;
}

Bytes extract_file(std::string_view compressed, std::string_view name, Buffer buffer) {
    Archive archive(compressed);
    while (const auto found = archive.read_next_header()) {
        if (*found == name) return archive.read(std::move(buffer));
    }
    return {};
}

}  // namespace gclust::io
