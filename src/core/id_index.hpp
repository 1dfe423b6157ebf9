#pragma once

#include <bit>
#include <cstring>
#include <string_view>
#include <utility>
#include <vector>

#include "core/random.hpp"
#include "gclust/core/matrix.hpp"

namespace gclust {

/// Assigns consecutive indices to distinct ids in insertion order. The ids must outlive it. It serves millions of
/// lookups, so it is a flat open-addressing hash table.
class IdIndex {
public:
    static constexpr Index none = std::numeric_limits<Index>::max();

    explicit IdIndex(std::size_t expected) : slots_(std::bit_ceil(2 * expected + 2)) {}

    std::size_t size() const { return ids_.size(); }
    const std::vector<std::string_view>& get_ids() const { return ids_; }
    Index find(std::string_view id) const { return slots_[find_slot(id)].number; }
    bool contains(std::string_view id) const { return find(id) != none; }
    Index add(std::string_view id) {
        Slot& slot = slots_[find_slot(id)];
        if (slot.number != none) return slot.number;
        slot = {load_ends(id), static_cast<Index>(id.size()), static_cast<Index>(ids_.size())};
        ids_.push_back(id);
        if (2 * ids_.size() > slots_.size()) grow_table();
        return ids_.size() - 1;
    }

private:
    /// The first and last bytes. With the length they identify an id of up to 16 bytes without a string comparison.
    using Ends = std::pair<std::uint64_t, std::uint64_t>;

    struct Slot {
        Ends ends;
        Index length = 0;
        Index number = none;
    };

    template <class Word>
    static Ends load_end_words(std::string_view id) {
        Word first = 0, last = 0;
        std::memcpy(&first, id.data(), sizeof first);
        std::memcpy(&last, id.data() + id.size() - sizeof last, sizeof last);
        return {first, last};
    }

    static Ends load_ends(std::string_view id) {
        if (id.size() >= 8) return load_end_words<std::uint64_t>(id);
        if (id.size() >= 4) return load_end_words<std::uint32_t>(id);
        return id.size() >= 2 ? load_end_words<std::uint16_t>(id)
               : id.empty()   ? Ends()
                              : load_end_words<std::uint8_t>(id);
    }

    std::size_t find_slot(std::string_view id) const {
        const Ends ends = load_ends(id);
        const bool is_long = id.size() > sizeof ends;
        const std::size_t mask = slots_.size() - 1;
        for (std::size_t at = is_long ? std::hash<std::string_view>()(id) : Random(ends.first, ends.second).draw_bits();
             ; ++at) {
            const Slot& slot = slots_[at & mask];
            if (slot.number == none) return at & mask;
            if (slot.ends == ends && slot.length == id.size() && (!is_long || ids_[slot.number] == id))
                return at & mask;
        }
    }

    void grow_table() {
        for (const Slot& slot : std::exchange(slots_, std::vector<Slot>(2 * slots_.size()))) {
            if (slot.number != none) slots_[find_slot(ids_[slot.number])] = slot;
        }
    }

    std::vector<std::string_view> ids_;
    std::vector<Slot> slots_;
};

}  // namespace gclust
