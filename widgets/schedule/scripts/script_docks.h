// The docks that edit and debug scripts.
#pragma once

#include "widgets/document/run_view.h"
#include "widgets/kit/job.h"

#include <gridwright/debug/run_inspection.h>

class QComboBox;
class QLineEdit;

namespace gridwright {

class ScriptEditor;

/// The scenario's scripts in an editor, which also shows any other source that the debugger stops in, and a console.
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

/// Steps through scripts, and shows the stopped one's calls, bytecode, operand stack and variables.
class ScriptDebugger : public RunView {
    Q_OBJECT

public:
    explicit ScriptDebugger(Document& document);

    /// Goes back to before tick 0, and stops at the first instruction.
    void debugFromStart() { step({script::Step::Instruction, true}); }

    /// Emits `stoppedAt` only if the stop has changed, so that a source that the user opened since stays open.
    void followStop();

    /// The watch expressions.
    QJsonValue sessionState() const;
    void restoreSession(const QJsonValue& state);

signals:
    /// The call that is shown. There is no program while no script is stopped.
    void stoppedAt(const gridwright::script::ProgramPtr& program, int line);

protected:
    void refresh() override;

private:
    struct Row {
        QString name;
        QString value;
        QString kind;
    };

    /// Tells one stop from the next.
    struct Stop {
        Tick tick;
        script::FiberId fiber;
        ItemRef program;
        int address;
        std::vector<script::Variable> locals;

        bool operator==(const Stop&) const = default;
    };

    void buildCommands();
    QWidget* buildVariables();
    void step(command::StepScript request);
    void showCall();
    void listVariables();
    void evaluateWatches();
    const script::FrameView* call() const;

    PausedScript fiber_;
    std::optional<Stop> stop_;

    std::vector<Row> watches_;
    std::vector<Row> variables_;
    QComboBox* calls_;
    DataTable* bytecode_;
    DataTable* variablesTable_ = nullptr;
    Job evaluating_;
};

} // namespace gridwright
