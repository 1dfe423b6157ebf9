#pragma once

#include <string>
#include <string_view>

namespace gclust {

/// `text` in NFC, with ASCII for no-break spaces and for full-width letters and digits, and without zero-width spaces.
/// Labels that look equal then compare equal. NFKC would also change units such as `µm²`.
std::string normalize_unicode(std::string_view text);

}  // namespace gclust
