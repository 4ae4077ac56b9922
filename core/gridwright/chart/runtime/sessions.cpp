#include <gridwright/chart/runtime/sessions.h>

#include <gridwright/chart/runtime/state_sets.h>

namespace gridwright::chart_tables {

ChartInstance Sessions::create(int machine) {
    const int slot = all.acquire();
    Session& session = all[slot];
    session = {.self = {static_cast<std::uint32_t>(slot), ++created},
               .machine = static_cast<std::uint32_t>(machine),
               .status = ChartStatus::Created};
    if (const int words = machineOf(session).totalWords; words > std::ssize(session.words))
        extrasOf(session).words.resize(words);
    return session.self;
}

SessionExtras& Sessions::extrasOf(Session& session) {
    if (session.extras == none) session.extras = extrasPool.acquire();
    return extrasPool[session.extras];
}

const SessionExtras& Sessions::extrasOrEmpty(const Session& session) const {
    static const SessionExtras empty;
    return session.extras == none ? empty : extrasPool[session.extras];
}

void Sessions::releaseUnusedExtras(Session& session) {
    if (session.extras != none && extrasPool[session.extras].unused())
        extrasPool.release(std::exchange(session.extras, none));
}

std::vector<int> Sessions::activeStates(const Session& session) const {
    std::vector<int> states;
    for (int state = machineOf(session).states[0].end; (state = lastBetween(wordsOf(session), 0, state)) != none;)
        states.push_back(state);
    std::ranges::reverse(states);
    return states;
}

std::vector<ChartInstance> Sessions::family(ChartInstance instance) const {
    std::vector<ChartInstance> members{instance};
    for (std::size_t i = 0; i < members.size(); ++i)
        for (const Invocation& invocation : extrasOrEmpty(*find(members[i])).invocations)
            members.push_back(invocation.child);
    return members;
}

ChartInstance Sessions::rootOf(ChartInstance instance) const {
    while (const ChartInstance parent = extrasOrEmpty(*find(instance)).parent)
        instance = parent;
    return instance;
}

Event Sessions::makeEvent(script::Vm& vm, std::string_view name, script::Value data) const {
    Event event{.id = chart->findEvent(name)};
    if (chart->events[event.id] != name) setDetail(vm, event, "name", vm.string(name));
    setDetail(vm, event, "data", data);
    return event;
}

std::string Sessions::nameOf(const script::Vm& vm, const Event& event) const {
    const script::Value name = detailOf(vm, event, "name");
    return name.isString() ? vm.toText(name) : chart->events[event.id];
}

void Sessions::hash(Hasher& hasher) const {
    const auto add = [&](const auto&... values) { (hasher.add(values), ...); };
    const auto addEvent = [&](const Event& event) {
        add(event.id, event.type, event.sendId, event.origin.serial, event.details.value);
    };
    add(created, generatedIds);
    for (int slot = 0; slot < all.size(); ++slot) {
        const Session& session = all[slot];
        if (!session.self) continue;
        add(slot, session.self.serial, session.scope.value, +session.machine, ChartStatus{session.status});
        for (const Word word : std::span(wordsOf(session), machineOf(session).totalWords))
            add(word);
        for (int i = session.delayed; i != none; i = delayed[i].older) {
            addEvent(delayed[i].event);
            add(delayed[i].receiver.serial, delayed[i].timer.serial);
        }
        const SessionExtras& extras = extrasOrEmpty(session);
        for (const EventQueue* queue : {&extras.internal, &extras.external}) {
            add(queue->events().size());
            std::ranges::for_each(queue->events(), addEvent);
        }
        for (const int state : extras.statesToInvoke)
            add(state);
        for (const Invocation& invocation : extras.invocations)
            add(invocation.state, invocation.position, invocation.child.serial, std::string_view(invocation.id));
    }
}

script::Value detailOf(const script::Vm& vm, const Event& event, std::string_view key) {
    return event.details ? vm.get(vm.value(event.details), key) : script::Value{};
}

void setDetail(script::Vm& vm, Event& event, std::string_view key, script::Value value) {
    if (value.isUndefined()) return;
    if (!event.details) event.details = vm.retain(vm.object());
    vm.set(vm.value(event.details), key, value);
}

} // namespace gridwright::chart_tables
