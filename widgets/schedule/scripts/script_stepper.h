// The commands that step a script, and take a step back.
#pragma once

#include "widgets/document/live_run.h"

class QAction;

namespace gridwright {

class ScriptStepper : public QObject {
    Q_OBJECT

public:
    explicit ScriptStepper(Document& document);

    /// Goes back to before tick 0, and stops at the first instruction.
    void debugFromStart() { step({script::Step::Instruction, true}); }

    /// From the start, by an instruction, over, into, out, and back.
    const QList<QAction*>& commands() const { return commands_; }
    QAction* instructionAction() const { return commands_[1]; }
    QAction* backAction() const { return commands_.back(); }

signals:
    void stepped();

private:
    /// The tick, the phases done in it, the instructions run, and whether a script is paused.
    using Position = std::tuple<Tick, std::size_t, std::int64_t, bool>;

    Position position() const;
    bool isOnRoute() const { return !route_.empty() && (pending_ > 0 || position() == routeEnd_); }
    void startRoute();
    void step(command::StepScript request);
    void stepBack();
    void send(const DebugCommand& request);
    void forgetRoute();
    void enableBack();

    Document& document_;
    LiveRun& run_;
    QList<QAction*> commands_;

    /// The commands that lead to the present stop from anywhere. A run is deterministic, so all but the last of them
    /// lead to the stop before.
    std::vector<DebugCommand> route_;
    std::size_t leadIn_ = 0; ///< How many of them only go to where the stepping began.
    Position routeEnd_;
    int pending_ = 0; ///< Commands that the run has yet to carry out.
};

} // namespace gridwright
