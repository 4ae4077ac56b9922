// The rows that edit each kind of authored item. Every change is one undo step.
#pragma once

#include "widgets/document/world_selection.h"
#include "widgets/views/property_sheet.h"

namespace gridwright {

/// Empty if the item is gone. The rows hold a copy of it, so they are made anew after every edit.
SheetRows sheetOf(WorldSelection& selection, const WorldItem& item);

} // namespace gridwright
