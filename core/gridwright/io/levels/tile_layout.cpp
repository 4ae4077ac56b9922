#include <gridwright/io/levels/tile_layout.h>

#include <gridwright/base/portable_math.h>
#include <gridwright/base/text.h>
#include <gridwright/io/levels/hex_tiles.h>

#include <cmath>
#include <numbers>

namespace gridwright::levels {
namespace {

template <typename Enum>
Enum mapChoice(pugi::xml_node map, const char* name, std::span<const std::string_view> names) {
    const std::string_view text = trimmed(map.attribute(name).value());
    if (const auto choice = text.empty() ? Enum{} : parseEnum<Enum>(names, text)) return *choice;
    throw TiledError{map, concat("the map's ", name, " must be ", listChoices(names), ", not \"", text, '"')};
}

/// Tiled halves in whole pixels, so it may space tiles by one less than their size.
HexTiles staggeredTiles(pugi::xml_node map, Vec2 tile, double side) {
    using Kind = gridwright::Shape::Kind;
    constexpr std::array<std::string_view, 2> axes{"y", "x"};
    const bool rows = mapChoice<int>(map, "staggeraxis", axes) == 0;
    const auto spaced = [](double length, double flat) {
        return std::max(1.0, 2 * std::trunc((length - flat) / 2) + flat);
    };
    return {{rows ? Kind::HexRows : Kind::HexColumns,
             mapChoice<gridwright::Shape::Stagger>(map, "staggerindex", staggerNames)},
            {spaced(tile.x, rows ? 0 : side), spaced(tile.y, rows ? side : 0)},
            side};
}

double determinantOf(const Affine& affine) {
    return affine.xAxis.x * affine.yAxis.y - affine.yAxis.x * affine.xAxis.y;
}

} // namespace

Affine chained(const Affine& outer, const Affine& inner) {
    const Affine linear = linearPartOf(outer);
    return {linear(inner.xAxis), linear(inner.yAxis), outer(inner.origin)};
}

Affine inverseOf(const Affine& affine) {
    const double determinant = determinantOf(affine);
    const Affine linear{Vec2{affine.yAxis.y, -affine.xAxis.y} / determinant,
                        Vec2{-affine.yAxis.x, affine.xAxis.x} / determinant};
    return chained(linear, movingBy(affine.origin * -1));
}

Affine movingBy(Vec2 offset) {
    return {.origin = offset};
}

Affine scalingBy(Vec2 factors) {
    return {{factors.x, 0}, {0, factors.y}};
}

Affine turningBy(double degrees) {
    const double radians = degrees * (std::numbers::pi / 180);
    const auto snap = [](double value) { return std::abs(value) <= 1e-12 ? 0 : value; };
    const Vec2 xAxis{snap(portable::cos(radians)), snap(portable::sin(radians))};
    return {xAxis, {-xAxis.y, xAxis.x}};
}

Points mapped(Points points, const Affine& affine) {
    constexpr double grain = 1 << 24;
    for (Vec2& point : points) {
        const Vec2 fine = affine(point) * grain;
        point = Vec2{std::round(fine.x), std::round(fine.y)} / grain;
    }
    return points;
}

Affine isometricProjection(Vec2 tile, int rows) {
    // Objects are measured in tile heights along both axes.
    const double across = tile.x / tile.y / 2;
    return {{across, 0.5}, {-across, 0.5}, {std::trunc(rows * tile.x / 2), 0}};
}

TileLayout::TileLayout(pugi::xml_node map) {
    constexpr std::array<std::string_view, 5> names{"orthogonal", "isometric", "oblique", "hexagonal", "staggered"};
    orientation = mapChoice<Orientation>(map, "orientation", names);
    tile = toVec2({wholeOf(map, "tilewidth", 1), wholeOf(map, "tileheight", 1)});
    toPixels = scalingBy(tile);
    foot = {-tile.x / 2, tile.y / 2};
    if (orientation == Orientation::Isometric) {
        objectToPixels = isometricProjection(tile, wholeOf(map, "height", 0));
        toPixels = chained(objectToPixels, scalingBy({tile.y, tile.y}));
    } else if (orientation == Orientation::Oblique) {
        objectToPixels = {{1, numberOf(map, "skewy", 0) / tile.x}, {numberOf(map, "skewx", 0) / tile.y, 1}};
        toPixels = chained(objectToPixels, toPixels);
        if (std::abs(determinantOf(toPixels)) < 0.5) throw TiledError{map, "the map's skew flattens it to a line"};
        foot = toPixels({-0.5, 0.5});
    } else if (orientation != Orientation::Orthogonal) {
        const bool hexagonal = orientation == Orientation::Hexagonal;
        const HexTiles tiles = staggeredTiles(map, tile, hexagonal ? wholeOf(map, "hexsidelength", 0, 0) : 0);
        staggered = tiles.shape;
        if (hexagonal) shape = staggered;
        const Vec2 half = tiles.size / 2;
        foot = {-half.x, half.y};
        toPixels = hexagonal ? scalingBy({tiles.pitch().x / shape.pitch().x, tiles.pitch().y / shape.pitch().y})
                             : Affine{half, foot};
        toPixels.origin = tiles.centreOf({}) - toPixels(toVec2(cellOf({})) + Vec2{0.5, 0.5});
    }
}

Cell TileLayout::cellOf(Cell saved) const {
    if (orientation != Orientation::Staggered) return saved;
    const int shift = staggered.isShifted(saved);
    const Cell halves = staggered.kind == gridwright::Shape::Kind::HexRows ? Cell{2 * saved.x + shift, saved.y}
                                                                           : Cell{saved.x, 2 * saved.y + shift};
    const int column = (halves.x + halves.y) >> 1;
    return {column, halves.y - column};
}

Rect TileLayout::cellsOf(Rect saved) const {
    if (saved.empty()) return saved;
    // Two rows and two columns at each corner hold both the shifted and the unshifted tiles.
    Rect cells;
    for (const int x : {saved.x, saved.x + 1, saved.right() - 2, saved.right() - 1})
        for (const int y : {saved.y, saved.y + 1, saved.bottom() - 2, saved.bottom() - 1})
            cells = cells.united(Rect::at(cellOf(saved.clamp({x, y})), {1, 1}));
    return cells;
}

Cell TileLayout::cellsIn(Vec2 offset) const {
    // Among diamonds an offset is how high a layer is drawn, and not where it stands.
    if (hasDiamonds()) return {};
    const Vec2 plane = inverseOf(linearPartOf(toPixels))(offset);
    const auto rounded = [](double cells, int step) {
        return step * static_cast<int>(std::clamp<double>(std::round(cells / step), -maxMapSide, maxMapSide));
    };
    // Moving hexagons by an odd number of rows would change which are shifted.
    return {rounded(plane.x / shape.pitch().x, shape.kind == gridwright::Shape::Kind::HexColumns ? 2 : 1),
            rounded(plane.y / shape.pitch().y, shape.kind == gridwright::Shape::Kind::HexRows ? 2 : 1)};
}

} // namespace gridwright::levels
