// A search's node in words, for the map and for the lists.
#pragma once

#include <gridwright/search/trace.h>

#include <QString>

namespace gridwright {

/// The numbers that this search has, by its own names for them, and the parent: "g 1.41, h 2.41, f 3.83, parent 0,0".
QString describeNode(const Trace::Node& node, const SearchRanking& ranking);

} // namespace gridwright
