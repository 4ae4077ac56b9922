// The point through which an author has pulled a transition's arrow.
#pragma once

#include <gridwright/chart/model/chart.h>

namespace gridwright {

/// Relative to the source's top left corner, so that it moves with the source. Nothing if the arrow has no bend.
std::optional<ChartPoint> bendOf(const ChartTransition& transition);
void setBend(ChartTransition& transition, std::optional<ChartPoint> bend);

/// The same in the scene, where the source stands at `source`.
std::optional<ChartPoint> bendInScene(const ChartTransition& transition, ChartRect source);

} // namespace gridwright
