// Writes a search's numbers in the cells that it has reached.
#pragma once

#include "widgets/map/view/camera.h"
#include "widgets/map/view/raster.h"

#include <gridwright/scenario/paths.h>
#include <gridwright/search/common/trace.h>

class QPainter;

namespace gridwright {

enum class NumberDetail : std::uint8_t {
    None,
    Key,     ///< Only the key, in the middle.
    Corners, ///< The key, g and h, and a pointer to the parent.
};

/// How much can be read in its cells.
NumberDetail numberDetailAt(const Projection& projection);

/// What this search calls the numbers at the top left, the top right and the bottom left. g and h are empty if it has
/// no such number, or if that is its key.
QStringList cornerNamesOf(const SearchRanking& ranking);

/// Each number is on a plate of its cell's colour in `raster`, so that no line crosses it. A key that the disc of one
/// of the query's stops would half hide is left out.
void drawCellNumbers(QPainter& painter, const Projection& projection, Raster& raster, const Trace& trace, int step,
                     const Query& query);

/// The same for one number in the middle of each cell that has one.
void drawCellValues(QPainter& painter, const Projection& projection, Raster& raster,
                    const std::function<std::optional<double>(Cell)>& valueAt);

bool isStop(const Query& query, Cell cell);

} // namespace gridwright
