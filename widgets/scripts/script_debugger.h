// Steps through scripts, and shows the stopped one's calls, bytecode, operand stack and variables.
#pragma once

#include "widgets/common/job.h"
#include "widgets/views/run_view.h"

class QComboBox;

namespace gridwright {

class ScriptDebugger : public RunView {
    Q_OBJECT

public:
    explicit ScriptDebugger(Document& document);

    /// Goes back to before tick 0, and stops at the first instruction.
    void debugFromStart();

    /// The watches.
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

    void buildCommands();
    QWidget* buildVariables();
    void step(script::Step step);
    void showCall();
    void listVariables();
    void evaluateWatches();
    const script::FrameView* call() const;

    script::FiberView fiber_;

    std::vector<Row> watches_;
    std::vector<Row> variables_;
    QComboBox* calls_;
    TableView* bytecode_;
    TableView* variablesTable_ = nullptr;
    Job evaluating_;
};

} // namespace gridwright
