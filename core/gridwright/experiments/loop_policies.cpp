// The engine's four loop policies on the real clock, with slow drawing.
#include <gridwright/experiments/experiment.h>

#include <gridwright/time/game_loop.h>
#include <gridwright/world/simulation.h>

#include <future>
#include <thread>

namespace gridwright::trials {
namespace {

class Game : public LoopHost {
public:
    Game() { simulation_.runTick(); }

    Duration wallTime() override {
        return std::chrono::duration_cast<Duration>(std::chrono::steady_clock::now() - start_);
    }
    void sleep(Duration duration) override { std::this_thread::sleep_for(std::chrono::duration<double>(duration)); }
    bool update(Duration step) override {
        simulation_.beginTick(step);
        return simulation_.advance();
    }
    void draw(double /*blend*/) override {}

    /// Hashes the first 40 log lines. A game that has fallen behind runs on until it has them.
    std::uint64_t digest() {
        constexpr std::size_t firings = 40;
        while (simulation_.history().log.size() < firings)
            simulation_.runTick();
        Hasher hasher;
        for (std::size_t i = 0; i < firings; ++i)
            hasher.add(simulation_.history().log[i].text);
        return hasher.digest();
    }

private:
    Simulation simulation_{
        Scenario{.schedule = {.scripts = {{{1}, "timer", "every(0.01, () => log(now(), random()));"}}}}};
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

Trial play(LoopPolicy policy, const LoopLoad& load, const Progress& progress) {
    Game game;
    GameLoop loop(game);
    // Under the later policies the game is always a frame behind, so drift is taken from one sample to the next.
    std::vector<LoopSample> samples;
    while (samples.size() < 2 && !progress.cancelled())
        if (const auto sample = loop.runFrame({policy}, load)) samples.push_back(*sample);
    if (samples.size() < 2) return {};
    const double seconds = toSeconds(samples[1].wallTime - samples[0].wallTime);
    return {loopPolicyNames[static_cast<std::size_t>(policy)],
            game.digest(),
            {toSeconds(samples[1].drift - samples[0].drift) * 1000 / seconds, samples[1].frameRate}};
}

} // namespace

std::vector<Trial> gameLoop(int drawMilliseconds, const TrialTimer& timer) {
    // They sleep nearly all the time, so they can run side by side.
    const LoopLoad load{.draw = std::chrono::milliseconds(drawMilliseconds)};
    std::array<std::future<Trial>, loopPolicyNames.size()> playing;
    for (std::size_t policy = 0; policy < playing.size(); ++policy)
        playing[policy] =
            std::async(std::launch::async, play, static_cast<LoopPolicy>(policy), load, std::cref(timer.progress));
    std::vector<Trial> results(playing.size());
    std::ranges::transform(playing, results.begin(), [](std::future<Trial>& trial) { return trial.get(); });
    return results;
}

} // namespace gridwright::trials
