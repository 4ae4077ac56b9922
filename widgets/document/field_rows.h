// The rows of a property sheet, made from the description of an item's fields. They hold copies of the item, so make
// them anew after every edit.
#pragma once

#include "widgets/document/document.h"
#include "widgets/kit/property_sheet.h"

namespace gridwright {

/// Every brain that an agent could have, with its title. The first is none.
std::vector<std::pair<QString, Brain>> brainChoices(const Scenario& scenario);

/// Empty if the item is gone. Each change is one undo step. Source and blocks get a link that calls `openEditor`.
SheetRows worldItemRows(Document& document, WorldItem chosen, std::function<void()> openEditor);

/// All fields but the source. `put` is given the changed task, with an empty source.
SheetRows taskRows(const Scenario& scenario, TaskDefinition task, std::function<Status(const TaskDefinition&)> put);

/// All fields but the stand-in.
SheetRows hostFunctionRows(const Scenario& scenario, HostFunction function,
                           std::function<Status(const HostFunction&)> put);

} // namespace gridwright
