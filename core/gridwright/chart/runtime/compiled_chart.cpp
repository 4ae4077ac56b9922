#include <gridwright/chart/runtime/compiled_chart.h>

#include <gridwright/base/text.h>
#include <gridwright/chart/model/chart_index.h>
#include <gridwright/chart/model/chart_markup.h>
#include <gridwright/chart/runtime/content_compiler.h>
#include <gridwright/chart/runtime/state_sets.h>

namespace gridwright {
namespace {

using namespace chart_tables;

/// A dot sorts before any other character, so "a.b" comes between "a" and "a-b".
bool eventBefore(std::string_view a, std::string_view b) {
    const auto rank = [](char c) { return c == '.' ? -1 : static_cast<unsigned char>(c); };
    return std::ranges::lexicographical_compare(a, b, {}, rank, rank);
}

std::string doneEventOf(std::string_view state) {
    return concat("done.state.", state);
}

/// Every name that the chart and those that it invokes wait for or can produce, after the two special ids.
std::vector<std::string> collectEvents(const Chart& chart) {
    std::vector<std::string> names{"error.execution", "error.communication"};
    std::vector<Markup> roots;
    roots.push_back(chartToMarkup(chart));
    for (const ChartFile& file : chart.files)
        if (file.document) roots.push_back(*file.document);
    visitElements(roots, [&](const Markup& element) {
        const std::string_view event = trimmed(element.attributes["event"]);
        if (element.name != "transition") names.emplace_back(event);
        for (const std::string& descriptor : splitWords(event))
            names.emplace_back(descriptorStem(descriptor));
        if (element.name == "parallel" || element.child("final"))
            names.push_back(doneEventOf(trimmed(element.attributes["id"])));
        return true;
    });
    names.emplace_back();
    std::ranges::sort(names, eventBefore);
    names.erase(std::unique(names.begin(), names.end()), names.end());
    names.emplace(names.begin());
    return names;
}

class MachineCompiler {
public:
    MachineCompiler(const Chart& chart, CompiledChart& compiled, ContentCompiler& content)
        : chart_(chart), index_(chart), compiled_(compiled), content_(content) {}

    Machine compile() {
        const std::size_t codesBefore = compiled_.codes.size();
        machine_.name = chart_.name;
        machine_.states.resize(index_.size());
        machine_.totalWords = machine_.maskWords = wordOf(index_.size() - 1) + 1;
        machine_.atomicMask.resize(machine_.maskWords);
        if (chart_.root().attributes["binding"] == "late") machine_.boundWord = reserveWords(machine_.maskWords);
        for (int state = 0; state < index_.size(); ++state)
            compileState(state);
        for (int state = 0; state < index_.size(); ++state)
            compileStart(state);
        for (Transition& transition : machine_.transitions) {
            if (isPseudoState(machine_.states[transition.source].kind) || !transition.id) continue;
            EntryPlanner planner(machine_, nullptr);
            transition.domain = planner.domain(transition);
            if (transition.domain != none && !planner.plan(transition, transition.domain, transition.entry))
                transition.entry = std::vector<EntryStep>();
        }
        if (machine_.isLarge()) groupListeners();
        machine_.hasCode |= compiled_.codes.size() > codesBefore;
        return std::move(machine_);
    }

private:
    int reserveWords(int count) { return (machine_.totalWords += count) - count; }

    void compileState(int position) {
        const ChartState& source = chart_.states[position];
        State& state = machine_.states[position];
        state = {.parent = index_.parent(position),
                 .end = index_.end(position),
                 .kind = source.kind,
                 .atomic = index_.isAtomic(position),
                 .doneEvent = compiled_.findEvent(doneEventOf(source.name)),
                 .id = source.id,
                 .name = source.name};
        if (!source.name.empty()) machine_.stateByName.emplace(source.name, position);
        if (state.atomic) machine_.atomicMask[wordOf(position)] |= bitOf(position);
        if (position > 0) {
            const State& parent = machine_.states[state.parent];
            state.triggerAncestor = parent.triggers.empty() ? parent.triggerAncestor : state.parent;
        }
        for (const int child : index_.children(position)) {
            if (!isPseudoState(chart_.states[child].kind)) state.children.push_back(child);
            if (isHistory(chart_.states[child].kind) && state.historyWord == none)
                state.historyWord = reserveWords(wordsSpanned(machine_, position));
        }
        for (const int transition : index_.transitionsFrom(position))
            compileTransition(position, chart_.transitions[transition]);
        compileContent(source, state);
        state.trivial = state.onEntry.empty() && state.onExit.empty() && state.invokes.empty() && state.data.empty() &&
                        state.kind != StateKind::Final;
    }

