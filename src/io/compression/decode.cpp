#include "io/compression/decode.hpp"

#include <unicode/ucnv.h>
#include <unicode/ustring.h>
#include <unicode/utf8.h>

#include <algorithm>
#include <array>

#include "core/parallel.hpp"
#include "io/data_error.hpp"

namespace gclust::io {
namespace {

using Converter = std::unique_ptr<UConverter, decltype(&ucnv_close)>;

/// The line on which `text` ends.
std::size_t count_lines_in_prefix(std::string_view text) {
    return 1 + std::max(std::ranges::count(text, '\n'), std::ranges::count(text, '\r'));
}

Converter open_converter(const char* encoding) {
    UErrorCode status = U_ZERO_ERROR;
    Converter converter(ucnv_open(encoding, &status), ucnv_close);
    ucnv_setToUCallBack(converter.get(), UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr, &status);
    if (U_FAILURE(status)) {
        throw UsageError(fmt::format("‹encoding› needs a name such as windows-1252, not '{}'", encoding));
    }
    return converter;
}

Bytes convert_to_utf8(std::string_view bytes, const char* encoding) {
    const Converter from = open_converter(encoding);
    const Converter to = open_converter("UTF-8");
    std::array<UChar, 4096> pivot{};
    UChar* pivot_read = pivot.data();
    UChar* pivot_write = pivot.data();
    const char* source = bytes.data();
    Buffer buffer;
    UErrorCode status = U_BUFFER_OVERFLOW_ERROR;
    while (status == U_BUFFER_OVERFLOW_ERROR) {
        const std::span<char> free_space = buffer.reserve_space();
        char* target = free_space.data();
        status = U_ZERO_ERROR;
        ucnv_convertEx(to.get(), from.get(), &target, free_space.data() + free_space.size(), &source,
                       bytes.data() + bytes.size(), pivot.data(), &pivot_read, &pivot_write,
                       pivot.data() + pivot.size(), false, true, &status);
        buffer.commit_bytes(target - free_space.data());
    }
    if (U_FAILURE(status))
        throw_data_error("line {}: not {} text; check ‹encoding›", count_lines_in_prefix({bytes.data(), source}),
                         encoding);
    return buffer.finish();
}

/// Checks the characters that start from `begin` to before `end`.
void check_utf8(std::string_view text, std::size_t begin, std::size_t end) {
    const auto* const bytes = reinterpret_cast<const std::uint8_t*>(text.data());
    std::uint8_t highest = 0;  // of the bytes less one, so that a zero counts as high
    for (std::size_t at = begin; at < end; ++at) highest = std::max<std::uint8_t>(highest, bytes[at] - 1);
    if (highest < 0x7f) return;
    std::size_t at = begin;
    while (at > 0 && begin - at < 3 && U8_IS_TRAIL(bytes[at])) --at;
    // Four trailing bytes in a row are wrong in any case.
    if (U8_IS_TRAIL(bytes[at])) at = begin;
    while (at < end) {
        UChar32 code_point = 0;
        U8_NEXT(bytes, at, text.size(), code_point);
        if (code_point > 0) continue;
        throw_data_error("line {}: {}; save the table as UTF-8 text, or name its encoding, as in ‹encoding› {}",
                         count_lines_in_prefix(text.substr(0, at)),
                         code_point == 0 ? "a zero byte, which is not text" : "not UTF-8 text",
                         code_point == 0 ? "utf-16le" : "windows-1252");
    }
}

}  // namespace

Bytes decode_text(Bytes bytes, const std::string& encoding) {
    if (bytes.view.empty()) return bytes;
    UErrorCode status = U_ZERO_ERROR;
    std::int32_t mark_length = 0;
    const char* const marked = ucnv_detectUnicodeSignature(
        bytes.view.data(), static_cast<std::int32_t>(std::min<std::size_t>(bytes.view.size(), 8)), &mark_length,
        &status);
    bytes.view.remove_prefix(mark_length);
    const std::string name = marked != nullptr ? marked : encoding;
    if (!name.empty() && ucnv_compareNames(name.c_str(), "UTF-8") != 0)
        bytes = convert_to_utf8(bytes.view, name.c_str());
    parallel_for_chunks(bytes.view.size(), std::size_t{1} << 20, [&](std::size_t begin, std::size_t end) {
        check_utf8(bytes.view, begin, end);
        bytes.release_if_large(bytes.view.substr(begin, end - begin));
    });
    return bytes;
}

std::vector<std::string> require_utf8(std::vector<std::string> texts, std::string_view location) {
    for (const std::string& text : texts) {
        UErrorCode status = U_ZERO_ERROR;
        u_strFromUTF8(nullptr, 0, nullptr, text.data(), static_cast<std::int32_t>(text.size()), &status);
        if (status == U_INVALID_CHAR_FOUND)
            throw_data_error("{} has text that is not UTF-8; save the file again", location);
    }
    return texts;
}

}  // namespace gclust::io
