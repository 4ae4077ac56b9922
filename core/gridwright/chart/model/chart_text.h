// The text that describes a chart's parts on a canvas, in an exported diagram and in messages.
#pragma once

#include <gridwright/chart/model/chart_index.h>

namespace gridwright {

/// Gives "after 2 s", or the event descriptors.
std::string describeTrigger(const ChartTransition& transition);

/// Gives a line such as "count = count + 1; raise full". Comments and `editorinfo` elements are left out.
std::string describeActions(const std::vector<Markup>& actions);

/// Its name, or "(state)" and the like if it has none.
std::string describeState(const ChartState& state);

/// The trigger, the "[condition]" and the "/ actions", in short lines.
std::vector<std::string> transitionLabel(const ChartTransition& transition);

/// The short lines under a state's name: entry and exit actions, invocations, and transitions without a target.
std::vector<std::string> stateDetails(const Chart& chart, const ChartIndex& index, int state);

/// The number of code points in UTF-8 text.
int countCharacters(std::string_view text);

} // namespace gridwright
