// Stores each file's session, which is what the user was looking at, in the user's data folder.
#pragma once

#include <gridwright/base/result.h>

#include <QJsonObject>

namespace gridwright {

/// Sessions are kept for this many files, and the oldest goes first.
inline constexpr int maxSessions = 200;

/// By the file's canonical path. A session that is missing or damaged is empty.
QJsonObject readSession(const QString& path);
Status writeSession(const QString& path, const QJsonObject& session);

} // namespace gridwright
