// Edits that are made of the operations in grid/pieces.h, and the change of a map's shape.
#pragma once

#include <gridwright/grid/pieces.h>
#include <gridwright/scenario/edit.h>

namespace gridwright {

/// Gives `before` the terrains, cells, barriers and links of `after`, which is a changed copy of the same size and
/// shape. Fill, clear, paste or move on a copy of the map, and submit this.
Edit editBetween(const Map& before, const Map& after);

struct Reshaped {
    ReplaceMap edit;
    Dropped dropped; ///< The barriers between cells that no longer share a side.
};

/// Every cell keeps its column and row.
Reshaped reshapeMap(const Scenario& scenario, Shape shape);

} // namespace gridwright
