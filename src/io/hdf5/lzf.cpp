#include "io/hdf5/lzf.hpp"

#include "io/hdf5/library.hpp"

namespace gclust::io::hdf5 {
namespace {

std::size_t apply_lzf_filter(unsigned flags, std::size_t /*count*/, const unsigned* /*parameters*/, std::size_t size,
                             std::size_t* capacity, void** buffer) {
    if ((flags & H5Z_FLAG_REVERSE) == 0) return 0;
    // A back reference of 3 bytes copies at most 264.
    constexpr std::size_t max_lzf_ratio = 88;
    const std::size_t max_size = max_lzf_ratio * size;
    auto* const destination = static_cast<char*>(H5allocate_memory(max_size, false));
    if (destination == nullptr) return 0;
    const auto decompressed_size = decompress_lzf({static_cast<const char*>(*buffer), size}, {destination, max_size});
    H5free_memory(*buffer);
    *buffer = destination;
    *capacity = max_size;
    return decompressed_size.value_or(0);
}

}  // namespace

// A control byte's top three bits are 0 before a literal run, and otherwise the length of a back reference.
std::optional<std::size_t> decompress_lzf(std::span<const char> compressed, std::span<char> destination) {
    const auto get_byte = [&](std::size_t index) -> std::size_t {
        return static_cast<unsigned char>(compressed[index]);
    };
    std::size_t size = 0;
    while (!compressed.empty()) {
        const std::size_t high = get_byte(0) >> 5U, low = get_byte(0) & 31U;
        const std::size_t operand_size = high == 0 ? low + 1 : high == 7 ? 2 : 1;
        if (operand_size >= compressed.size()) return {};
        const std::size_t length = high == 0 ? operand_size : high + 2 + (high == 7 ? get_byte(1) : 0);
        const std::size_t distance = high == 0 ? 0 : (low << 8U) + get_byte(operand_size) + 1;
        if (distance > size || length > destination.size() - size) return {};
        // A back reference may overlap its destination, so the copy goes byte by byte.
        const char* const source = high == 0 ? &compressed[1] : &destination[size - distance];
        for (std::size_t i = 0; i < length; ++i) destination[size++] = source[i];
        compressed = compressed.subspan(1 + operand_size);
    }
    return size;
}

void register_lzf() {
    static const H5Z_class2_t description{H5Z_CLASS_T_VERS, lzf_filter,      0, 1, "lzf", nullptr,
                                          nullptr,          apply_lzf_filter};
    const Lock lock;
    if (H5Zfilter_avail(lzf_filter) <= 0) H5Zregister(&description);
}

}  // namespace gclust::io::hdf5
