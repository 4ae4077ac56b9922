// Writes small files in other tools' formats, and reads them back as rows of terrain symbols.
#pragma once

#include "app/files/formats.h"

#include <QTemporaryDir>

namespace gridwright::testing {

/// Rows joined by "/".
std::string rowsOf(const Map& map);

/// As "name@x,y", joined by spaces.
std::string markersOf(const Map& map);

class LevelFiles {
public:
    QString path(const QString& name) const { return folder_.filePath(name); }

    /// Makes the folders in `name` too.
    QString put(const QString& name, const QByteArray& bytes) const;

    /// Writes a file and opens it, with `walls` as the one rule if it is given.
    Result<OpenedFile> open(const QString& name, const QByteArray& bytes, const std::string& walls = {},
                            Mapping mapping = {}) const;

    /// The same, giving the rows or else the error.
    QString read(const QString& name, const QByteArray& bytes, const std::string& walls = {},
                 Mapping mapping = {}) const;

private:
    QTemporaryDir folder_;
};

} // namespace gridwright::testing

/// Fails with the whole text, which QVERIFY would not show.
#define VERIFY_SAYS(text, part) [&](const QString& said) { QVERIFY2(said.contains(part), qPrintable(said)); }(text)
