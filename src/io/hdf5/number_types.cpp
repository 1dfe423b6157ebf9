#include "io/hdf5/number_types.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <limits>
#include <type_traits>
#include <utility>

namespace gclust::io::hdf5 {
namespace {

template <class Stored, class Value>
void convert_stored_values(const char* __restrict bytes, std::span<Value> values) {
    Value* __restrict const destination = values.data();
    for (std::size_t i = 0; i < values.size(); ++i) {
        Stored stored;
        std::memcpy(&stored, bytes + i * sizeof stored, sizeof stored);
        if constexpr (std::is_floating_point_v<Value>) {
            destination[i] = static_cast<Value>(stored);
        } else {
            constexpr Value max_value = std::numeric_limits<Value>::max();
            bool is_in_range = false;
            if constexpr (std::is_integral_v<Stored>) {
                is_in_range = std::in_range<Value>(stored);
            } else {
                is_in_range = stored >= 0 && static_cast<double>(stored) <= max_value;
            }
            // NOLINTNEXTLINE(bugprone-signed-char-misuse): std::int8_t is a number here
            destination[i] = is_in_range ? static_cast<Value>(stored) : max_value;
        }
    }
}

template <class... Stored>
struct TypeList {
    static constexpr std::array widths{sizeof(Stored)...};
    template <class Value>
    static constexpr std::array converters{convert_stored_values<Stored, Value>...};
};

using NativeTypes = TypeList<double, float, std::int8_t, std::uint8_t, std::int16_t, std::uint16_t, std::int32_t,
                             std::uint32_t, std::int64_t, std::uint64_t>;

/// In the order of `NativeTypes`.
std::array<hid_t, NativeTypes::widths.size()> get_native_type_ids() {
    return {H5T_NATIVE_DOUBLE, H5T_NATIVE_FLOAT, H5T_NATIVE_INT8,   H5T_NATIVE_UINT8, H5T_NATIVE_INT16,
            H5T_NATIVE_UINT16, H5T_NATIVE_INT32, H5T_NATIVE_UINT32, H5T_NATIVE_INT64, H5T_NATIVE_UINT64};
}

}  // namespace

NumberType::NumberType(hid_t stored_type) {
    const std::array ids = get_native_type_ids();
    const auto match = std::ranges::find_if(ids, [&](hid_t id) { return H5Tequal(id, stored_type) > 0; });
    if (match != ids.end()) index_ = match - ids.begin();
}

hid_t NumberType::get_id() const { return get_native_type_ids().at(index_); }

std::size_t NumberType::get_width() const { return NativeTypes::widths.at(index_); }

template <class Value>
void NumberType::convert_values(const char* bytes, std::span<Value> values) const {
    NativeTypes::converters<Value>.at(index_)(bytes, values);
}

template void NumberType::convert_values(const char*, std::span<float>) const;
template void NumberType::convert_values(const char*, std::span<double>) const;
template void NumberType::convert_values(const char*, std::span<std::uint32_t>) const;

}  // namespace gclust::io::hdf5
