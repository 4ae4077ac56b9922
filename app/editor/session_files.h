// Where a file reopens: the workspace that its scenario names, and the session that this user left it with.
#pragma once

#include <gridwright/scenario/scenario.h>

#include <QJsonObject>

namespace gridwright {

/// The name of the workspace that a scenario opens in. A plain "paths" is also what a scenario has that names none, so
/// it gives way to another workspace if the content is there.
QString openingWorkspace(const Scenario& scenario);
/// The value of "workspace" that opens the scenario in `name`. If its own does, that stays, with its docks.
std::string workspaceKey(const Scenario& scenario, const QString& name);

/// Sessions are kept for this many files, and the oldest goes first.
inline constexpr int maxSessions = 200;

/// By the file's canonical path. A session that is missing or damaged is empty.
QJsonObject readSession(const QString& path);
Status writeSession(const QString& path, const QJsonObject& session);

} // namespace gridwright
