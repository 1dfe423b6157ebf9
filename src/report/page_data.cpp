#include "report/page_data.hpp"

#include <fmt/format.h>

#include <boost/archive/iterators/base64_from_binary.hpp>
#include <boost/archive/iterators/transform_width.hpp>
#include <cmath>

#include "core/fields.hpp"
#include "io/compression/gzip.hpp"

namespace gclust::page {

double round_to_decimals(double value, int decimals) {
    const double scale = std::pow(10, decimals);
    return std::round(value * scale) / scale;
}

double round_to_float_digits(double value) {
    return std::isfinite(value) ? parse_number(fmt::format("{}", static_cast<float>(value))).value_or(value) : value;
}

std::string pack_text(std::string_view text) {
    const std::string packed = io::compress_gzip(text);
    // Browsers do not need base64's padding.
    using namespace boost::archive::iterators;
    using Digits = base64_from_binary<transform_width<std::string::const_iterator, 6, 8>>;
    return {Digits(packed.cbegin()), Digits(packed.cend())};
}

std::string pack_json(const Json& data) { return pack_text(data.dump(-1, ' ', false, Json::error_handler_t::replace)); }

}  // namespace gclust::page
