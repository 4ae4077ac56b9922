// The editor in its Patterns workspace, or trying one of the gallery's entries.
#pragma once

#include "support/editor/schedule_editor.h"

#include <gridwright/world/agents/agent_inspection.h>

namespace gridwright::testing {

/// Constructing `Home` first gives the window settings of its own.
class GalleryEditor : private Home, public ScheduleEditor {
public:
    /// Shows the gallery. Given an entry's name, it searches for that and tries it.
    explicit GalleryEditor(const QString& entry = {});

    void search(const QString& words) { type("Search the gallery", words); }
    /// What the lesson's present step says, or an empty text.
    QString instructions();
    /// Goes on to the next step, and gives what that says.
    QString nextStep();
    const Scenario& scenario() { return document().scenario(); }

    /// Runs on by that much simulated time, and checks that no script has failed.
    void runFor(double seconds);
    void act(const AgentInput& input);
    const Simulation& now() { return run().simulation(); }
    QStringList logged();

    AgentId id(std::string_view name) { return agentNamed(now(), name); }
    AgentView agent(std::string_view name) { return *viewAgent(now(), id(name)); }
    std::vector<AgentView> agents();
    Cell cellOf(std::string_view name) { return cellAt(agent(name).position); }
    /// What it is saying, or an empty text.
    QString speechOf(std::string_view name);
    /// The texts of one kind of entry in its history.
    QStringList historyOf(std::string_view name, AgentEntryKind kind);
};

} // namespace gridwright::testing
