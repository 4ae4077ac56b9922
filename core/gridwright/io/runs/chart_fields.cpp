// A run's charts. A state is saved as its position in the chart's document.
#include <gridwright/io/runs/persistence.h>

#include <gridwright/chart/runtime/interpreter.h>

namespace gridwright {

constexpr auto savedNames(Of<ChartStatus>) {
    return namesInOrder("created", "stepping", "waiting", "finished", "halted", "gone");
}
constexpr auto savedNames(Of<chart_tables::Event::Type>) {
    return namesInOrder("external", "internal", "platform");
}

namespace {

/// Describes the running instances of one chart.
class SessionFields {
public:
    SessionFields(Archive& archive, chart_tables::Sessions& sessions)
        : archive_(archive), state_(*archive.state), sessions_(sessions), chart_(*sessions.chart) {}

    void describeSession(std::uint32_t slot, chart_tables::Session& session) {
        archive_("serial", session.self.serial, 0, sessions_.created);
        if (!session.self) return;
        session.self.slot = slot;
        std::uint32_t machine = session.machine;
        archive_.index("machine", machine, chart_.machines.size());
        session.machine = machine;
        session.status = archive_.pass("status", session.status);
        archive_("scope", session.scope);
        archive_.require(!sessions_.machineOf(session).states.empty() && session.status != ChartStatus::Gone,
                         "it is not a running chart");
        describeStates(session);
        describeExtras(session);
        describeTimers(session);
    }

    /// Each invoked chart and its parent must know each other, and a parent must be the older one.
    void checkFamilies() const {
        constexpr std::string_view cause = "an invoked chart and its parent do not match";
        for (int slot = 0; slot < sessions_.all.size(); ++slot) {
            const chart_tables::Session& session = sessions_.all[slot];
            const chart_tables::SessionExtras& extras = sessions_.extrasOrEmpty(session);
            for (const chart_tables::Invocation& invocation : extras.invocations) {
                const chart_tables::Session* child = sessions_.find(invocation.child);
                archive_.require(child && sessions_.extrasOrEmpty(*child).parent == session.self, cause);
            }
            if (!extras.parent) continue;
            const chart_tables::Session* parent = sessions_.find(extras.parent);
            archive_.require(parent && parent->self.serial < session.self.serial &&
                                 std::ranges::count(sessions_.extrasOrEmpty(*parent).invocations, session.self,
                                                    &chart_tables::Invocation::child) == 1,
                             cause);
        }
        for (int slot = 0; slot < sessions_.all.size(); ++slot)
            if (const chart_tables::Session& session = sessions_.all[slot];
                session.self && !sessions_.extrasOrEmpty(session).parent)
                archive_.require(std::ssize(sessions_.family(session.self)) <= ChartRuntime::maxFamilySize,
                                 "too many invoked charts are running");
    }

private:
    /// `words` hold the states from the one that begins word `first` of a whole set.
    void describeSet(const chart_tables::Machine& machine, std::span<chart_tables::Word> words, int first = 0) {
        const int lowest = first * chart_tables::wordBits;
        const int end =
            std::min(lowest + static_cast<int>(words.size()) * chart_tables::wordBits, machine.states[0].end);
        std::vector<int> states;
        for (std::size_t word = 0; word < words.size(); ++word)
            for (chart_tables::Word bits = words[word]; bits != 0; bits &= bits - 1)
                states.push_back(lowest + static_cast<int>(word) * chart_tables::wordBits + std::countr_zero(bits));
        describe(archive_, states);
        for (const int state : states) {
            archive_.require(state >= lowest && state < end && !isPseudoState(machine.states[state].kind),
                             "the chart has no such state");
            words[chart_tables::wordOf(state) - first] |= chart_tables::bitOf(state);
        }
    }

    void describeStates(chart_tables::Session& session) {
        const chart_tables::Machine& machine = sessions_.machineOf(session);
        if (machine.totalWords > std::ssize(session.words))
            sessions_.extrasOf(session).words.resize(machine.totalWords);
        const std::span words(sessions_.wordsOf(session), machine.totalWords);
        archive_.within("active", [&] { describeSet(machine, words.first(machine.maskWords)); });
        if (machine.boundWord != chart_tables::none)
            archive_.within("bound",
                            [&] { describeSet(machine, words.subspan(machine.boundWord, machine.maskWords)); });
        const std::vector<int>& parents = historyParentsOf(session.machine);
        archive_.within("histories", [&] {
            archive_.tuple(parents.size(), [&](std::size_t i) {
                const int parent = parents[i];
                describeSet(
                    machine,
                    words.subspan(machine.states[parent].historyWord, chart_tables::wordsSpanned(machine, parent)),
                    chart_tables::wordOf(parent));
            });
        });
    }

