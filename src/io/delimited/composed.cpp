#include "io/composed.hpp"

#include <unicode/normalizer2.h>
#include <unicode/uchar.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <cstdint>
#include <new>

namespace gclust {

std::string normalize_unicode(std::string_view text) {
    if (std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; })) return std::string(text);
    UErrorCode status = U_ZERO_ERROR;
    const icu::Normalizer2* const composer = icu::Normalizer2::getNFCInstance(status);
    const icu::Normalizer2* const decomposer = icu::Normalizer2::getNFKDInstance(status);
    if (U_FAILURE(status)) throw std::bad_alloc();
    const auto input = icu::UnicodeString::fromUTF8({text.data(), static_cast<std::int32_t>(text.size())});
    icu::UnicodeString mapped, plain;
    for (std::int32_t index = 0; index < input.length(); index = input.moveIndex32(index, 1)) {
        const UChar32 character = input.char32At(index);
        const bool is_wide = u_getIntPropertyValue(character, UCHAR_DECOMPOSITION_TYPE) == U_DT_WIDE;
        if (u_charType(character) == U_SPACE_SEPARATOR) {
            mapped.append(u' ');
        } else if (is_wide && u_isalnum(character) && decomposer->getDecomposition(character, plain)) {
            mapped.append(plain);
        } else if (character != u'\u200b' && character != u'\ufeff') {
            mapped.append(character);
        }
    }
    std::string result;
    return composer->normalize(mapped.trim(), status).toUTF8String(result);
}

}  // namespace gclust
