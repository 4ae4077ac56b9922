#include <gridwright/chart/runtime/chart_runtime.h>

#include <gridwright/base/text.h>
#include <gridwright/chart/model/chart_markup.h>
#include <gridwright/chart/runtime/interpreter.h>

namespace gridwright {
namespace {

using namespace chart_tables;

/// Watches the last microsteps of a chart that will not stop, in order to name its cycle.
class CycleFinder final : public ChartObserver {
public:
    static constexpr int microsteps = 2000;
    static constexpr int work = ChartRuntime::maxWork / 50;

    explicit CycleFinder(ChartObserver* outer) : outer_(outer) { coverage = outer ? outer->coverage : nullptr; }

    void note(const ChartNote& note) override {
        if (outer_ && (outer_->traces || outer_->tracesStates || note.kind <= ChartNote::Kind::Halted))
            outer_->note(note);
        if (note.kind == ChartNote::Kind::Taken) steps_.push_back(note.text);
        if (note.kind == ChartNote::Kind::Event) steps_.push_back(concat('(', note.text, ')'));
    }

    std::string describe(int taken) const {
        constexpr std::size_t longestShown = 20;
        std::size_t period = 1;
        while (period <= longestShown && period < steps_.size() &&
               !std::equal(steps_.begin() + static_cast<std::ptrdiff_t>(period), steps_.end(), steps_.begin()))
            ++period;
        std::vector<std::string> cycle = steps_;
        cycle.resize(std::min(period + 1, cycle.size()));
        return concat("an endless loop was stopped after ", taken, " microsteps: ", joinWords(cycle, " → "),
                      period > longestShown ? " → …" : "");
    }

private:
    ChartObserver* outer_;
    std::vector<std::string> steps_;
};

/// Takes the microsteps of a session and of those that it has invoked.
class FamilyRun {
public:
    FamilyRun(Sessions& sessions, Scratch& scratch, const ChartContext& context)
        : sessions_(sessions), scratch_(scratch), context_(context) {}

    /// Every session finishes its event before any takes a new one.
    bool stepOnce(Session& root, bool mayTakeEvent) {
        return inFamily(root, [&](Session& session) { return interpreter(session).stepInternal(); }) ||
               (mayTakeEvent && inFamily(root, [&](Session& session) { return takeEvent(session); }));
    }

    Interpreter interpreter(Session& session) { return {sessions_, scratch_, context_, session}; }

private:
    template <typename Step>
    bool inFamily(Session& session, const Step& step) {
        return step(session) ||
               std::ranges::any_of(sessions_.extrasOrEmpty(session).invocations, [&](const Invocation& invocation) {
                   return inFamily(*sessions_.find(invocation.child), step);
               });
    }

    bool takeEvent(Session& session) {
        if (sessions_.extrasOrEmpty(session).external.empty()) return false;
        interpreter(session).process(sessions_.extrasOf(session).external.pop());
        return true;
    }

