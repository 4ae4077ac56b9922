// Converts between a chart and its `<scxml>` element. Text is the business of io/scxml.h.
#pragma once

#include <gridwright/base/result.h>
#include <gridwright/chart/chart.h>

namespace gridwright {

/// Keeps whatever it does not understand, for the checker to list. It fails only for another root, or past a limit.
Result<Chart> chartFromMarkup(Markup root);

Markup chartToMarkup(const Chart& chart);

/// A timed transition in standard SCXML: the event that it waits for, and the handlers that send and cancel that.
struct TimerMarkup {
    explicit TimerMarkup(const ChartTransition& transition);

    std::string event;
    Markup onEntry;
    Markup onExit;
};

bool isTimerEvent(std::string_view event);

/// The SCXML element that a kind of state is written as.
std::string_view elementName(StateKind kind);

} // namespace gridwright
