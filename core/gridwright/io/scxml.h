// Reads and writes statecharts as SCXML text.
#pragma once

#include <gridwright/base/result.h>
#include <gridwright/chart/model/chart.h>

#include <functional>

namespace gridwright {

/// Gives the UTF-8 text of a file. The path is relative to the chart's folder, with no ".." in it.
/// Nothing, if it cannot be read.
using ChartFileResolver = std::function<std::optional<std::string>(const std::string& path)>;

/// `text` is UTF-8, whatever its declaration says, since it may come from a clipboard or a file that has been decoded.
/// Fails only if the text is not well-formed XML, is not SCXML or is past a limit: `checkChart` lists other faults.
/// The files that `src` names are embedded in the chart. What `resolver` finds replaces a copy that the text holds.
Result<Chart> readScxml(std::string_view text, const ChartFileResolver& resolver = {});

/// For a chart inside a scenario. The limits on size and entities do not apply, so that whatever was saved opens again.
Result<Chart> readSavedScxml(std::string_view text);

/// Reading the result gives the same chart, and writing that gives the same bytes.
std::string writeScxml(const Chart& chart);

/// A run of elements and comments, such as the actions that a user types into a property panel.
Result<std::vector<Markup>> readMarkup(std::string_view text);
/// Indented, and with no XML declaration.
std::string writeMarkup(const std::vector<Markup>& nodes);

} // namespace gridwright