    void compileContent(const ChartState& source, State& state) {
        std::vector<Markup> scripts;
        for (const Markup& node : source.content) {
            if (node.is("onentry")) state.onEntry.push_back(content_.block(node.children));
            if (node.is("onexit")) state.onExit.push_back(content_.block(node.children));
            if (node.is("invoke")) state.invokes.push_back(content_.invoke(node));
            if (node.is("donedata")) state.doneData = content_.payload(node);
            if (node.is("script") && state.kind == StateKind::Root) scripts.push_back(node);
            if (!node.is("datamodel")) continue;
            for (const Markup& data : node.children)
                if (data.is("data")) state.data.push_back(content_.data(data));
        }
        if (!scripts.empty()) machine_.scripts = content_.block(scripts);
        machine_.hasCode |= !state.data.empty();
    }

    void compileTransition(int source, const ChartTransition& transition) {
        State& state = machine_.states[source];
        const int position = static_cast<int>(machine_.transitions.size());
        const std::vector<int> targets = index_.find(transition.targets);
        // Without any of its targets it would match for ever, and hide the transitions after it.
        if (targets.empty() && !transition.targets.empty()) return;
        machine_.transitions.push_back(
            {.source = source,
             .condition = trimmed(transition.condition).empty()
                              ? none
                              : content_.code(transition.condition, script::SourceKind::Expression, "transition",
                                              transition.line),
             .block = content_.block(transition.actions),
             .internal = transition.internal,
             .targets = targets,
             .id = transition.id});
        if (isPseudoState(state.kind)) {
            if (state.start == none) state.start = position;
        } else if (transition.after) {
            const TimerMarkup timer(transition);
            state.onEntry.push_back(content_.block(timer.onEntry.children));
            state.onExit.push_back(content_.block(timer.onExit.children));
            state.triggers.push_back(triggerFor(timer.event, position));
        } else if (transition.eventless()) {
            state.triggers.push_back({noEvent, 1, position});
            machine_.eventlessMask.resize(machine_.maskWords);
            machine_.eventlessMask[wordOf(source)] |= bitOf(source);
        } else {
            for (const std::string& descriptor : transition.events)
                state.triggers.push_back(triggerFor(descriptor, position));
        }
    }

    Trigger triggerFor(std::string_view descriptor, int transition) const {
        const auto first = compiled_.events.begin() + compiled_.findEvent(descriptorStem(descriptor));
        const auto last = std::partition_point(first, compiled_.events.end(),
                                               [&](const std::string& name) { return matchesEvent(descriptor, name); });
        return {static_cast<ChartEventId>(first - compiled_.events.begin()), static_cast<ChartEventId>(last - first),
                transition};
    }

    void groupListeners() {
        std::map<std::pair<ChartEventId, ChartEventId>, std::vector<int>> byRange;
        for (int state = 0; state < index_.size(); ++state)
            for (const Trigger& trigger : machine_.states[state].triggers)
                byRange[{trigger.first, trigger.first + trigger.count}].push_back(state);
        std::vector<ListenerGroup>& listenerGroups = machine_.listenerGroups;
        for (auto& [range, states] : byRange) {
            int enclosing = static_cast<int>(listenerGroups.size()) - 1;
            while (enclosing != none && listenerGroups[enclosing].end <= range.first)
                enclosing = listenerGroups[enclosing].enclosing;
            listenerGroups.push_back({range.first, range.second, enclosing, std::move(states)});
        }
    }

    void compileStart(int position) {
        const std::vector<int> initial =
            index_.isAtomic(position) ? index_.impliedDefault(chart_, position) : index_.initial(position);
        if (initial.empty()) return;
        State& state = machine_.states[position];
        if (machine_.states[initial[0]].kind == StateKind::Initial) state.start = machine_.states[initial[0]].start;
        if (state.start != none) return;
        state.start = static_cast<int>(machine_.transitions.size());
        machine_.transitions.push_back({.source = position, .targets = initial});
    }

    const Chart& chart_;
    ChartIndex index_;
    CompiledChart& compiled_;
    ContentCompiler& content_;
    Machine machine_;
};

} // namespace

ChartEventId CompiledChart::findEvent(std::string_view name) const {
    for (;; name = name.substr(0, name.rfind('.'))) {
        const auto found = std::lower_bound(events.begin() + unknownEvent, events.end(), name, eventBefore);
        if (found != events.end() && *found == name) return static_cast<ChartEventId>(found - events.begin());
        if (name.find('.') == std::string_view::npos) return unknownEvent;
    }
}

CompiledChartPtr compileChart(const Chart& chart) {
    auto compiled = std::make_shared<CompiledChart>();
    compiled->events = collectEvents(chart);
    ContentCompiler content(chart, *compiled);
    compiled->machines.push_back(MachineCompiler(chart, *compiled, content).compile());
    // Compiling one may find more. One that is past the limits has no states, which `<invoke>` reports.
    while (compiled->machines.size() <= content.invoked().size()) {
        auto& [root, path] = content.invoked()[compiled->machines.size() - 1];
        const Result<Chart> invoked = chartFromMarkup(std::move(root));
        content.setPath(path);
        compiled->machines.push_back(invoked ? MachineCompiler(*invoked, *compiled, content).compile() : Machine{});
        compiled->machines.back().path = path;
    }
    return compiled;
}

} // namespace gridwright
