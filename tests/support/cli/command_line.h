// Runs the built gridwright-cli as a user would.
#pragma once

#include <QJsonDocument>
#include <QStringList>
#include <QTemporaryDir>

namespace gridwright::testing {

struct CliRun {
    int status = -1; ///< -1 after a crash.
    QString out;
    QString err;

    QJsonDocument json() const { return QJsonDocument::fromJson(out.toUtf8()); }
};

CliRun runCli(const QStringList& arguments);

/// Writes a file in `folder`, and returns its path.
QString putFile(const QTemporaryDir& folder, const QString& name, const QByteArray& bytes);

} // namespace gridwright::testing
