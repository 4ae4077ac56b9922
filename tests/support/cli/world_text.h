// What an import brought, as text that a test can compare and a failure can show.
#pragma once

#include <gridwright/scenario/scenario.h>

#include <QStringList>

namespace gridwright::testing {

/// A line for each zone, route, object, agent, door and link, sorted, such as "object key (Item) 3,4 opens=@gate".
/// A zone's line counts its cells.
QStringList linesOfObjects(const Scenario& scenario);

} // namespace gridwright::testing
