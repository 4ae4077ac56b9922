// Reads the libraries with which a scenario shares types, brains and scripts.
#pragma once

#include <gridwright/scenario/scenario.h>

#include <QStringList>

namespace gridwright {

QStringList libraryFilesOf(const Scenario& scenario);

/// Reads a library of the scenario that is at `ownPath`, with what the library would take from its own libraries. A
/// library is a scenario file, and nothing else is read as one.
Result<Scenario> readLibrary(const QString& path, const QString& ownPath);

struct FollowedLibraries {
    std::vector<std::string> notes; ///< Sentences for the user.
    QStringList files;              ///< The scenario's libraries, and theirs.
};

/// Takes what has changed in each library of the scenario that is at `ownPath`. Where a library cannot be read, the
/// scenario keeps its own copies.
FollowedLibraries followLibraries(Scenario& scenario, const QString& ownPath);

} // namespace gridwright
