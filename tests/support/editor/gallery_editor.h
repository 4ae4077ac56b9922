// The editor in its Patterns workspace, or trying one of the gallery's entries.
#pragma once

#include "support/editor/world_editor.h"

namespace gridwright::testing {

/// Constructing `Home` first gives the window settings of its own.
class GalleryEditor : private Home, public WorldEditor {
public:
    /// Shows the gallery. Given an entry's name, it searches for that and tries it.
    explicit GalleryEditor(const QString& entry = {});

    void search(const QString& words) { type("Search the gallery", words); }
    /// What the lesson's present step says, or an empty text.
    QString instructions();
    /// Goes on to the next step, and gives what that says.
    QString nextStep();
    /// Checks that the present step has these words, which a test takes from what the window shows.
    void verifySays(const QString& words);
    /// The same, for the whole of a quotation.
    void verifyQuotes(const QString& words) { verifySays(u'“' + words + u'”'); }
    /// Opens an example, outside any lesson.
    void openExample(const QString& name);
    const Scenario& scenario() { return document().scenario(); }

    /// Runs on by that much simulated time, and checks that no script has failed.
    void runFor(double seconds);
    /// Plays, presses a key, pauses, and runs on to let it take effect.
    void tap(Qt::Key key, double seconds = 0.1);
    /// Selects the first such text in the Code dock, and types over it.
    void retype(const QString& text, const QString& replacement);
    void clickAgent(std::string_view name) { drag({cellOf(name)}); }
    /// The title of the script that the Code dock shows.
    QString shownCode();
    const Simulation& now() { return run().simulation(); }
    QStringList logged();

    AgentId id(std::string_view name) { return agentNamed(now(), name); }
    std::vector<AgentView> agents();
    /// The descriptions of the agents that scripts and spawners have made, from the left, joined by "|".
    QString spawned();
    Cell cellOf(std::string_view name) { return cellAt(agent(name).position); }
    /// What it is saying, or an empty text.
    QString speechOf(AgentId agent);
    QString speechOf(std::string_view name) { return speechOf(id(name)); }
    /// The texts of one kind of entry in its history.
    QStringList historyOf(std::string_view name, AgentEntryKind kind);
};

} // namespace gridwright::testing
