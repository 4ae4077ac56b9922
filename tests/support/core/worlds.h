// Makes small worlds, and reads what their agents do.
#pragma once

#include <gridwright/world/agents/agent_inspection.h>
#include <gridwright/world/timeline.h>

#include <QString>

namespace gridwright::testing {

/// A map from a text grid, with the members of a "world" section in which ` stands for a double quote.
Scenario worldOf(std::string_view rows, std::string members);

/// The agent must be alive.
AgentView agentCalled(const Simulation& simulation, std::string_view name);
QString cellOf(const Simulation& simulation, std::string_view name);

/// The first active atomic state of its chart.
QString stateOf(const Simulation& simulation, std::string_view name);

/// A line for each entry of its history: "text <- cause".
QString storyOf(const Simulation& simulation, AgentId agent);

} // namespace gridwright::testing
