// Decides where a chart's states stand and how large they are.
#pragma once

#include <gridwright/chart/model/chart.h>

#include <functional>

namespace gridwright {

/// Laid-out states and arrows keep to a grid of this pitch.
inline constexpr int chartGridPitch = 10;

/// How large text is. A canvas passes its font's metrics.
struct ChartFont {
    int lineHeight = 16;
    std::function<int(std::string_view)> textWidth; ///< Seven pixels a character, if it is not set.

    /// The size of a block of lines.
    ChartRect measure(const std::vector<std::string>& lines) const;
};

/// Places and sizes every state from scratch, leaving room for arrows and their labels.
void layOutChart(Chart& chart, const ChartFont& font = {});

/// Places only the states that have no bounds, below their siblings that have.
void completeLayout(Chart& chart, const ChartFont& font = {});

/// Each state's rectangle in the scene, in the order of `chart.states`. It is empty if the state has no bounds.
std::vector<ChartRect> sceneBounds(const Chart& chart);
ChartRect sceneBounds(const Chart& chart, StateId state);

/// The room that a child takes in its parent: a small margin, and a larger one at the top for the parent's title.
ChartRect withChildMargins(ChartRect child);

/// Enlarges the ancestors of states that stick out of them. Nothing moves in the scene.
void growAncestors(Chart& chart, const std::vector<StateId>& states);

} // namespace gridwright
