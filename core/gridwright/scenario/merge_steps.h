// What the steps of `mergeImport` share. All their cells are those of the canvas, which covers both maps.
#pragma once

#include <gridwright/scenario/baseline.h>
#include <gridwright/scenario/merge.h>

namespace gridwright::merging {

/// One of the three versions.
struct Version {
    Map map{Grid()}; ///< Outside `bounds` its cells are ground.
    World world;
    Rect bounds;
};

/// Counts things by their kind, in the order in which the kinds first come.
class Tally {
public:
    void add(std::string_view kind, std::int64_t count = 1);

    /// Such as "3 cells" and "1 zone".
    std::vector<std::string> phrases() const;

private:
    std::vector<std::pair<std::string_view, std::int64_t>> counts_;
};

struct Merge {
    const MergeChoices& choices;
    bool hasBase = false;   ///< Without one, nothing tells the user's changes from the source's.
    bool newGround = false; ///< The user placed things on another map, so a wall under one is never meant.
    Version base;
    Version mine;
    Version source;

    Cell shift;
    std::vector<std::string> movedMaps;
    Rect frame;    ///< The bounds that the two sides' changes of size give.
    Rect extended; ///< The same, grown to hold what the user keeps outside it.
    Map map{Grid()};
    World world;
    Paths paths;

    std::vector<MergeConflict> conflicts;
    Tally changed;
    Tally kept;
    std::vector<std::pair<std::string, Cell>> moved;
    std::vector<std::string> lost;

    /// Lists the conflict, and says whether the source's side was chosen.
    bool takesSource(MergeConflict conflict);

    /// Asks whether the work on `subject` is to follow it by a `guess` that no file states.
    bool followsGuess(std::string key, const std::string& subject, Cell guess, MergeSide advised = MergeSide::Source);

    /// As `takesSource`, for something of the user's that the source's new size cuts off. If it is kept, the map
    /// extends to it.
    bool cutsOff(MergeConflict conflict);
};

inline Rect cellRect(Cell cell) {
    return Rect::at(cell, {1, 1});
}

inline bool encloses(Rect outer, Rect inner) {
    return outer.united(inner) == outer;
}

/// The baseline's map, with a table whose ground is the scenario's.
Map baseMapOf(const Scenario& scenario);

/// The baseline's map as the scenario's would be if it had only been resized. Without one, bare ground.
Map unpaintedMap(const Scenario& scenario);

void forEachPaintedCell(const Grid& grid, const Grid& unpainted, auto visit) {
    for (const Rect area : grid.changesSince(unpainted))
        for (int y = area.y; y < area.bottom(); ++y)
            for (Cell cell{area.x, y}; cell.x < area.right(); ++cell.x)
                if (grid.at(cell) != unpainted.at(cell)) visit(cell);
}

/// "1 cell" or "3 cells".
std::string counted(std::int64_t count, std::string_view kind);

/// "3,4" or "3,4 to 6,5".
std::string placeText(Rect area);

/// Gives the cells and the rules of `imported` the scenario's symbols, and returns the scenario's table with the
/// terrains that it lacked.
Result<Terrains> matchTerrains(const Scenario& scenario, Map& imported, bool sameSource);

/// Gives each imported item the id of the scenario's item that came from it, or a new one.
void matchIds(const Scenario& scenario, World& imported);

/// What to add to a cell of `before` to get the same place in `after`. It is `stated` unless the maps plainly say
/// otherwise.
Cell findOffset(const Map& before, const Map& after, Cell stated);

/// Moves the work on each map of a world to where that map now lies. The scenario must have a baseline. Fails if the
/// old places and the new are too far apart.
Status followMaps(Merge& merge, Scenario& scenario, const Map& imported);

// The steps, in their order.
void mergeFrame(Merge& merge);
void mergeShape(Merge& merge);
void mergeCells(Merge& merge);
void mergeBarriers(Merge& merge);
void mergeMarkersAndLinks(Merge& merge);
void mergeWorld(Merge& merge);
/// Finds what the user placed that is now in a wall or off the map. `markers` are those that the stops were put on.
void rescueStranded(Merge& merge, const Markers& markers);

} // namespace gridwright::merging
