// The docks that edit and debug scripts.
#pragma once

#include "widgets/document/run_view.h"
#include "widgets/kit/job.h"

#include <gridwright/debug/run_inspection.h>

class QComboBox;
class QLabel;
class QLineEdit;

namespace gridwright {

class ScriptEditor;
class ScriptStepper;
class StackPicture;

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

/// The stopped script's line, its instructions and its operand stack, and what the next instruction will do.
class BytecodeView : public RunView {
    Q_OBJECT

public:
    BytecodeView(Document& document, const ScriptStepper& stepper);

    /// 0 is the innermost call, which each new stop shows.
    void showCall(int depth);

protected:
    void refresh() override;
    bool event(QEvent* event) override;

private:
    const script::FrameView* call() const;
    script::ListedInstruction listed(int address) const;
    void scrollToCall();
    void fitToSize();

    PausedScript fiber_;
    int depth_ = 0;
    int line_ = 0; ///< That of the marked instruction.
    QLabel* source_;
    QLabel* sentence_;
    DataTable* listing_;
    StackPicture* stack_;
};

/// The stopped script's calls and variables, and the watches.
class ScriptDebugger : public RunView {
    Q_OBJECT

public:
    ScriptDebugger(Document& document, const ScriptStepper& stepper);

    /// Emits `stoppedAt` only if the stop has changed, so that a source that the user opened since stays open.
    void followStop();

    /// The watch expressions.
    QJsonValue sessionState() const;
    void restoreSession(const QJsonValue& state);

signals:
    /// The call that is shown. There is no program while no script is stopped.
    void stoppedAt(const gridwright::script::ProgramPtr& program, int line);
    /// The user picked a call. 0 is the innermost.
    void callChosen(int depth);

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

    QWidget* buildVariables();
    void showCall();
    void listVariables();
    void evaluateWatches();
    const script::FrameView* call() const;

    PausedScript fiber_;
    std::optional<Stop> stop_;

    std::vector<Row> watches_;
    std::vector<Row> variables_;
    QComboBox* calls_;
    DataTable* variablesTable_ = nullptr;
    Job evaluating_;
};

} // namespace gridwright
