// Puts a level's objects on the cells of the map that was made of it.
#pragma once

#include <gridwright/io/levels/level.h>

namespace gridwright::levels {

class MapFrame {
public:
    /// A cell of `map` is `side` of the level's units wide.
    MapFrame(const Level& level, const Map& map, int side);

    /// Nothing if it is off the map. The map's far edges count as its last cells.
    std::optional<Cell> cellAt(Vec2 position) const;

    /// The object's place and outline, cut to the map. Its area is empty if it is off the map.
    Zone zoneOf(const Object& object) const;

    /// The cells of a line's points, with those off the map moved to its edge. Empty if all of it is off the map.
    std::vector<Cell> cellsAlong(const Points& points) const;

    /// Whether it is under two cells each way, as an entity that merely sticks out of its cell is.
    bool isSmall(const Object& object) const;

    /// The sides of cells that a line runs along, each as the step across it from the line's left to its right.
    std::vector<std::pair<Cell, Cell>> sidesAlong(const Points& points) const;

private:
    /// In the map's plane, moved so that cell 0,0 has its centre at 0.5,0.5.
    Vec2 onMap(Vec2 position) const { return (position - origin_) / side_; }
    Box boxOf(const Points& points) const;
    Vec2 centreOf(Cell cell) const;
    Cell nearestCell(Vec2 place) const;
    Rect cellsCentredIn(const Box& box) const;
    /// Whether the corners are just those of the box round `area`.
    bool isBoxRound(const Points& corners, Rect area) const;

    gridwright::Shape shape_;
    Rect bounds_;
    Vec2 origin_;
    double side_;
};

} // namespace gridwright::levels
