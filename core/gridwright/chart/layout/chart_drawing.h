// Turns a chart's geometry into shapes and text that a canvas or an exporter can draw as they are.
#pragma once

#include <gridwright/base/progress.h>
#include <gridwright/chart/layout/chart_layout.h>

namespace gridwright {

/// In scene coordinates, as all of a drawing is.
struct DrawnState {
    StateId id;
    StateKind kind = StateKind::State;
    int depth = 1;
    bool atomic = true;
    ChartRect box;
    bool symbol = false; ///< A disc, with its title underneath: a pseudo-state, or a small final state.
    ChartRect textBox;   ///< Holds the title, and below that the details, a line each.
    std::string title;
    std::vector<std::string> details; ///< As many as fit.
};

struct DrawnArrow {
    TransitionId transition;        ///< None for the marker of an initial state, which starts at a dot.
    std::vector<ChartPoint> points; ///< Two or more. The head is at the last.
    std::vector<std::string> label;
    ChartRect labelBox;
};

struct ChartDrawing {
    std::vector<DrawnState> states; ///< Parents before their children, and without the root.
    std::vector<DrawnArrow> arrows; ///< One for each target that exists.
    ChartRect extent;
};

enum class ArrowStyle {
    Routed,   ///< Right-angled and clear of states, with labels in free space.
    Straight, ///< Far quicker, for while a state of a large chart is being dragged.
};

/// Leaves out states that have no bounds, so call `completeLayout` first. Once `progress` is cancelled, the
/// arrows that remain are straight.
ChartDrawing drawChart(const Chart& chart, const ChartFont& font = {}, ArrowStyle style = ArrowStyle::Routed,
                       const Progress* progress = nullptr);

} // namespace gridwright
