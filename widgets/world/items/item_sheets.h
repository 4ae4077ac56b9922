// The rows that edit each kind of authored item. Every change is one undo step.
#pragma once

#include "widgets/kit/property_sheet.h"
#include "widgets/world/world_selection.h"

namespace gridwright {

/// Empty if the item is gone. The rows hold a copy of it, so they are made anew after every edit.
SheetRows sheetOf(WorldSelection& selection, const WorldItem& item);

} // namespace gridwright
