// Writes a chart in the text formats of diagram tools.
#pragma once

#include <gridwright/chart/model/chart.h>

namespace gridwright {

/// For Graphviz's `dot`. A state with children is a cluster.
std::string writeDot(const Chart& chart);

/// A Mermaid `stateDiagram-v2`.
std::string writeMermaid(const Chart& chart);

} // namespace gridwright
