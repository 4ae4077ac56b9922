// Steps through scripts, and shows the stopped one's calls, bytecode, operand stack and variables.
#pragma once

#include "widgets/document/run_view.h"
#include "widgets/kit/job.h"

#include <gridwright/debug/run_inspection.h>

class QComboBox;

namespace gridwright {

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
