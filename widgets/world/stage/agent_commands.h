// The commands that select agents and act on the selected. It also keeps a placed agent selected when it is placed
// anew.
#pragma once

#include "widgets/world/world_selection.h"

class QAction;

namespace gridwright {

class AgentCommands : public QObject {
    Q_OBJECT

public:
    explicit AgentCommands(WorldSelection& selection);

    /// For a menu.
    const QList<QAction*>& actions() const { return actions_; }
    QAction* removeAction() const { return remove_; }

private:
    const Simulation& simulation() const { return selection_.run().simulation(); }
    void selectNext(int direction);
    void remove();
    void followSelection();
    void selectPlaced();

    WorldSelection& selection_;
    QList<QAction*> actions_;
    QAction* halt_;
    QAction* remove_;
    Id<Placement> placed_; ///< The placement of the only selected agent, or of the agent to select next.
};

} // namespace gridwright
