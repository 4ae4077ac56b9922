// Finds the files that tests and benchmarks read.
#pragma once

#include <QString>
#include <QStringList>

#include <string>

namespace gridwright::testing {

/// A path from the repository's root.
QString sourcePath(const QString& relative);

/// A path in the folder of public test data beside the repository, or an empty string when it is not there.
QString publicDataPath(const QString& relative);

/// The files in and under `folder` that match the wildcards, sorted.
QStringList filesUnder(const QString& folder, const QStringList& wildcards);

/// The bytes of a file that must exist.
std::string readBytes(const QString& path);

} // namespace gridwright::testing

/// Declares `name` as a path in the public data, and skips the test when that is missing.
#define PUBLIC_DATA_OR_SKIP(name, relative)                                                                            \
    const QString name = gridwright::testing::publicDataPath(relative);                                                \
    if ((name).isEmpty()) QSKIP("The public test data is not beside the repository.")
