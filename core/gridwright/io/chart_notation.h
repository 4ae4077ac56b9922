// The short text in which a user types a transition's trigger, its guard and actions.
#pragma once

#include <gridwright/base/result.h>
#include <gridwright/chart/model/chart.h>

namespace gridwright {

/// Reads "after 2 s", event names, or nothing for an eventless transition. `describeTrigger` writes these.
Status setTrigger(ChartTransition& transition, std::string_view typed);

/// Reads an arrow's label, "trigger [guard] / action". If the guard or the action is left out, the old one stays.
Status setLabel(ChartTransition& transition, std::string_view text);

/// One line for each action if `parseActions` would read that back unchanged, and otherwise SCXML. Qt Creator's
/// `editorinfo` elements are left out.
std::string actionsText(const std::vector<Markup>& actions);

/// Reads SCXML if the text starts with "<". Otherwise lines such as `raise done`, `send tick after 1 s`, `cancel tick`,
/// `log count` and `count = 0` are those actions, and the rest is script. The `editorinfo` in `before` is kept.
Result<std::vector<Markup>> parseActions(std::string_view text, const std::vector<Markup>& before = {});

} // namespace gridwright