    const std::vector<int>& historyParentsOf(std::uint32_t machine) {
        const auto [entry, isNew] = historyParents_.try_emplace(machine);
        const std::vector<chart_tables::State>& states = chart_.machines[machine].states;
        for (int state = 0; isNew && state < std::ssize(states); ++state)
            if (states[state].historyWord != chart_tables::none) entry->second.push_back(state);
        return entry->second;
    }

    void describeEvent(chart_tables::Event& event) {
        archive_.index("event", event.id, chart_.events.size());
        archive_("type", event.type);
        archive_("send_id", event.sendId, chart_tables::none, static_cast<int>(chart_.sendIds.size()) - 1);
        archive_("origin", event.origin);
        archive_("details", event.details);
    }

    void describeQueue(const char* key, chart_tables::EventQueue& queue) {
        std::vector<chart_tables::Event> events(queue.events().begin(), queue.events().end());
        archive_.list(key, events, ChartRuntime::maxQueuedEvents, [&](std::size_t i) { describeEvent(events[i]); });
        queue = {};
        for (const chart_tables::Event& event : events)
            queue.push(event);
    }

    void describeExtras(chart_tables::Session& session) {
        const std::vector<chart_tables::State>& states = sessions_.machineOf(session).states;
        chart_tables::SessionExtras& extras = sessions_.extrasOf(session);
        describeQueue("internal", extras.internal);
        describeQueue("external", extras.external);
        archive_("to_invoke", extras.statesToInvoke);
        for (const int state : extras.statesToInvoke)
            archive_.require(state >= 0 && state < std::ssize(states), "the chart has no such state");
        archive_.list("invocations", extras.invocations, ChartRuntime::maxFamilySize, [&](std::size_t i) {
            chart_tables::Invocation& invocation = extras.invocations[i];
            archive_.index("state", invocation.state, states.size());
            archive_.index("invoke", invocation.position, states[invocation.state].invokes.size());
            archive_("child", invocation.child);
            archive_("id", invocation.id);
        });
        archive_("parent", extras.parent);
        archive_("arguments", extras.arguments);
        archive_("halted_by", extras.haltReason);
        if (!extras.arguments) sessions_.releaseUnusedExtras(session);
    }

    void describeTimers(chart_tables::Session& session) {
        std::vector<chart_tables::DelayedEvent> timers;
        for (int slot = session.delayed; slot != chart_tables::none; slot = sessions_.delayed[slot].older)
            timers.push_back(sessions_.delayed[slot]);
        std::ranges::reverse(timers);
        archive_.list("delayed", timers, Scheduler::maxTasks, [&](std::size_t i) {
            chart_tables::DelayedEvent& delayed = timers[i];
            describeEvent(delayed.event);
            archive_("receiver", delayed.receiver);
            archive_("timer", delayed.timer);
            if (!archive_.reading()) return;
            const int slot = sessions_.delayed.acquire();
            chart_tables::addDelayed(sessions_, state_.vm, session, slot, delayed);
            // A script may have cancelled the task, and then the event never comes.
            const auto task = state_.scheduler.find(delayed.timer);
            if (task && state_.jobs[task->payload].kind == JobKind::ChartTimer)
                state_.jobs[task->payload].token = static_cast<std::uint32_t>(slot);
        });
    }

    Archive& archive_;
    WorldState& state_;
    chart_tables::Sessions& sessions_;
    const CompiledChart& chart_;
    std::map<std::uint32_t, std::vector<int>> historyParents_; ///< By machine.
};

} // namespace

void Persistence::describeCharts(Archive& archive, WorldState& state) {
    auto planned = state.plan->charts.begin();
    const auto describeChart = [&](std::size_t /*position*/) {
        const auto& [id, chart] = *planned++;
        archive.require(archive.pass("id", id) == id, "the scenario has no such chart");
        if (archive.reading())
            state.charts.emplace(id, RunningChart{chart, {chart->compiled, state.vm, {script::Scope{}}}});
        RunningChart& running = state.charts.at(id);
        chart_tables::Sessions& sessions = running.runtime.sessions_;
        archive("own", running.own);
        archive("binds_event", sessions.bindsEvent);
        archive("made", sessions.created, 0, UINT32_MAX / 2);
        archive("ids_made", sessions.generatedIds);
        SessionFields fields(archive, sessions);
        auto& all = sessions.all.items_;
        archive.list("instances", all, Archive::mostItems,
                     [&](std::size_t slot) { fields.describeSession(static_cast<std::uint32_t>(slot), all[slot]); });
        archive("free", sessions.all.free_);
        checkFreeList(archive, sessions.all.free_, all.size(), [&](std::size_t slot) { return !all[slot].self; });
        if (archive.reading()) fields.checkFamilies();
        const chart_tables::Session* own = sessions.find(running.own);
        archive.require(!running.own || (own && own->machine == 0), "its own instance is missing");
    };
    archive.within("charts", [&] { archive.tuple(state.plan->charts.size(), describeChart); });
}

} // namespace gridwright
