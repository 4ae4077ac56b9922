// For each straight direction, a bit a cell that says "a scan stops here": at a wall or a jump point.
#pragma once

#include <gridwright/search/search_map.h>

#include <cstring>

namespace gridwright {

static_assert(std::endian::native == std::endian::little, "scans read bytes as words");

/// Each plane is turned so that its direction runs along rising bits, and a scan is a load and a count of zeros.
/// A bit depends only on the 3 x 3 cells round it, so an edit updates it in constant time.
class StopPlanes {
public:
    using Position = std::ptrdiff_t;

    /// They mean nothing until they are built.
    explicit StopPlanes(const SearchMap& map);
    Instalments build(const SearchMap& map);
    void refresh(const SearchMap& map, Rect area);

    Position position(int direction, Cell cell) const { return planes_[direction].origin + advance(direction, cell); }

    /// How the position in a direction's plane changes over `offset`.
    Position advance(int direction, Cell offset) const {
        return planes_[direction].perX * offset.x + planes_[direction].perY * offset.y;
    }

    /// The steps from a cell of the map to the next stop. The border ends every scan.
    int scan(Position from) const {
        const auto load = [&](Position at) {
            std::uint64_t word = 0;
            std::memcpy(&word, &bytes_[at >> 3], sizeof word);
            return word;
        };
        const Position first = from + 1;
        if (const std::uint64_t word = load(first) >> (first & 7)) [[likely]]
            return 1 + std::countr_zero(word);
        for (Position at = (first & ~Position{7}) + 64;; at += 64)
            if (const std::uint64_t word = load(at)) return static_cast<int>(at - from) + std::countr_zero(word);
    }

private:
    struct Plane {
        Position origin = 0;
        Position perX = 0;
        Position perY = 0;
    };

    void refreshTile(const SearchMap& map, Cell corner, int direction);

    std::array<Plane, 8> planes_{};
    std::vector<std::uint8_t> bytes_;
};

} // namespace gridwright
