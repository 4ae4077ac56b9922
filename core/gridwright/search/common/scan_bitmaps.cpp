#include <gridwright/search/common/scan_bitmaps.h>

namespace gridwright {

ScanBitmaps::ScanBitmaps(const SearchMap& map) : bytes_(map.padded().area() / 2 + sizeof(std::uint64_t), 0xff) {
    const Position width = map.padded().width;
    const Position height = map.padded().height;
    const Position area = width * height;
    layouts_[East] = {0, 1, width};
    layouts_[West] = {area + width - 1, -1, width};
    layouts_[South] = {2 * area, height, 1};
    layouts_[North] = {3 * area + height - 1, height, -1};
    for (Layout& layout : layouts_)
        layout.origin += layout.perX + layout.perY; // The border.
}

SlicedTask ScanBitmaps::build(const SearchMap& map) {
    refresh(map, map.bounds()); // In one slice, as it takes less time than building the SearchMap did.
    co_return;
}

void ScanBitmaps::refresh(const SearchMap& map, Rect area) {
    for (int y = (area.y + 1) / 8 * 8 - 1; y < area.bottom(); y += 8)
        for (int x = (area.x + 1) / 8 * 8 - 1; x < area.right(); x += 8)
            for (const int direction : {North, West, East, South})
                refreshTile(map, {x, y}, direction);
}

/// Updates 8 x 8 cells, with a row's eight ranks as one word.
void ScanBitmaps::refreshTile(const SearchMap& map, Cell corner, int direction) {
    constexpr std::uint64_t lowBits = 0x0101010101010101;
    const bool horizontal = steps[direction].y == 0;
    const bool reversed = direction == West || direction == North;
    const SearchMap::Index side = map.offset(horizontal ? South : East);
    // As in JumpRules::forced: a scan stops where a wall beside it ends, here or one step on.
    const SearchMap::Index wall = allowsDiagonal(map.rules().diagonal, true, false) ? 0 : -map.offset(direction);
    const SearchMap::Index gap = wall + map.offset(direction);

    std::uint64_t columns = 0;
    for (int row = 0; row < 8; ++row) {
        const std::uint8_t* ranks = map.ranks() + map.indexOf({corner.x, corner.y + row});
        const auto blocked = [&](SearchMap::Index offset) {
            std::uint64_t word = 0;
            std::memcpy(&word, ranks + offset, sizeof word);
            return word;
        };
        const std::uint64_t stops = ((blocked(0) | (blocked(wall + side) & ~blocked(gap + side)) |
                                      (blocked(wall - side) & ~blocked(gap - side))) /
                                     SearchMap::blockedRank) &
                                    lowBits;
        if (horizontal) // The product gathers a bit from each byte into the top one.
            bytes_[position(direction, {corner.x, corner.y + row}) >> 3] =
                (stops * (reversed ? 0x8040201008040201 : 0x0102040810204080)) >> 56;
        else
            columns |= stops << (reversed ? 7 - row : row);
    }
    if (horizontal) return;
    for (int column = 0; column < 8; ++column)
        bytes_[position(direction, {corner.x + column, corner.y}) >> 3] = columns >> 8 * column;
}

} // namespace gridwright
