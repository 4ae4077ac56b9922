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

    /// Goes to a place in a script or a task, and tells whether the item is one.
    bool showSource(ItemRef item, int line, int column);

    /// Marks where the debugger stands, or with no program nothing.
    void showStop(const script::ProgramPtr& program, int line);

    QJsonValue sessionState() const;
    void restoreSession(const QJsonValue& state);

protected:
    void refresh() override;

private:
    bool choose(ItemRef item);
    /// Whether it is one of the scenario's scripts or tasks. Other source is shown only while it is stopped, and
    /// read-only.
    bool isEditable(ItemRef item) const;
    bool isStoppedIn(ItemRef item) const { return stoppedIn_ && script::programItem(*stoppedIn_) == item; }
    bool showsStop() const { return readOnly_ ? readOnly_ == stoppedIn_ : item_ && isStoppedIn(item_); }
    void followDocument();
    void listChoices();
    void markStop();
    void rename();
    void toggleBreakpoint();

    QComboBox* choices_;
    ScriptEditor* editor_;
    QLineEdit* console_;
    QList<QAction*> scriptCommands_;
    ItemRef item_;                ///< Whose source is in the editor.
    script::ProgramPtr readOnly_; ///< Set while the editor shows a program's own copy of its source.
    script::ProgramPtr stoppedIn_;
    int stoppedLine_ = 0;
};

} // namespace gridwright
