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
        annexOf(session).words.resize(words);
    return session.self;
}

Annex& Sessions::annexOf(Session& session) {
    if (session.annex == none) session.annex = annexes.acquire();
    return annexes[session.annex];
}

const Annex& Sessions::peek(const Session& session) const {
    static const Annex empty;
    return session.annex == none ? empty : annexes[session.annex];
}

void Sessions::releaseUnusedAnnex(Session& session) {
    if (session.annex != none && annexes[session.annex].unused()) annexes.release(std::exchange(session.annex, none));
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
        for (const Invocation& invocation : peek(*find(members[i])).invocations)
            members.push_back(invocation.child);
    return members;
}

ChartInstance Sessions::head(ChartInstance instance) const {
    while (const ChartInstance parent = peek(*find(instance)).parent)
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
    add(created, idsMade);
    for (int slot = 0; slot < all.size(); ++slot) {
        const Session& session = all[slot];
        if (!session.self) continue;
        add(slot, session.self.serial, session.scope.value, +session.machine, ChartStatus{session.status});
        for (const Word word : std::span(wordsOf(session), machineOf(session).totalWords))
            add(word);
        for (int i = session.delayed; i != none; i = delayed[i].next) {
            addEvent(delayed[i].event);
            add(delayed[i].receiver.serial, delayed[i].timer.serial);
        }
        const Annex& annex = peek(session);
        for (const EventQueue* queue : {&annex.internal, &annex.external}) {
            add(queue->events().size());
            std::ranges::for_each(queue->events(), addEvent);
        }
        for (const int state : annex.statesToInvoke)
            add(state);
        for (const Invocation& invocation : annex.invocations)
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
