// The short text in which a user types a transition's trigger, and actions.
#pragma once

#include <gridwright/base/result.h>
#include <gridwright/chart/model/chart.h>

#include <QString>

namespace gridwright {

/// Reads "after 2 s", event names, or nothing for an eventless transition. `describeTrigger` writes these.
Status setTrigger(ChartTransition& transition, const QString& text);

/// Reads a trigger, and after it any "[guard]" and "/ action", as an arrow is labelled. What is left out stays as it
/// is.
Status setLabel(ChartTransition& transition, const QString& text);

/// A line an action, where that reads back as the same actions, and otherwise SCXML. Editors' notes are left out.
QString actionsText(const std::vector<Markup>& actions);

/// Reads SCXML if the text starts with "<". Otherwise lines such as `raise done`, `send tick after 1 s`, `cancel tick`,
/// `log count` and `count = 0` are those actions, and the rest is script. The editors' notes in `before` are kept.
Result<std::vector<Markup>> parseActions(const QString& text, const std::vector<Markup>& before = {});

} // namespace gridwright
