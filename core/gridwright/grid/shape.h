// How a map's cells tile the plane. Whatever depends on whether they are squares or hexagons asks this.
#pragma once

#include <gridwright/base/point.h>
#include <gridwright/grid/moves.h>

#include <span>

namespace gridwright {

/// A cell is its column and row in every shape. In the plane, cell 0,0 of a square map has its centre at 0,0, and the
/// centres of cells that share a side are 1 apart.
struct Shape {
    enum class Kind : std::uint8_t {
        Square,
        HexRows,    ///< Hexagons with a corner at the top. Every other row is shifted half a cell to the right.
        HexColumns, ///< Hexagons with a side at the top. Every other column is shifted half a cell down.
    };
    /// Which rows or columns are shifted.
    enum class Stagger : std::uint8_t { Odd, Even };

    Kind kind = Kind::Square;
    Stagger stagger = Stagger::Odd;

    /// Whether cells also meet at corners alone, so that there are diagonal steps and a rule for them.
    bool hasDiagonals() const { return kind == Kind::Square; }
    bool isShifted(Cell cell) const {
        return kind != Kind::Square && ((kind == Kind::HexRows ? cell.y : cell.x) & 1) == (stagger == Stagger::Odd);
    }

    /// The steps to the cells that share a side with this one.
    Moves sides(Cell cell) const {
        if (kind == Kind::Square) return straightMoves;
        const Moves shifted = bit(SouthEast) | bit(kind == Kind::HexRows ? NorthEast : SouthWest);
        const Moves unshifted = bit(NorthWest) | bit(kind == Kind::HexRows ? SouthWest : NorthEast);
        return straightMoves | (isShifted(cell) ? shifted : unshifted);
    }
    bool shareSide(Cell a, Cell b) const { return sidesBetween(a, b) == 1; }

    /// Axial coordinates, in which equal offsets are equal moves in the plane, wherever they begin. Those of a square
    /// are its column and row. A hexagon's six neighbours are at 1,0 and 0,1 and 1,-1 and their opposites.
    Cell toAxial(Cell cell) const { return cell - skew(cell); }
    Cell fromAxial(Cell axial) const { return axial + skew(axial); }

    /// Where `cell` lands when the whole plane slides so that `from` lands on `to`.
    Cell translated(Cell cell, Cell from, Cell to) const {
        return fromAxial(toAxial(cell) + toAxial(to) - toAxial(from));
    }

    /// The fewest sides that must be crossed: the Manhattan distance between squares.
    int sidesBetween(Cell a, Cell b) const {
        const Cell offset = toAxial(b) - toAxial(a);
        const int sum = std::abs(offset.x) + std::abs(offset.y);
        return kind == Kind::Square ? sum : (sum + std::abs(offset.x + offset.y)) / 2;
    }

    /// The distances between columns and between rows.
    Point pitch() const {
        constexpr float hexPitch = 0.8660254F;
        return {kind == Kind::HexColumns ? hexPitch : 1, kind == Kind::HexRows ? hexPitch : 1};
    }

    Point centreOf(Cell cell) const {
        const Point centre{static_cast<float>(cell.x) * pitch().x, static_cast<float>(cell.y) * pitch().y};
        return isShifted(cell) ? centre + (kind == Kind::HexRows ? Point{0.5F, 0} : Point{0, 0.5F}) : centre;
    }

    /// The cell whose centre is nearest.
    Cell cellAt(Point point) const;

    /// The corners of any cell, from its centre, clockwise.
    std::span<const Point> corners() const;

    /// The ends of the side between two cells that share one.
    std::array<Point, 2> sideBetween(Cell a, Cell b) const;

    /// The top left and the bottom right of the box round these cells.
    std::array<Point, 2> boxRound(Rect cells) const;

    /// The shape of a piece of the map whose top left cell is `origin`.
    Shape seenFrom(Cell origin) const;

    bool operator==(const Shape& other) const {
        return kind == other.kind && (kind == Kind::Square || stagger == other.stagger);
    }

private:
    /// How many whole cells the shifts of all the rows or columns up to this one add up to.
    Cell skew(Cell cell) const {
        if (kind == Kind::Square) return {};
        const int lead = stagger == Stagger::Even;
        return kind == Kind::HexRows ? Cell{(cell.y + lead) >> 1, 0} : Cell{0, (cell.x + lead) >> 1};
    }
};

inline constexpr std::array<std::string_view, 3> shapeNames{"square", "hex-rows", "hex-columns"};
inline constexpr std::array<std::string_view, 2> staggerNames{"odd", "even"};

} // namespace gridwright