    Sessions& sessions_;
    Scratch& scratch_;
    const ChartContext& context_;
};

/// Runs a chart that is near a limit, after `taken` microsteps, for the rest of its allowance. If it is still not idle,
/// this halts it with a message that names the cycle.
void haltIfEndless(Sessions& sessions, Scratch& scratch, const ChartContext& context, Session& root, int taken,
                   bool mayTakeEvents) {
    CycleFinder finder(context.observer);
    const ChartContext watched{context.vm, context.host, context.timers, &finder};
    FamilyRun family(sessions, scratch, watched);
    const auto spent = [&] { return scratch.work + context.vm.instructionsRun(); };
    const std::int64_t limit = spent() + CycleFinder::work;
    int count = 0;
    for (; count < CycleFinder::microsteps && spent() < limit; ++count)
        if (!family.stepOnce(root, mayTakeEvents)) return;
    family.interpreter(root).halt(finder.describe(taken + count));
}

/// Visits the triggers of the active states, with their transitions.
template <typename Visit>
void visitTriggers(const Machine& machine, const std::vector<int>& active, const Visit& visit) {
    for (const int state : active)
        for (const Trigger& trigger : machine.states[state].triggers)
            visit(trigger, machine.transitions[trigger.transition]);
}

std::vector<AvailableEvent> availableEvents(const CompiledChart& chart, const Machine& machine,
                                            const std::vector<int>& active) {
    std::map<ChartEventId, AvailableEvent> byId;
    visitTriggers(machine, active, [&](const Trigger& trigger, const Transition& transition) {
        const std::string& name = chart.events[trigger.first];
        if (name.empty() || isAutomaticEvent(name)) return;
        // "digit" also takes each "digit.N" that the chart knows.
        for (ChartEventId id = trigger.first; trigger.matches(id); ++id) {
            AvailableEvent& event = byId[id];
            event.name = chart.events[id];
            event.transitions.push_back(transition.id);
            event.guarded &= transition.condition != none;
        }
    });
    std::vector<AvailableEvent> events;
    events.reserve(byId.size());
    for (auto& [id, event] : byId)
        events.push_back(std::move(event));
    return events;
}

Status checkVariable(const script::Vm& vm, std::optional<script::Scope> variables, std::string_view name) {
    if (variables && !name.starts_with('_') && vm.ownGlobal(name, *variables)) return {};
    return Error{concat("the chart has no variable \"", name, '"')};
}

} // namespace

ChartRuntime::ChartRuntime(CompiledChartPtr chart, script::Vm& vm, const ChartOptions& options)
    : sessions_{.chart = std::move(chart),
                .outerScope = options.outerScope,
                .missingDataFunction = options.missingDataFunction} {
    sessions_.bindsEvent = options.bindsEvent || sessions_.chart->readsEvent;
    vm.declareFunction("In", inFunction);
    for (const Code& code : sessions_.chart->codes)
        sessions_.programs.push_back(code.program ? vm.load(code.program) : script::ProgramId{});
}

void ChartRuntime::destroy(const ChartContext& context, ChartInstance instance) {
    Session* session = sessions_.find(instance);
    if (!session || sessions_.extrasOrEmpty(*session).parent) return;
    if (scratch_.running)
        scratch_.toDestroy.push_back(instance);
    else
        Interpreter(sessions_, scratch_, context, *session).destroy();
}

void ChartRuntime::post(const ChartContext& context, ChartInstance instance, std::string_view event,
                        script::Value data) {
    if (Session* session = sessions_.find(instance))
        Interpreter(sessions_, scratch_, context, *session).enqueue(sessions_.makeEvent(context.vm, event, data));
}

ChartInstance ChartRuntime::fire(const ChartContext& context, std::uint32_t token) {
    const int slot = static_cast<int>(token);
    Session* sender =
        slot >= 0 && slot < sessions_.delayed.size() ? sessions_.find(sessions_.delayed[slot].sender) : nullptr;
    if (!sender) return {};
    const DelayedEvent delayed = Interpreter(sessions_, scratch_, context, *sender).takeDelayed(slot);
    if (Session* receiver = sessions_.find(delayed.receiver))
        Interpreter(sessions_, scratch_, context, *receiver).enqueue(delayed.event);
    else if (delayed.event.details)
        context.vm.release(delayed.event.details);
    return sessions_.rootOf(sender->self);
}

ChartProgress ChartRuntime::run(const ChartContext& context, ChartInstance instance, ChartStep step,
                                ChartEffort* carried) {
    if (scratch_.running || !sessions_.find(instance)) return ChartProgress::Nothing;
    Session& root = *sessions_.find(sessions_.rootOf(instance));
    FamilyRun family(sessions_, scratch_, context);
    ChartProgress progress = ChartProgress::Nothing;
    ChartEffort own;
    ChartEffort& effort = carried ? *carried : own;
    scratch_.running = true;
    scratch_.iterations = effort.iterations;
    scratch_.work = effort.work - context.vm.instructionsRun();
    const auto spent = [&] { return scratch_.work + context.vm.instructionsRun(); };
    while (family.stepOnce(root, step == ChartStep::Idle || progress == ChartProgress::Nothing)) {
        if (++effort.microsteps == maxMicrosteps - CycleFinder::microsteps || spent() > maxWork - CycleFinder::work)
            haltIfEndless(sessions_, scratch_, context, root, effort.microsteps, step == ChartStep::Idle || carried);
        const bool pauses =
            context.observer && context.observer->traces && context.observer->shouldPause(*this, context);
        progress = pauses ? ChartProgress::Paused : ChartProgress::Ran;
        if (pauses || step == ChartStep::Microstep) break;
    }
    effort.iterations = scratch_.iterations;
    effort.work = spent();
    scratch_.running = false;
    sessions_.releaseUnusedExtras(root);
    for (const ChartInstance other : std::exchange(scratch_.toDestroy, {}))
        destroy(context, other);
    return progress;
}

ChartProgress ChartRuntime::send(const ChartContext& context, ChartInstance instance, ChartEventId event) {
    Session* session = sessions_.find(instance);
    if (!session) return ChartProgress::Nothing;
    Interpreter interpreter(sessions_, scratch_, context, *session);
    if (session->status != ChartStatus::Waiting || session->extras != none || scratch_.running ||
        (context.observer && (context.observer->traces || context.observer->tracesStates))) {
        interpreter.enqueue({.id = event});
        return run(context, instance);
    }
    // Nothing is queued or invoked, so the event can skip the queue.
    scratch_.running = true;
    scratch_.iterations = 0;
    interpreter.process({.id = event});
    scratch_.running = false;
    if (interpreter.mayHaveInternalSteps() || !scratch_.toDestroy.empty())
        run(context, instance);
    else if (interpreter.running())
        session->status = ChartStatus::Waiting;
    return ChartProgress::Ran;
}

ChartStatus ChartRuntime::status(ChartInstance instance) const {
    const Session* session = sessions_.find(instance);
    return session ? session->status : ChartStatus::Gone;
}

bool ChartRuntime::isActive(ChartInstance instance, std::string_view state) const {
    const Session* session = sessions_.find(instance);
    if (!session) return false;
    const auto& states = sessions_.machineOf(*session).stateByName;
    const auto found = states.find(state);
    return found != states.end() && contains(sessions_.wordsOf(*session), found->second);
}

bool ChartRuntime::isActive(ChartInstance instance, StateId state) const {
    const Session* session = sessions_.find(instance);
    if (!session) return false;
    const auto& states = sessions_.machineOf(*session).states;
    const auto found = std::ranges::find(states, state, &State::id);
    return found != states.end() && contains(sessions_.wordsOf(*session), static_cast<int>(found - states.begin()));
}

std::optional<script::Scope> ChartRuntime::scope(ChartInstance instance) const {
    const Session* session = sessions_.find(instance);
    return session && session->scope ? std::optional(session->scope) : std::nullopt;
}

bool ChartRuntime::hasTimers(ChartInstance instance) const {
    return sessions_.find(instance) && std::ranges::any_of(sessions_.family(instance), [this](ChartInstance member) {
               return sessions_.find(member)->delayed != none;
           });
}

int ChartRuntime::firstAtomicState(ChartInstance instance) const {
    const Session* session = sessions_.find(instance);
    if (!session) return 0;
    const Machine& machine = sessions_.machineOf(*session);
    for (int word = 0; word < machine.maskWords; ++word)
        if (const Word bits = sessions_.wordsOf(*session)[word] & machine.atomicMask[word])
            return word * wordBits + std::countr_zero(bits);
    return 0;
}

std::size_t ChartRuntime::memoryBytes() const {
    constexpr std::size_t nodeBytes = 64;
    return sessions_.delayedById.size() * nodeBytes + sessions_.all.size() * sizeof(Session) +
           sessions_.extrasPool.size() * sizeof(SessionExtras) + sessions_.delayed.size() * sizeof(DelayedEvent) +
           sessions_.programs.size() * sizeof(script::ProgramId);
}

ChartView ChartRuntime::view(const script::Vm& vm, ChartInstance instance,
                             const std::function<Duration(TaskHandle)>& remaining) const {
    const Session* session = sessions_.find(instance);
    if (!session) return {};
    const Machine& machine = sessions_.machineOf(*session);
    const SessionExtras& extras = sessions_.extrasOrEmpty(*session);
    const std::vector<int> active = sessions_.activeStates(*session);
    ChartView view{.status = session->status, .haltReason = extras.haltReason};
    for (const int state : active) {
        view.active.push_back(machine.states[state].id);
        view.activeNames.push_back(machine.states[state].name);
        if (machine.states[state].atomic) view.atomicNames.push_back(machine.states[state].name);
    }
    if (view.status == ChartStatus::Finished) view.finalState = view.activeNames.front();
    if (view.status <= ChartStatus::Waiting) view.events = availableEvents(chart(), machine, active);
    for (const Event& event : extras.internal.events())
        view.internalQueue.push_back(sessions_.nameOf(vm, event));
    for (const Event& event : extras.external.events())
        view.externalQueue.push_back(sessions_.nameOf(vm, event));
    std::multimap<ChartEventId, std::size_t> awaited; // The timers whose events will come to this chart.
    for (int slot = session->delayed; slot != none; slot = sessions_.delayed[slot].older) {
        const DelayedEvent& delayed = sessions_.delayed[slot];
        if (delayed.receiver == instance) awaited.emplace(delayed.event.id, view.timers.size());
        view.timers.push_back({sessions_.nameOf(vm, delayed.event), remaining(delayed.timer)});
    }
    visitTriggers(machine, active, [&](const Trigger& trigger, const Transition& transition) {
        for (auto timer = awaited.lower_bound(trigger.first); timer != awaited.end() && trigger.matches(timer->first);
             ++timer)
            view.timers[timer->second].transitions.push_back(transition.id);
    });
    std::ranges::reverse(view.timers);
    std::ranges::stable_sort(view.timers, {}, &PendingChartTimer::remaining);
    if (session->scope)
        for (const std::string& name : vm.globalNames(session->scope))
            if (const auto value = vm.global(name, session->scope);
                value && !value->isFunction() && !name.starts_with('_'))
                view.variables.push_back({name, vm.display(*value)});
    for (const Invocation& invocation : extras.invocations)
        view.invoked.emplace_back(invocation.id, invocation.child);
    return view;
}

Result<script::Value> ChartRuntime::evaluate(script::Vm& vm, script::Host& host, ChartInstance instance,
                                             std::string_view expression) const {
    const Session* session = sessions_.find(instance);
    if (!session) return Error{"the chart is not running"};
    const auto program = script::compile(expression, {.name = "expression", .kind = script::SourceKind::Expression});
    if (!program) return program.error();
    SessionHost inner(host, sessions_.machineOf(*session), sessions_.wordsOf(*session));
    const script::Outcome outcome = vm.run(inner, vm.load(*program), session->scope);
    if (!outcome.finished()) return Error{describeFailure(vm, outcome)};
    return outcome.value;
}

Status ChartRuntime::setVariable(const ChartContext& context, ChartInstance instance, std::string_view name,
                                 std::string_view expression) {
    if (Status found = checkVariable(context.vm, scope(instance), name); !found) return found;
    const auto value = evaluate(context.vm, context.host, instance, expression);
    return value ? setVariable(context, instance, name, *value) : value.error();
}

Status ChartRuntime::setVariable(const ChartContext& context, ChartInstance instance, std::string_view name,
                                 script::Value value) {
    const auto variables = scope(instance);
    if (Status found = checkVariable(context.vm, variables, name); !found) return found;
    context.vm.setGlobal(name, value, *variables);
    if (status(instance) == ChartStatus::Waiting) sessions_.find(instance)->status = ChartStatus::Stepping;
    return {};
}

} // namespace gridwright
