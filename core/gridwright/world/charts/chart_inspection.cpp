#include <gridwright/world/charts/chart_inspection.h>

#include <gridwright/chart/runtime/isolated_host.h>
#include <gridwright/world/brains/chart/running_charts.h>

#include <ranges>

namespace gridwright {
namespace {

using Note = ChartNote::Kind;

/// Visits the chart's entries from the newest, for as long as `visit` gives true.
template <typename Visit>
void visitBackwards(const Simulation& simulation, ChartRef chart, Visit visit) {
    const ChartEntries& entries = simulation.history().entriesOf(chart);
    for (std::size_t i = entries.size(); i-- > 0;)
        if (entries[i].chart == chart && !visit(entries[i])) return;
}

bool isAboutError(const ChartNote& note) {
    return note.kind == Note::Error ||
           ((note.kind == Note::Event || note.kind == Note::NoMatch) && matchesEvent("error", note.text));
}

} // namespace

ChartView viewChart(const Simulation& simulation, ChartRef chart) {
    return viewOf(stateOf(simulation), chart);
}

std::vector<bool> litLamps(const Simulation& simulation, ChartRef chart, const std::vector<ChartLamp>& lamps) {
    const WorldState& state = stateOf(simulation);
    const ChartInstance instance = instanceOf(state, chart);
    if (!instance) return std::vector<bool>(lamps.size());
    const ClockIndex clock = chart.agent ? state.agents.bodies[Agents::slotOf(chart.agent)].clock : worldClock;
    return testLamps(state.charts.at(chart.chart).runtime, state.vm, instance, lamps, state.scheduler.now(clock));
}

std::vector<ChartEntry> chartHistory(const Simulation& simulation, ChartRef chart, std::size_t limit) {
    std::vector<ChartEntry> entries;
    visitBackwards(simulation, chart, [&](const ChartEntry& entry) {
        if (entries.size() < limit) entries.push_back(entry);
        return entries.size() < limit;
    });
    std::ranges::reverse(entries);
    return entries;
}

std::vector<FoldedEntry> foldedChartHistory(const Simulation& simulation, ChartRef chart, std::size_t limit) {
    std::vector<FoldedEntry> rows;
    std::map<std::tuple<Note, int, std::string_view>, std::size_t> open; // The rows that more entries may still join.
    visitBackwards(simulation, chart, [&](const ChartEntry& entry) {
        const ChartNote& note = entry.note;
        if (!isAboutError(note)) {
            open.clear();
        } else if (const auto [row, isNew] = open.try_emplace({note.kind, note.line, note.text}, rows.size()); !isNew) {
            ++rows[row->second].count;
            return true;
        }
        if (rows.size() == limit) return false;
        rows.push_back({entry});
        return true;
    });
    const ChartEntries& entries = simulation.history().entriesOf(chart);
    for (const auto& [note, row] : open)
        if (row < rows.size()) rows[row].countIsPartial = entries.total() > entries.size();
    std::ranges::reverse(rows);
    return rows;
}

std::vector<TransitionId> lastTransitions(const Simulation& simulation, ChartRef chart) {
    std::vector<TransitionId> taken;
    Moment moment;
    visitBackwards(simulation, chart, [&](const ChartEntry& entry) {
        if (!taken.empty() && entry.moment != moment) return false;
        moment = entry.moment;
        if (entry.note.kind == Note::Taken && entry.note.transition && !entry.note.invoked)
            taken.push_back(entry.note.transition);
        return true;
    });
    std::ranges::reverse(taken);
    return taken;
}

std::vector<ChartNote> lastRefusals(const Simulation& simulation, ChartRef chart) {
    std::vector<const ChartEntry*> refusals;
    std::vector<ChartNote> notes;
    visitBackwards(simulation, chart, [&](const ChartEntry& entry) {
        const Note kind = entry.note.kind;
        if (kind == Note::NoMatch || kind == Note::GuardFalse || kind == Note::Lost) refusals.push_back(&entry);
        if (!entry.note.external) return true;
        // Refusals in later microsteps concern internal events, which charts often ignore on purpose.
        for (const ChartEntry* refusal : refusals | std::views::reverse)
            if (refusal->moment == entry.moment) notes.push_back(refusal->note);
        return false;
    });
    return notes;
}

std::vector<StateSpan> stateSpans(const Simulation& simulation, ChartRef chart) {
    std::map<StateId, Duration> ends;
    for (const StateId state : viewChart(simulation, chart).active)
        ends[state] = simulation.time();
    std::vector<StateSpan> spans;
    const ChartEntry* oldest = nullptr;
    visitBackwards(simulation, chart, [&](const ChartEntry& entry) {
        oldest = &entry;
        if (entry.note.invoked) return true;
        if (entry.note.kind == Note::Exited) ends[entry.note.state] = entry.time;
        if (entry.note.kind != Note::Entered) return true;
        if (const auto end = ends.extract(entry.note.state))
            spans.push_back({end.key(), entry.time, end.mapped(), entry.moment});
        return true;
    });
    for (const auto& [state, end] : ends)
        spans.push_back({state, oldest ? oldest->time : end, end, oldest ? oldest->moment : Moment{simulation.tick()}});
    std::ranges::reverse(spans);
    return spans;
}

} // namespace gridwright
