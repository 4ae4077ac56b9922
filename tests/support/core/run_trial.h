// What any save game or recording must do once it has opened. The tests and the fuzzer share this.
#pragma once

#include <gridwright/base/text.h>
#include <gridwright/io/recording_file.h>
#include <gridwright/io/save_game.h>
#include <gridwright/world/agents/agent_inspection.h>
#include <gridwright/world/agents/level_inspection.h>
#include <gridwright/world/charts/chart_inspection.h>

namespace gridwright::testing {

/// Reads all that the editor would show.
inline void lookAt(const Simulation& run) {
    for (const AgentId id : livingAgents(run))
        if (const auto agent = viewAgent(run, id); agent && agent->chart) viewChart(run, *agent->chart);
    sceneryOf(run);
    doorsIn(run, {0, 0, maxMapSide, maxMapSide});
}

/// It runs, and saves again as the same run. Empty if so.
inline std::string faultOfLoadedRun(HostedRun run) {
    constexpr int ticks = 12;
    lookAt(run.simulation());
    const auto saved = writeSave(run);
    auto again = saved ? readSave(*saved) : saved.error();
    if (!again) return "it does not load once saved again: " + again.error().describe();
    std::vector<AgentState> agents;
    for (int tick = 0; tick < ticks && run.simulation().overrun() == Overrun::None; ++tick) {
        (void)run.tick(oneSecond / 4);
        (void)again->tick(oneSecond / 4);
        run.readAgents(agents);
    }
    lookAt(run.simulation());
    return run.simulation().hash() == again->simulation().hash() ? "" : "saved again, it goes on to another hash";
}

/// It replays and rewinds. Empty if so.
inline std::string faultOfReplay(Timeline timeline) {
    constexpr Tick ticks = 40;
    const Tick first = timeline.recording().first();
    timeline.seek(first + ticks / 2);
    const std::uint64_t halfway = timeline.current().hash();
    timeline.seek(first + ticks);
    lookAt(timeline.current());
    timeline.seek(first + ticks / 2);
    if (timeline.current().hash() != halfway) return "rewinding gives another hash";
    for (const Timeline::SnapshotInfo& bookmark : timeline.snapshots())
        if (bookmark.tick < 10 * ticks && !timeline.restoreSnapshot(bookmark.name)) return "a bookmark is gone";
    return {};
}

} // namespace gridwright::testing
