// Event queues, and the `<send>`, `<cancel>` and `<invoke>` elements.
#include <gridwright/chart/runtime/interpreter.h>

#include <gridwright/base/text.h>

#include <climits>

namespace gridwright::chart_tables {

using script::Value;

namespace {

/// For `Sessions::delayedById`.
std::tuple<std::uint32_t, std::uint64_t, int> delayedKey(ChartInstance sender, std::string_view id, int slot) {
    Hasher hasher;
    hasher.add(id);
    return {sender.serial, hasher.digest(), slot};
}

std::optional<std::string> sendIdOf(const CompiledChart& chart, const script::Vm& vm, const Event& event) {
    if (const Value generatedId = detailOf(vm, event, "sendid"); generatedId.isString()) return vm.toText(generatedId);
    return event.sendId == none ? std::nullopt : std::optional(chart.sendIds[event.sendId]);
}

} // namespace

void addDelayed(Sessions& sessions, const script::Vm& vm, Session& sender, int slot, DelayedEvent delayed) {
    if (sender.delayed != none) sessions.delayed[sender.delayed].newer = slot;
    delayed.sender = sender.self;
    delayed.older = std::exchange(sender.delayed, slot);
    sessions.delayed[slot] = delayed;
    if (!sessions.machineOf(sender).isLarge()) return;
    ++sessions.extrasOf(sender).delayedCount;
    if (const auto id = sendIdOf(*sessions.chart, vm, delayed.event))
        sessions.delayedById.insert(delayedKey(sender.self, *id, slot));
}

void Interpreter::release(const Event& event) {
    if (event.details) vm_.release(event.details);
}

void Interpreter::enqueue(const Event& event) {
    const bool external = event.type == Event::Type::External;
    if (running() &&
        std::ssize((external ? extras().external : extras().internal).events()) >= ChartRuntime::maxQueuedEvents)
        halt(concat("more than ", ChartRuntime::maxQueuedEvents, " events are queued; the last is ",
                    sessions_.nameOf(vm_, event)));
    if (!running()) {
        release(event);
        return;
    }
    (external ? extras().external : extras().internal).push(event);
    if (!external && session_.status == ChartStatus::Waiting) session_.status = ChartStatus::Stepping;
}

void Interpreter::setInvokeId(Event& event) {
    for (const Invocation& invocation : sessions_.extrasOrEmpty(*sessions_.find(extras().parent)).invocations)
        if (invocation.child == session_.self) setDetail(vm_, event, "invokeid", vm_.string(invocation.id));
}

bool Interpreter::perform(const Send& send) {
    Event event{.id = send.knownEvent, .sendId = send.id, .origin = session_.self};
    sending_ = &event;
    const bool sent = dispatch(send, event);
    sending_ = nullptr;
    if (!sent) release(event);
    return sent;
}

bool Interpreter::dispatch(const Send& send, Event& event) {
    if (send.idLocation != none) {
        setDetail(vm_, event, "sendid", vm_.string(concat("send.", ++sessions_.generatedIds)));
        if (!store(send.idLocation, detailOf(vm_, event, "sendid"))) return false;
    }
    if (send.event.code != none) {
        const auto name = evaluate(send.event);
        if (!name) return false;
        event.id = chart_.findEvent(*name);
        setDetail(vm_, event, "name", vm_.string(*name));
    }
    const auto target = evaluate(send.target);
    const auto type = target ? evaluate(send.type) : std::nullopt;
    if (!type) return false;
    if (!type->empty() && *type != scxmlProcessor && *type != "scxml")
        return fail("send", send.line,
                    concat("the type \"", *type, "\" is not supported: events stay in the simulation"));
    if (!target->empty() && !target->starts_with("#_"))
        return fail("send", send.line, concat('"', *target, "\" is not a target"));
    auto delay = send.knownDelay;
    if (!delay) {
        const auto text = evaluate(send.delay);
        if (!text) return false;
        delay = parseDelay(*text);
        if (!delay) return fail("send", send.line, concat('"', *text, "\" is not a time such as 250ms or 2s"));
    }
    const auto data = evaluate(send.payload);
    if (!data) return false;
    setDetail(vm_, event, "data", *data);

    if (*target == "#_internal") event.type = Event::Type::Internal;
    Session* receiver = findReceiver(*target);
    if (!receiver) {
        fail("send", send.line, concat("no running chart is at \"", *target, '"'), "error.communication");
        release(event);
        return true; // The action itself was sound, so its block goes on.
    }
    if (receiver->self == sessions_.extrasOrEmpty(session_).parent) setInvokeId(event);
    if (delay->count() > 0) return schedule(send, event, *receiver, *delay);
    with(*receiver).enqueue(event);
    return true;
}

Session* Interpreter::findReceiver(std::string_view target) {
    if (target.empty() || target == "#_internal") return &session_;
    ChartInstance found;
    if (target == "#_parent") found = sessions_.extrasOrEmpty(session_).parent;
    for (const Invocation& invocation : sessions_.extrasOrEmpty(session_).invocations)
        if (target.substr(2) == invocation.id) found = invocation.child;
    if (!found)
        for (const ChartInstance member : sessions_.family(sessions_.rootOf(session_.self)))
            if (target == addressOf(member)) found = member;
    Session* receiver = sessions_.find(found);
    return receiver && with(*receiver).running() ? receiver : nullptr;
}

int Interpreter::countDelayed() {
    if (machine_.isLarge()) return extras().delayedCount;
    int count = 0;
    for (int slot = session_.delayed; slot != none; slot = sessions_.delayed[slot].older)
        ++count;
    return count;
}

bool Interpreter::schedule(const Send& send, const Event& event, Session& receiver, Duration delay) {
    const int most = std::max(ChartRuntime::maxPendingTimers, 2 * machine_.states[0].end);
    const bool fits = sessions_.delayed.size() < most || countDelayed() < most;
    const int slot = sessions_.delayed.acquire();
    const auto timer = fits ? context_.timers.start(delay, slot) : std::nullopt;
    if (!timer) {
        sessions_.delayed.release(slot);
        halt(Error{"too many delayed events are pending; the last is " + sessions_.nameOf(vm_, event), send.line}
                 .describe());
        return false;
    }
    addDelayed(sessions_, vm_, session_, slot, {.event = event, .receiver = receiver.self, .timer = *timer});
    return true;
}

DelayedEvent Interpreter::takeDelayed(int slot) {
    const DelayedEvent& delayed = sessions_.delayed[slot];
    (delayed.newer == none ? session_.delayed : sessions_.delayed[delayed.newer].older) = delayed.older;
    if (delayed.older != none) sessions_.delayed[delayed.older].newer = delayed.newer;
    if (machine_.isLarge()) {
        --extras().delayedCount;
        if (const auto id = sendIdOf(chart_, vm_, delayed.event))
            sessions_.delayedById.erase(delayedKey(session_.self, *id, slot));
    }
    sessions_.delayed.release(slot);
    return std::exchange(sessions_.delayed[slot], {});
}

void Interpreter::dropDelayed(int slot) {
    const DelayedEvent delayed = takeDelayed(slot);
    context_.timers.cancel(delayed.timer);
    release(delayed.event);
}

bool Interpreter::perform(const Cancel& cancel) {
    const auto id = evaluate(cancel.id);
    if (!id) return false;
    const auto dropIfNamed = [&](int slot) {
        scratch_.work += codeWork;
        const Event& event = sessions_.delayed[slot].event;
        const Value generatedId = detailOf(vm_, event, "sendid");
        if (generatedId.isString() ? vm_.toText(generatedId) == *id
                                   : event.sendId != none && chart_.sendIds[event.sendId] == *id)
            dropDelayed(slot);
    };
    if (machine_.isLarge()) {
        const auto end = sessions_.delayedById.upper_bound(delayedKey(session_.self, *id, INT_MAX));
        for (auto next = sessions_.delayedById.lower_bound(delayedKey(session_.self, *id, 0)); next != end;)
            dropIfNamed(std::get<int>(*next++));
        return true;
    }
    for (int next = session_.delayed; next != none;)
        dropIfNamed(std::exchange(next, sessions_.delayed[next].older));
    return true;
}

void Interpreter::stop(ChartStatus status) {
    session_.status = status;
    while (session_.delayed != none)
        dropDelayed(session_.delayed);
    if (session_.extras == none) return;
    extras().statesToInvoke.clear();
    for (EventQueue* queue : {&extras().internal, &extras().external})
        while (!queue->empty())
            release(queue->pop());
}

/// The whole family stops, so that the chart that the user sees is never left waiting for a dead one.
void Interpreter::halt(std::string reason) {
    for (const ChartInstance member : sessions_.family(sessions_.rootOf(session_.self))) {
        Interpreter other = with(*sessions_.find(member));
        other.stop(ChartStatus::Halted);
        other.extras().haltReason = reason;
    }
    note({.kind = ChartNote::Kind::Halted, .text = std::move(reason)});
}

void Interpreter::destroy() {
    stop(ChartStatus::Gone);
    if (session_.extras != none) {
        const SessionExtras last = std::exchange(extras(), {});
        for (const Invocation& invocation : last.invocations)
            with(*sessions_.find(invocation.child)).destroy();
        if (last.arguments) vm_.release(last.arguments);
        sessions_.releaseUnusedExtras(session_);
    }
    if (session_.scope) vm_.releaseScope(session_.scope);
    sessions_.all.release(static_cast<int>(session_.self.slot));
    session_ = {};
}

void Interpreter::startInvocations() {
    std::vector<int> states = std::exchange(extras().statesToInvoke, {});
    std::ranges::sort(states);
    for (const int state : states)
        for (int position = 0; position < std::ssize(machine_.states[state].invokes) && running(); ++position)
            invoke(state, position);
}

std::optional<int> Interpreter::findMachine(const Invoke& invoke) {
    const auto refuse = [&](const std::string& reason) {
        fail("invoke", invoke.line, reason);
        return std::nullopt;
    };
    const auto type = evaluate(invoke.type);
    const auto source = type ? evaluate(invoke.source) : std::nullopt;
    if (!source) return std::nullopt;
    if (!type->empty() && *type != "scxml" && *type != "http://www.w3.org/TR/scxml/" &&
        *type != "http://www.w3.org/TR/scxml")
        return refuse(concat("the type \"", *type, "\" is not supported: only charts can be invoked"));
    double machine = none;
    if (invoke.payload.content != none) {
        const auto content = evaluate(invoke.payload.content);
        if (!content) return std::nullopt;
        if (content->isObject()) machine = vm_.get(*content, "scxml").asNumber();
    } else {
        const auto found = chart_.machineByPath.find(resolveSource(*source, machine_.path).value_or(""));
        if (found == chart_.machineByPath.end()) return refuse(concat("the chart has no copy of \"", *source, '"'));
        machine = found->second;
    }
    const bool known = machine >= 1 && machine < static_cast<double>(chart_.machines.size());
    if (!known || chart_.machines[static_cast<int>(machine)].states.empty())
        return refuse("the content is not a chart");
    if (std::ssize(sessions_.family(sessions_.rootOf(session_.self))) >= ChartRuntime::maxFamilySize)
        return refuse(concat("at most ", ChartRuntime::maxFamilySize, " invoked charts can run at once"));
    return static_cast<int>(machine);
}

void Interpreter::invoke(int state, int position) {
    const Invoke& invoke = machine_.states[state].invokes[position];
    const std::string id =
        invoke.id.empty() ? concat(machine_.states[state].name, '.', ++sessions_.generatedIds) : invoke.id;
    if (invoke.idLocation != none && !store(invoke.idLocation, vm_.string(id))) return;
    const auto machine = findMachine(invoke);
    const auto arguments = machine ? evaluate(invoke.payload, false) : std::nullopt;
    if (!arguments) return;
    const ChartInstance child = sessions_.create(*machine);
    SessionExtras& childExtras = sessions_.extrasOf(*sessions_.find(child));
    childExtras.parent = session_.self;
    if (arguments->isObject()) childExtras.arguments = vm_.retain(*arguments);
    extras().invocations.push_back({state, position, child, id});
}

void Interpreter::cancelInvocations(int state) {
    std::erase(extras().statesToInvoke, state);
    std::vector<Invocation>& invocations = extras().invocations;
    for (auto found = invocations.begin();
         (found = std::ranges::find(invocations, state, &Invocation::state)) != invocations.end();) {
        Interpreter child = with(*sessions_.find(found->child));
        invocations.erase(found);
        child.extras().parent = {}; // Whatever it sends from now on is lost.
        const std::vector<int> active = sessions_.activeStates(child.session_);
        for (auto each = active.rbegin(); each != active.rend() && child.running(); ++each) {
            child.runExit(*each);
            child.active_[wordOf(*each)] &= ~bitOf(*each);
        }
        child.destroy();
    }
}

void Interpreter::finalizeAndForward(const Event& event) {
    for (const Invocation& invocation : extras().invocations) {
        const Invoke& invoke = machine_.states[invocation.state].invokes[invocation.position];
        if (invocation.child == event.origin && invoke.finalize != none) {
            runBlock(invoke.finalize);
            // An empty `<finalize>` copies what the child returns into the variables that were passed to it.
            const Value data = detailOf(vm_, event, "data");
            for (const Parameter& parameter : invoke.payload.parameters)
                if (invoke.finalize == 0 && parameter.location != none && data.isObject() &&
                    !vm_.get(data, parameter.name).isUndefined())
                    store(parameter.location, vm_.get(data, parameter.name));
        }
        if (!invoke.autoforward) continue;
        Event copy = event;
        if (event.details) copy.details = vm_.retain(vm_.deepCopy(vm_.value(event.details)));
        with(*sessions_.find(invocation.child)).enqueue(copy);
    }
}

} // namespace gridwright::chart_tables
