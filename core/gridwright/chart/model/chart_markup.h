// Converts between a chart and its `<scxml>` element. io/scxml.h converts between that element and text.
#pragma once

#include <gridwright/base/result.h>
#include <gridwright/chart/model/chart.h>

namespace gridwright {

/// The limits of what is read: how deep elements nest, and how many elements, texts and comments there are.
inline constexpr int maxMarkupDepth = 200;
inline constexpr int maxMarkupNodes = 1'000'000;

/// Keeps whatever it does not understand, for the checker to list. It fails only for another root, or past a limit.
Result<Chart> chartFromMarkup(Markup root);

Markup chartToMarkup(const Chart& chart);
/// Fails for a chart that, once written, would nest too deep, and so could not be read again.
Status checkMarkupDepth(const Chart& chart);

/// A timed transition in standard SCXML: the event that it waits for, and the handlers that send and cancel that.
struct TimerMarkup {
    explicit TimerMarkup(const ChartTransition& transition);

    std::string event;
    Markup onEntry;
    Markup onExit;
};

bool isTimerEvent(std::string_view event);
/// Whether only the chart's own machinery sends it: a timer's, an error, or the end of a state or an invoked chart.
bool isAutomaticEvent(std::string_view event);

/// Whether the element is a state or a transition, which a chart does not keep as markup.
bool isDrawnPart(const Markup& element);

/// The SCXML element that a kind of state is written as.
std::string_view elementName(StateKind kind);

} // namespace gridwright
