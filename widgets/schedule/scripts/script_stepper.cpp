#include "widgets/schedule/scripts/script_stepper.h"

#include "widgets/kit/actions.h"
#include "widgets/kit/text.h"

#include <gridwright/debug/run_inspection.h>

namespace gridwright {

ScriptStepper::ScriptStepper(Document& document) : document_(document), run_(LiveRun::of(document)) {
    using script::Step;
    const auto stepper = [this](const command::StepScript& request, const ActionSpec& spec) {
        return makeAction(this, spec, [this, request] { step(request); });
    };
    commands_ = {
        stepper({Step::Instruction, true},
                {tr("&Debug from Start"), tr("Go back to before tick 0, and stop at the first instruction"), "to-start",
                 Qt::CTRL | Qt::Key_F7}),
        stepper({Step::Instruction},
                {tr("Step &Instruction"), tr("Run one instruction"), "step-instruction", Qt::Key_F7}),
        stepper({Step::Over}, {tr("Step &Over"), tr("Run to the next line of this function"), "step-over", Qt::Key_F8}),
        stepper({Step::Into},
                {tr("Step In&to"), tr("Run to the next line, also inside a call"), "step-into", Qt::Key_F11}),
        stepper({Step::Out},
                {tr("Step O&ut"), tr("Run until this function has returned"), "step-out", Qt::SHIFT | Qt::Key_F11}),
        makeAction(this,
                   {tr("Take Step Bac&k"), tr("Go back to before the last step through a script"), "step-back",
                    Qt::SHIFT | Qt::Key_F7},
                   [this] { stepBack(); })};

    connect(&run_, &LiveRun::advanced, this, &ScriptStepper::enableBack);
    // Other breakpoints or other code would stop the same commands elsewhere.
    connect(&run_, &LiveRun::breakpointsChanged, this, &ScriptStepper::forgetRoute);
    connect(&document, &Document::changed, this, &ScriptStepper::forgetRoute);
    connect(&document, &Document::replaced, this, [this] { pending_ = 0; });
    enableBack();
}

ScriptStepper::Position ScriptStepper::position() const {
    const Simulation& now = run_.simulation();
    return {now.tick(), now.phasesDone(), vmOf(now).instructionsRun(), now.pausedInScript()};
}

/// No command leads to a stop at a breakpoint, or to where a moving run happens to be, so these start no route.
void ScriptStepper::startRoute() {
    const Simulation& now = run_.simulation();
    route_.clear();
    if (run_.isPlaying() || run_.isBusy() || now.pausedInScript() || now.chartPause()) return;
    if (now.betweenTicks()) {
        route_ = {command::Seek{now.tick()}};
    } else if (now.tick() == 0) {
        route_ = {command::Seek{0}, command::StepBack{}};
    } else {
        route_ = {command::Seek{now.tick() - 1}};
        route_.resize(1 + now.phasesDone(), command::Step{Until::PhaseEnd});
    }
    leadIn_ = route_.size();
}

void ScriptStepper::step(command::StepScript request) {
    if (request.fromStart) {
        route_ = {request};
        leadIn_ = 1;
    } else {
        if (!isOnRoute()) startRoute();
        if (!route_.empty()) route_.emplace_back(request);
    }
    send(request);
    emit stepped();
}

void ScriptStepper::stepBack() {
    route_.pop_back();
    for (const DebugCommand& request : route_)
        send(request);
    emit stepped();
}

void ScriptStepper::send(const DebugCommand& request) {
    ++pending_;
    run_.setPlaying(false);
    run_.send(request, this, [this](const Status& status) {
        --pending_;
        routeEnd_ = position();
        if (status) return enableBack();
        forgetRoute();
        emit document_.rejected(sentence(status.error().describe()));
    });
    enableBack();
}

void ScriptStepper::forgetRoute() {
    route_.clear();
    enableBack();
}

void ScriptStepper::enableBack() {
    backAction()->setEnabled(route_.size() > leadIn_ && isOnRoute());
}

} // namespace gridwright
