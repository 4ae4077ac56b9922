// One bitmap for each straight direction, with a bit set where a scan of jps stops: at walls and jump points.
#pragma once

#include <gridwright/search/common/search_map.h>

#include <cstring>

namespace gridwright {

static_assert(std::endian::native == std::endian::little, "scans read bytes as words");

/// Each bitmap is rotated so that its direction runs from low bits to high. A scan loads a word and counts its zeros.
/// A bit depends only on the 3 x 3 cells round it, so an edit updates it in constant time.
class ScanBitmaps {
public:
    using Position = std::ptrdiff_t;

    /// The bits are not valid until `build` has run.
    explicit ScanBitmaps(const SearchMap& map);
    SlicedTask build(const SearchMap& map);
    void refresh(const SearchMap& map, Rect area);

    Position position(int direction, Cell cell) const { return layouts_[direction].origin + advance(direction, cell); }

    /// How the position in a direction's bitmap changes over `offset`.
    Position advance(int direction, Cell offset) const {
        return layouts_[direction].perX * offset.x + layouts_[direction].perY * offset.y;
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
    struct Layout {
        Position origin = 0;
        Position perX = 0;
        Position perY = 0;
    };

    void refreshTile(const SearchMap& map, Cell corner, int direction);

    std::array<Layout, 8> layouts_{};
    std::vector<std::uint8_t> bytes_;
};

} // namespace gridwright
