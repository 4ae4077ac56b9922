// A game that hosts a run and records it. It walks a thief towards a guard, who sees him and gives chase.
#pragma once

#include "support/data.h"

#include <gridwright/io/recording_file.h>
#include <gridwright/io/scenario_json.h>
#include <gridwright/world/agents/agent_inspection.h>
#include <gridwright/world/hosted_run.h>

#include <algorithm>

namespace gridwright::testing {

class SampleGame {
public:
    explicit SampleGame(std::uint64_t seed = 1) : run(scenario(seed)) {
        require(run.define("alarmLevel", [](const HostCall&) { return Result<std::string>("7"); }));
        require(run.define("shout", [](const HostCall&) { return Result<std::string>(""); }));
    }

    /// The stand-in of `alarmLevel` gives 1, and the game 7. The game never finishes `shout`.
    static Scenario scenario(std::uint64_t seed = 1) {
        Result<Scenario> read = readScenario(readBytes(sourcePath("tests/support/sample_game.gridwright")));
        require(read);
        read->schedule.seed = seed;
        return *std::move(read);
    }

    void record() {
        require(run.record(recordTo([this](std::string_view line) { recording += line; })));
    }

    /// The thief walks a tenth of a cell in each tick, so the guard sees him at about tick 90.
    void playTo(Tick last, std::optional<Duration> step = std::nullopt) {
        run.start();
        while (run.simulation().tick() < last) {
            const float x = std::min(2 + static_cast<float>(run.simulation().tick()) / 10, 14.0F);
            require(run.act(HostInput(SetPose{agentNamed(run.simulation(), "thief"), {x, 4}, {1, 0}})));
            require(run.tick(step));
        }
    }

    void bookmark(const std::string& name) { require(run.bookmark(name)); }
    std::uint64_t hash() const { return run.simulation().hash(); }

    /// The recording with a wrong hash on the line of that tick.
    std::string withWrongHash(Tick wrong) const {
        std::string text;
        const Recorder write = recordTo([&](std::string_view line) { text += line; });
        for (RecordingEntry& entry : RecordingReader().read(recording)) {
            if (auto* ticks = std::get_if<recorded::Ticks>(&entry); ticks && ticks->last == wrong) ticks->hash = 1;
            write(entry);
        }
        return text;
    }

    HostedRun run;
    std::string recording;

private:
    static void require(const auto& result) {
        if (!result) qFatal("The sample game failed: %s", result.error().describe().c_str());
    }
};

} // namespace gridwright::testing
