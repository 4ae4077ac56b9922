// Copying, clearing, pasting and moving rectangles of a map. A barrier or a link belongs to a rectangle when both of
// its cells are inside.
#pragma once

#include <gridwright/grid/map.h>

namespace gridwright {

/// What an operation could not keep.
struct Dropped {
    std::int64_t barriers = 0;
    std::int64_t links = 0;

    bool empty() const { return barriers == 0 && links == 0; }
    bool operator==(const Dropped&) const = default;
};

/// Such as "3 barriers and 1 link". It is empty for none.
std::string toString(Dropped dropped);

/// How many fewer `after` has. It tells the user what resizing, generating or importing cost.
Dropped droppedBetween(const Map& before, const Map& after);

/// The cells, terrains, barriers and links of `area` as a map of their own, staggered so that they keep their form.
/// Its size must pass `checkMapSize`. Where `area` reaches outside, the cells are ground.
Map copyPiece(const Map& map, Rect area);

/// Turns the cells of `area` to ground, and removes its barriers and links.
void clearArea(Map& map, Rect area);

/// Where the cells of a piece land on a map, when its top left cell is put on `origin`. Hexagons keep their form, so
/// where the stagger differs every other line lands one cell aside.
struct Landing {
    Shape piece;
    Shape map;
    Cell origin;

    Cell onMap(Cell inPiece) const;
    Cell inPiece(Cell onMap) const;

    /// The smallest rectangle that holds all the cells of a piece of this size.
    Rect boundsOf(Size size) const;
};

/// Replaces what lies under the piece, whose cells must hold the map's terrains: see `mergeTerrains`. It drops what
/// lands off the map, and all the barriers of a piece of another kind of shape.
Dropped pastePiece(Map& map, const Map& piece, Cell origin);

/// Clears `area`, which is within the map, and pastes it at `origin`. A link with one end inside keeps its other end.
Dropped moveArea(Map& map, Rect area, Cell origin);

} // namespace gridwright
