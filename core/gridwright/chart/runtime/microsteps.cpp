// The algorithm of the SCXML recommendation's Appendix D, on sets of bits and plans that were made when compiling.
#include <gridwright/chart/runtime/interpreter.h>

#include <gridwright/base/text.h>

#include <map>
#include <ranges>
#include <set>

namespace gridwright::chart_tables {

using Note = ChartNote::Kind;

void Interpreter::note(ChartNote note) {
    note.instance = session_.self;
    note.invoked = session_.machine != 0;
    if (context_.observer) context_.observer->note(note);
}

void Interpreter::noteState(Note kind, int state) {
    note({.kind = kind, .state = machine_.states[state].id, .text = machine_.states[state].name});
}

void Interpreter::noteTransition(Note kind, int transition, int winner, const std::string& text) {
    const State& source = machine_.states[machine_.transitions[transition].source];
    note({.kind = kind,
          .state = source.id,
          .transition = machine_.transitions[transition].id,
          .winner = winner == none ? TransitionId{} : machine_.transitions[winner].id,
          .text = text.empty() ? source.name : text});
}

void Interpreter::start() {
    session_.status = ChartStatus::Stepping;
    declareData();
    runBlock(machine_.scripts);
    std::vector<EntryStep> steps;
    EntryPlanner(machine_, active_).plan({}, 0, steps);
    enter(steps);
}

bool Interpreter::stepInternal() {
    if (session_.status == ChartStatus::Created) {
        start();
        return true;
    }
    if (session_.status != ChartStatus::Stepping) return false;
    bool eventless = false;
    for (std::size_t word = 0; word < machine_.eventlessMask.size(); ++word)
        eventless |= (machine_.eventlessMask[word] & active_[word]) != 0;
    if (eventless && select(noEvent)) {
        microstep();
        return true;
    }
    if (session_.extras != none && extras().internal.empty()) startInvocations();
    if (!running()) return true;
    if (session_.extras != none && !extras().internal.empty()) {
        process(extras().internal.pop());
        return true;
    }
    session_.status = ChartStatus::Waiting;
    return false;
}

void Interpreter::process(const Event& event) {
    session_.status = ChartStatus::Stepping;
    if (traces_)
        note({.kind = Note::Event,
              .text = sessions_.nameOf(vm_, event),
              .external = event.type == Event::Type::External});
    if (sessions_.bindsEvent || event.details) allowGarbageCollection();
    if (sessions_.bindsEvent) bindEvent(event);
    if (session_.extras != none && event.type == Event::Type::External) finalizeAndForward(event);
    if (select(event.id))
        microstep();
    else if (traces_ && !matched_)
        note({.kind = Note::NoMatch, .text = sessions_.nameOf(vm_, event)});
    if (event.details) release(event);
}

inline int Interpreter::firstEnabled(int atomic, ChartEventId event) {
    for (int state = atomic; state > 0; state = machine_.states[state].triggerAncestor) {
        int refused = none; // Several descriptors of one transition may match.
        scratch_.work += std::ssize(machine_.states[state].triggers);
        for (const Trigger& trigger : machine_.states[state].triggers) {
            if (!trigger.matches(event) || trigger.transition == refused) continue;
            matched_ = true;
            const int condition = machine_.transitions[trigger.transition].condition;
            if (condition == none || holds(condition)) return trigger.transition;
            refused = trigger.transition;
            if (traces_ && event != noEvent)
                noteTransition(Note::GuardFalse, refused, none, describeCondition(condition));
        }
    }
    return none;
}

/// Fills `scratch_.listeners`, in document order. False if there may be so many that it is quicker to ask every state.
bool Interpreter::findListeners(ChartEventId event) {
    const std::vector<ListenerGroup>& listenerGroups = machine_.listenerGroups;
    std::vector<int>& listeners = scratch_.listeners;
    listeners.clear();
    std::ptrdiff_t room = std::ptrdiff_t{4} * machine_.maskWords;
    const auto after = std::ranges::upper_bound(listenerGroups, event, {}, &ListenerGroup::first);
    for (int i = static_cast<int>(after - listenerGroups.begin()) - 1; i != none; i = listenerGroups[i].enclosing) {
        if (event >= listenerGroups[i].end) continue;
        room -= std::ssize(listenerGroups[i].states);
        if (room < 0) return false;
        for (const int state : listenerGroups[i].states)
            if (contains(active_, state)) listeners.push_back(state);
    }
    std::ranges::sort(listeners);
    return true;
}

bool Interpreter::select(ChartEventId event) {
    std::vector<Chosen>& chosen = scratch_.chosen;
    std::vector<std::pair<int, int>> picks;
    chosen.clear();
    scratch_.inherited.clear();
    matched_ = false;
    int asked = 0;
    // Only a listener or its descendant can enable a transition, so the other words of the active set are skipped.
    const bool narrowed = machine_.isLarge() && findListeners(event);
    auto listener = scratch_.listeners.begin();
    for (int word = 0, end = narrowed ? 0 : machine_.maskWords;; ++word) {
        while (word >= end && narrowed && listener != scratch_.listeners.end()) {
            word = std::max(word, wordOf(*listener));
            end = wordOf(machine_.states[*listener++].end - 1) + 1;
        }
        if (word >= end) break;
        for (Word bits = active_[word] & machine_.atomicMask[word]; bits != 0; bits &= bits - 1, ++asked) {
            const int atomic = word * wordBits + std::countr_zero(bits);
            const int found = firstEnabled(atomic, event);
            if (found == none) continue;
            if (traces_) picks.emplace_back(atomic, found);
            const Transition& transition = machine_.transitions[found];
            if (transition.source != atomic && wasInherited(found, atomic)) continue;
            const bool fixed = transition.domain != none || transition.targets.empty();
            chosen.push_back({found, fixed ? transition.domain : EntryPlanner(machine_, active_).domain(transition)});
        }
    }
    scratch_.work += asked / 4; // A state with no transitions is quickly passed over, but there may be very many.
    if (chosen.size() > 1) removeConflicts();
    if (traces_) explainLosers(event, picks);
    return !chosen.empty() && running();
}

/// Whether an earlier atomic state has already chosen this transition of a common ancestor. If not, records it.
bool Interpreter::wasInherited(int transition, int atomic) {
    std::vector<int>& inherited = scratch_.inherited;
    std::erase_if(inherited,
                  [&](int earlier) { return !machine_.isInside(atomic, machine_.transitions[earlier].source); });
    if (std::ranges::count(inherited, transition) > 0) return true;
    inherited.push_back(transition);
    return false;
}

/// Two exit sets intersect when one domain holds the other. The domains that are kept are disjoint and in order, so
/// those that a new one meets are the last of them.
void Interpreter::removeConflicts() {
    std::vector<Chosen>& chosen = scratch_.chosen;
    const auto overlap = [&](int a, int b) { return a < machine_.states[b].end && b < machine_.states[a].end; };
    auto kept = chosen.begin();
    for (const Chosen next : chosen) {
        auto conflicts = kept;
        bool preempted = false;
        for (auto other = kept; next.domain != none && !preempted && other-- != chosen.begin();) {
            if (other->domain == none) continue;
            if (!overlap(other->domain, next.domain)) break;
            preempted = !machine_.isInside(machine_.transitions[next.transition].source,
                                           machine_.transitions[other->transition].source);
            conflicts = other;
        }
        if (preempted) continue;
        kept = std::remove_if(conflicts, kept, [](const Chosen& other) { return other.domain != none; });
        *kept++ = next;
    }
    chosen.erase(kept, chosen.end());
}

/// Reports each transition that matched the event but lost. `picks` pairs each atomic state with its choice.
void Interpreter::explainLosers(ChartEventId event, const std::vector<std::pair<int, int>>& picks) {
    std::set<int> winners;
    std::map<int, int> byDomain;
    for (const auto [transition, domain] : scratch_.chosen) {
        winners.insert(transition);
        if (domain != none) byDomain.emplace(domain, transition);
    }
    std::set<int> reported = winners;
    for (const auto& [atomic, pick] : picks) {
        int winner = pick;
        if (!winners.contains(pick)) {
            // The winners' domains are disjoint, so the last that starts before this one ends is one that meets it.
            const int domain = EntryPlanner(machine_, active_).domain(machine_.transitions[pick]);
            const auto conflict = byDomain.lower_bound(machine_.states[std::max(domain, 0)].end);
            if (conflict != byDomain.begin()) winner = std::prev(conflict)->second;
        }
        bool reached = false;
        for (int state = atomic; state > 0; state = machine_.states[state].triggerAncestor)
            for (const Trigger& trigger : machine_.states[state].triggers) {
                reached |= trigger.transition == pick;
                if (reached && trigger.matches(event) && reported.insert(trigger.transition).second)
                    noteTransition(Note::Lost, trigger.transition, winner);
            }
    }
}

inline void Interpreter::exitInside(int domain) {
    for (int state = machine_.states[domain].end; (state = lastBetween(active_, domain, state)) != none;) {
        if (!machine_.states[state].trivial) runExit(state);
        active_[wordOf(state)] &= ~bitOf(state);
        if (tracesStates_) noteState(Note::Exited, state);
    }
}

inline void Interpreter::enter(std::span<const EntryStep> steps) {
    scratch_.work += stepWork * std::ssize(steps);
    for (const auto [state, transition] : steps) {
        if (state == none) {
            if (traces_) noteTransition(Note::Taken, transition);
            runBlock(machine_.transitions[transition].block);
            continue;
        }
        active_[wordOf(state)] |= bitOf(state);
        if (coverage_) coverage_->entered[state] = 1;
        if (tracesStates_) noteState(Note::Entered, state);
        if (!machine_.states[state].trivial) runEntry(state);
    }
}

void Interpreter::microstep() {
    const std::span<const Chosen> chosen = scratch_.chosen;
    scratch_.work += stepWork * std::ssize(chosen);
    if (machine_.totalWords > machine_.maskWords)
        for (const auto [transition, domain] : chosen) {
            if (domain == none) continue;
            for (int state = machine_.states[domain].end; (state = lastBetween(active_, domain, state)) != none;)
                if (const int history = machine_.states[state].historyWord; history != none)
                    std::copy_n(active_ + wordOf(state), wordsSpanned(machine_, state), active_ + history);
        }
    for (const auto [transition, domain] : chosen | std::views::reverse)
        if (domain != none) exitInside(domain);
    for (const auto [transition, domain] : chosen) {
        if (coverage_) coverage_->taken[transition] = 1;
        if (traces_) noteTransition(Note::Taken, transition);
        if (const int block = machine_.transitions[transition].block) runBlock(block);
    }
    for (const auto [position, domain] : chosen) {
        const Transition& transition = machine_.transitions[position];
        if (!transition.entry.empty()) {
            enter(transition.entry);
        } else if (domain != none) {
            std::vector<EntryStep> steps;
            EntryPlanner(machine_, active_).plan(transition, domain, steps);
            enter(steps);
        }
    }
}

void Interpreter::runExit(int state) {
    for (const int block : machine_.states[state].onExit)
        runBlock(block);
    if (!machine_.states[state].invokes.empty()) cancelInvocations(state);
}

void Interpreter::runEntry(int position) {
    const State& state = machine_.states[position];
    if (!state.invokes.empty()) extras().statesToInvoke.push_back(position);
    if (machine_.boundWord != none && !contains(active_ + machine_.boundWord, position)) {
        active_[machine_.boundWord + wordOf(position)] |= bitOf(position);
        bindData(position);
    }
    for (const int block : state.onEntry)
        runBlock(block);
    if (state.kind != StateKind::Final || !running()) return;
    if (state.parent == 0) {
        finish();
        return;
    }
    const State& parent = machine_.states[state.parent];
    Event done{.id = parent.doneEvent, .type = Event::Type::Platform};
    setDetail(vm_, done, "data", evaluate(state.doneData).value_or(script::Value{}));
    enqueue(done);
    for (int above = parent.parent; machine_.states[above].kind == StateKind::Parallel && isComplete(above);
         above = machine_.states[above].parent)
        enqueue({.id = machine_.states[above].doneEvent, .type = Event::Type::Platform});
}

bool Interpreter::isComplete(int position) const {
    const State& state = machine_.states[position];
    if (state.kind == StateKind::Parallel) {
        // From both ends, since regions tend to finish in order, one way or the other.
        const std::vector<int>& regions = state.children;
        for (std::size_t i = 0; i < regions.size(); ++i)
            if (!isComplete(regions[i % 2 == 0 ? regions.size() - 1 - i / 2 : i / 2])) return false;
        return true;
    }
    return std::ranges::any_of(state.children, [&](int child) {
        return machine_.states[child].kind == StateKind::Final && contains(active_, child);
    });
}

/// The final state keeps its bit, so that the outcome can be seen.
void Interpreter::finish() {
    const int last = sessions_.activeStates(session_).front();
    runExit(last);
    if (Session* parent = sessions_.find(sessions_.extrasOrEmpty(session_).parent)) {
        const script::Value data = evaluate(machine_.states[last].doneData).value_or(script::Value{});
        Event done{.origin = session_.self};
        setDetail(vm_, done, "data", data);
        setInvokeId(done);
        const std::string name = concat("done.invoke.", vm_.toText(detailOf(vm_, done, "invokeid")));
        done.id = chart_.findEvent(name);
        setDetail(vm_, done, "name", vm_.string(name));
        with(*parent).enqueue(done);
    }
    if (!running()) return;
    stop(ChartStatus::Finished);
    if (traces_) noteState(Note::Finished, last);
}

} // namespace gridwright::chart_tables
