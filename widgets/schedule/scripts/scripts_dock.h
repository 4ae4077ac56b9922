// The scenario's scripts in an editor, which also shows any other source that the debugger stops in, and a console.
#pragma once

#include "widgets/document/run_view.h"

class QComboBox;
class QLineEdit;

namespace gridwright {

class ScriptEditor;

class ScriptsDock : public RunView {
    Q_OBJECT

public:
    explicit ScriptsDock(Document& document);

    /// Goes to a place in the script or the task of this title, and tells whether there is one.
    bool showSource(const std::string& title, int line, int column);

    /// Marks where the debugger stands, or with no program nothing.
    void showStop(const script::ProgramPtr& program, int line);

    QJsonValue sessionState() const;
    void restoreSession(const QJsonValue& state);

protected:
    void refresh() override;

private:
    bool choose(const std::string& title);
    void followDocument();
    void listChoices();
    void markStop();
    void rename();
    void toggleBreakpoint();

    QComboBox* choices_;
    ScriptEditor* editor_;
    QLineEdit* console_;
    QList<QAction*> needScript_;
    std::string title_;           ///< Of the source in the editor.
    Id<ScriptDefinition> script_; ///< If that is a script.
    script::ProgramPtr stoppedIn_;
    int stoppedLine_ = 0;
};

} // namespace gridwright
