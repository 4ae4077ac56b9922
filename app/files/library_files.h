// Reads the libraries with which a scenario shares types, brains and scripts.
#pragma once

#include <gridwright/scenario/scenario.h>

#include <QStringList>

namespace gridwright {

QStringList libraryFilesOf(const Scenario& scenario);

/// A library is a scenario file, and nothing else is read as one.
Result<Scenario> readLibrary(const QString& path);

/// Takes what has changed in each of its libraries, and gives sentences for the user. Where a library cannot be read,
/// the scenario keeps its own copies.
std::vector<std::string> followLibraries(Scenario& scenario);

} // namespace gridwright
