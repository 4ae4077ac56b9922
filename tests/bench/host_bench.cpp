// What hosting costs a game, on a small run and on crowds: a tick, recording, a copy, a save game and a replay.
#include "crowds.h"

#include <gridwright/io/recording_file.h>
#include <gridwright/io/save_game.h>

#include <benchmark/benchmark.h>

using namespace gridwright;

namespace {

/// With 0 agents it is the heist example.
HostedRun runOf(const benchmark::State& state) {
    HostedRun run(state.range(0) == 0 ? testing::example("heist") : testing::crowdOf(state.range(0)));
    for (int tick = 0; tick < 120; ++tick)
        (void)run.tick();
    return run;
}

void playTick(HostedRun& run, std::vector<AgentState>& agents) {
    run.readAgents(agents);
    (void)run.act(SetPose{agents.back().id, agents.back().position, {1, 0.25F}});
    (void)run.tick();
}

void plainTick(benchmark::State& state) {
    Simulation run = runOf(state).simulation();
    run.runTick();
    while (state.KeepRunning())
        run.runTick();
}

/// With a pose, the events, and reading all agents.
void hostedTick(benchmark::State& state) {
    HostedRun run = runOf(state);
    std::vector<AgentState> agents;
    while (state.KeepRunning())
        playTick(run, agents);
}

void recordedTick(benchmark::State& state) {
    HostedRun run = runOf(state);
    std::vector<AgentState> agents;
    std::size_t bytes = 0;
    (void)run.record(recordTo([&](std::string_view line) { bytes += line.size(); }));
    bytes = 0;
    while (state.KeepRunning())
        playTick(run, agents);
    state.counters["bytes"] = benchmark::Counter(static_cast<double>(bytes), benchmark::Counter::kAvgIterations);
}

void copyRun(benchmark::State& state) {
    const HostedRun run = runOf(state);
    while (state.KeepRunning())
        benchmark::DoNotOptimize(HostedRun(run));
}

void saveRun(benchmark::State& state) {
    const HostedRun run = runOf(state);
    while (state.KeepRunning())
        state.counters["bytes"] = static_cast<double>(writeSave(run)->size());
}

void loadRun(benchmark::State& state) {
    const std::string bytes = *writeSave(runOf(state));
    while (state.KeepRunning())
        if (!readSave(bytes)) state.SkipWithError("the save game does not load");
}

/// Reads and replays that many minutes of the heist.
void replayMinutes(benchmark::State& state) {
    HostedRun run(testing::example("heist"));
    std::vector<AgentState> agents;
    std::string file;
    (void)run.record(recordTo([&](std::string_view line) { file += line; }));
    for (int tick = 0; tick < state.range(0) * 3600; ++tick)
        playTick(run, agents);
    while (state.KeepRunning()) {
        Timeline timeline = (*readRecording(file)).timeline;
        timeline.seek(timeline.recording().end());
        if (timeline.departure()) state.SkipWithError("the replay departs");
    }
}

void sizes(benchmark::internal::Benchmark* benchmark) {
    benchmark->Arg(0)->Arg(1000)->Arg(10'000)->Arg(100'000)->Unit(benchmark::kMicrosecond);
}

} // namespace

BENCHMARK(plainTick)->Apply(sizes)->Iterations(600);
BENCHMARK(hostedTick)->Apply(sizes)->Iterations(600);
BENCHMARK(recordedTick)->Apply(sizes)->Iterations(600);
BENCHMARK(copyRun)->Apply(sizes);
BENCHMARK(saveRun)->Apply(sizes);
BENCHMARK(loadRun)->Apply(sizes);
BENCHMARK(replayMinutes)->Arg(6)->Arg(60)->Unit(benchmark::kMillisecond);
BENCHMARK_MAIN();
