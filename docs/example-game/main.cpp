// A small game that plays a scenario. game.cpp has all that talks to the run.
//
//   example-game FILE.gridwright                        Play it.
//   example-game FILE.gridwright +up 1.5s -up f5 2s     Hold Up for 1.5 s, tap F5, wait 2 s, and print the hash.
//
// It records to play.gwrun, and saves to quick.save, both in the current folder.
#include "game.h"
#include "window.h"

#include <gridwright/io/scenario_json.h>

#include <cinttypes>
#include <cstdio>
#include <thread>

namespace {

void play(Game& game, Window& window) {
    using Clock = std::chrono::steady_clock;
    Clock::time_point due = Clock::now();
    while (window.sendKeysTo(game)) {
        const Clock::time_point now = Clock::now();
        due = std::max(due, now - std::chrono::milliseconds(100)); // After a stall, do not race to catch up.
        for (; due <= now; due += std::chrono::duration_cast<Clock::duration>(game.step()))
            game.update();
        window.draw(game);
        std::this_thread::sleep_until(due);
    }
}

void playScript(Game& game, Window& window, const std::vector<std::string>& script) {
    for (const std::string& word : script) {
        if (word.starts_with('+') || word.starts_with('-')) {
            game.key(word.substr(1), word.starts_with('+'));
        } else if (const Result<Duration> wait = parseDuration(word)) {
            for (Duration passed{}; passed < *wait; passed += game.step())
                game.update();
            window.draw(game);
        } else {
            game.key(word, true);
            game.key(word, false);
        }
    }
}

} // namespace

int main(int argc, char** argv) try {
    if (argc < 2) throw std::runtime_error("usage: example-game FILE.gridwright [+KEY | -KEY | KEY | DURATION]...");
    const Result<std::string> text = readFile(argv[1]);
    if (!text) throw std::runtime_error(text.error().describe());
    const Result<Scenario> scenario = readScenario(*text);
    if (!scenario) throw std::runtime_error(scenario.error().describe(argv[1]));

    Window window;
    Game game(*scenario);
    if (argc == 2)
        play(game, window);
    else
        playScript(game, window, {argv + 2, argv + argc});
    std::printf("hash %016" PRIx64 "\n", game.simulation().hash());
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
}
