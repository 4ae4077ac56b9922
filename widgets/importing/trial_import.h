// The map that a mapping would make, and what becomes of each object, for the import dialog to show. It may take long.
#pragma once

#include <gridwright/io/levels/objects.h>
#include <gridwright/io/levels/objects_fields.h>

#include <QString>

namespace gridwright {

/// What one of the level's objects has become.
struct ObjectOutcome {
    std::optional<levels::ItemKind> kind; ///< None if it is off the map, or only gave its cells a terrain.
    QString name;
    Rect area;
    QString details; ///< What its properties did, such as "4 waypoints, speed 2".
};

struct TrialImport {
    ImportedMap imported;
    int side = 1; ///< The level's units in a cell, before `Mapping::cellSize` joins cells.
    std::int64_t blockedCells = 0;
    std::vector<ObjectOutcome> outcomes; ///< One for each of `Level::objects`.
};

Result<TrialImport> tryImport(const levels::Level& level, const Mapping& mapping, const Terrains& terrains);

/// A white and black map of the trial's size, with the cells and barriers that `selectors` pick in white.
std::optional<Map> maskOf(const levels::Level& level, const Mapping& mapping, int side,
                          const std::vector<std::string>& selectors);

} // namespace gridwright
