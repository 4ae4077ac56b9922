// Rasterises a level's blocks and shapes into one array of terrains, and the barriers between them.
#pragma once

#include <gridwright/io/levels/cover.h>

namespace gridwright::levels {

class Canvas {
public:
    /// Covers the level with cells of `side` units, all of the first terrain, unless they are too many.
    static Result<Canvas> over(const Level& level, int side, const Terrains& terrains);

    std::span<TerrainId> cells() { return cells_; }
    std::span<const TerrainId> cells() const { return cells_; }

    /// Paints each cell by the swatch under its centre. A zero in `terrains` leaves it as it is.
    void paint(const Block& block, std::span<const TerrainId> terrains);

    /// Paints what it covers. The sides among that become barriers if the terrain is blocked.
    void paint(const Shape& shape, TerrainId terrain);

    /// What a swatch's shape covers, to be stamped on each of the level's cells that holds the swatch.
    Cover stampOf(const Shape& shape);
    void stamp(const Cover& cover, Cell levelCell, TerrainId terrain);

    /// Call after each layer. A wall is often made of boxes that overlap, so a thin one takes up a cell only where the
    /// others have left a step across it.
    void closeCrossings();

    /// Bars the steps into one of the level's cells by these sides.
    void closeSides(Cell levelCell, Moves sides);

    void paintOutside(std::span<const Rect> areas, TerrainId terrain);

    /// Call once all is painted. It stops the diagonal steps that would squeeze through thin shapes, and fails if
    /// painting was given up as too much work.
    Status finish();

    /// These join squares of `mapping.cellSize` cells into one.
    Grid toGrid(const Mapping& mapping) const;
    Result<Barriers> toBarriers(const Mapping& mapping) const;

private:
    /// A cell's steps that shapes lie across. For its diagonal steps the two tell a filled shape from a line.
    struct Sides {
        std::uint8_t barred = 0;
        std::uint8_t bothWays = 0;
    };

    struct Crossing {
        Cell from; ///< The nearer cell, which is on the canvas.
        Cell to;
        TerrainId terrain;
    };

    Canvas(const Level& level, Size size, int side, const Terrains& terrains);

    Vec2 toAxial(Vec2 offset) const;
    Cover coverWithin(Rect clip, const Shape& shape, Vec2 origin);
    bool spend(std::int64_t work);
    void paint(const Cover& cover, Cell axial, TerrainId terrain);
    void paintRun(Cover::Run run, TerrainId terrain);
    void bar(Cell from, Cell to, bool bothWays);
    void stopSqueeze(Cell from, Cell to, bool byLine);

    bool contains(Cell cell) const { return Rect::at({}, size_).contains(cell); }
    std::size_t indexOf(Cell cell) const { return static_cast<std::size_t>(cell.y) * size_.width + cell.x; }
    bool isBlocked(Cell cell) const { return blocked_[cells_[indexOf(cell)]]; }
    bool isBarred(Cell from, Cell to) const {
        return (sides_[indexOf(from)].bothWays & bit(directionOf(to - from))) != 0;
    }

    Cell origin_;
    Size size_;
    int side_;
    gridwright::Shape shape_;
    Vec2 firstCentre_; ///< In the level's units.
    Terrains terrains_;
    PerTerrain<bool> blocked_{};
    std::vector<TerrainId> cells_;
    std::vector<Sides> sides_;        ///< Empty until a step is barred.
    std::vector<Crossing> crossings_; ///< Those that are not closed yet.
    TerrainId lineTerrain_ = 0;
    std::int64_t work_ = 0;
};

} // namespace gridwright::levels
