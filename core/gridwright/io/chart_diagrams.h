// Writes a chart for other tools: as a diagram in their text formats, or as SCXML.
#pragma once

#include <gridwright/io/export.h>

namespace gridwright {

/// For Graphviz's `dot`. A state with children is a cluster.
std::string writeDot(const Chart& chart);

/// A Mermaid `stateDiagram-v2`.
std::string writeMermaid(const Chart& chart);

/// These add what each format loses.
Export toScxml(const Chart& chart);
Export toDot(const Chart& chart);
Export toMermaid(const Chart& chart);

/// What no diagram holds, of the things that this chart has.
std::vector<std::string> diagramLosses(const Chart& chart);

/// The scenario must have a chart. All the rest of it is lost.
Export exportFirstChart(const Scenario& scenario, Export (*write)(const Chart&));

} // namespace gridwright
