// Gives each search in a race a colour that is easy to tell from the others'.
#pragma once

#include <gridwright/search/common/options.h>

#include <QColor>
#include <QList>

#include <vector>

namespace gridwright {

/// A search has its algorithm's colour, unless that looks like an earlier search's, with or without red-green colour
/// blindness. So adding a search changes no other's colour.
QList<QColor> coloursOf(const std::vector<SearchOptions>& searches);

/// The colour for searches that looks least like any of these.
QColor colourUnlike(const QList<QColor>& taken);

} // namespace gridwright
