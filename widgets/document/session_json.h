// Items, parts of charts and breakpoints as a session holds them. Reading drops whatever the scenario no longer has.
#pragma once

#include "widgets/document/chart_part.h"

#include <gridwright/debug/debugger.h>

#include <QJsonArray>

namespace gridwright {

/// By its title, since a file that was typed or changed elsewhere may number its items anew.
QJsonValue itemToJson(const Scenario& scenario, ItemRef item);
ItemRef itemFromJson(const Scenario& scenario, const QJsonValue& json);

QJsonArray partsToJson(const Chart& chart, const ChartParts& parts);
ChartParts partsFromJson(const Chart& chart, const QJsonValue& json);

QJsonArray chartBreakpointsToJson(const Scenario& scenario, const std::vector<RunBreakpoint>& breakpoints);
std::vector<RunBreakpoint> chartBreakpointsFromJson(const Scenario& scenario, const QJsonValue& json);

/// Each holds the text of its line, and comes back on the nearest line that has that text.
QJsonArray lineBreakpointsToJson(const Scenario& scenario, const std::set<script::Breakpoint>& breakpoints);
std::set<script::Breakpoint> lineBreakpointsFromJson(const Scenario& scenario, const QJsonValue& json);

} // namespace gridwright
