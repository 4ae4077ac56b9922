// Numbers distinct strings of bytes. It compares the bytes themselves, so no two states are ever taken for one.
#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

namespace gridwright {

/// Holds less than 4 GiB.
class StateTable {
public:
    std::uint32_t size() const { return static_cast<std::uint32_t>(ends_.size() - 1); }
    /// Valid until the next `add`.
    std::string_view operator[](std::uint32_t state) const {
        return {bytes_.data() + ends_[state], ends_[state + 1] - ends_[state]};
    }
    std::size_t memoryBytes() const {
        return bytes_.capacity() + ends_.capacity() * sizeof(std::uint32_t) + slots_.capacity() * sizeof(Slot);
    }

    /// Its number, and whether it is new.
    std::pair<std::uint32_t, bool> add(std::string_view state) {
        const auto hash = static_cast<std::uint32_t>(std::hash<std::string_view>()(state));
        Slot& slot =
            find(hash, [&](const Slot& other) { return other.hash == hash && (*this)[other.end - 1] == state; });
        if (slot.end != 0) return {slot.end - 1, false};
        bytes_ += state;
        ends_.push_back(static_cast<std::uint32_t>(bytes_.size()));
        slot = {hash, size()};
        if (size() > slots_.size() / 4 * 3)
            for (const Slot old : std::exchange(slots_, std::vector<Slot>(2 * slots_.size())))
                if (old.end != 0) find(old.hash, [](const Slot&) { return false; }) = old;
        return {size() - 1, true};
    }

private:
    struct Slot {
        std::uint32_t hash = 0; ///< It spares most comparisons a cache miss.
        std::uint32_t end = 0;  ///< A position in `ends_`, or 0 if the slot is empty.
    };

    Slot& find(std::size_t probe, const auto& matches) {
        for (;; ++probe)
            if (Slot& slot = slots_[probe & (slots_.size() - 1)]; slot.end == 0 || matches(slot)) return slot;
    }

    std::string bytes_;
    std::vector<std::uint32_t> ends_{0};
    std::vector<Slot> slots_ = std::vector<Slot>(64);
};

} // namespace gridwright
