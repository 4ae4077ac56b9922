// The list of the editor's workspaces.
#pragma once

#include "app/editor/workspace.h"
#include "widgets/document/document.h"

namespace gridwright {

struct WorkspaceKind {
    QString name; ///< As a scenario's "workspace" gives it, and the name of its icon.
    QString title;
    QString tip;
    Qt::Key key;
    Workspace* (*make)(Document& document);
    QStringList explanation;             ///< The docks that a presentation keeps beside the canvas.
    std::vector<std::string_view> edits; ///< The kinds of item, as in `ItemRef::kind`.
    bool showsDocument = true;           ///< A file is never reopened in one that does not.
};

const std::vector<WorkspaceKind>& workspaceKinds();

/// The name of the workspace that a scenario opens in. "paths" is also the default, so with that value the scenario's
/// content decides.
QString openingWorkspace(const Scenario& scenario);
/// The same for a recording or a save game, which needs a workspace that shows the run.
QString workspaceForRun(const Scenario& scenario);

/// The value of "workspace" that opens the scenario in `name`. If its present value does, that is kept, with its docks.
std::string workspaceKey(const Scenario& scenario, const QString& name);

} // namespace gridwright
