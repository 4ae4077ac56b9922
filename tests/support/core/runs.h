// Makes small scenarios, and reads what their runs said.
#pragma once

#include <gridwright/world/simulation.h>

#include <QStringList>

namespace gridwright::testing {

/// A scenario with one script, named "main".
Scenario withScript(std::string source);

/// One of the examples in resources/scenarios.
Scenario example(const QString& name);

/// Runs on until unscaled time has reached `seconds`.
void runUntil(Simulation& simulation, double seconds);

/// The lines from log(), joined by '|'.
QString loggedLines(const Simulation& simulation);
QStringList loggedErrors(const Simulation& simulation);

} // namespace gridwright::testing
