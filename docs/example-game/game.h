// The game's side of a run: its keys, its player, its functions, saving, rewinding and recording. It knows no SDL.
#pragma once

#include <gridwright/world/hosted_run.h>

#include <deque>
#include <fstream>
#include <set>

using namespace gridwright;

/// What the game keeps outside the run. It has to save this and roll it back together with the run.
struct OwnState {
    int coins = 0;
    float lockPicked = 0; ///< From 0 to 1.
};

/// An event that is still on the screen.
struct Notice {
    RunEvent event;
    Duration time;
};

class Game {
public:
    explicit Game(const Scenario& scenario);
    Game(const Game&) = delete; // The run's functions point to this one.
    Game& operator=(const Game&) = delete;

    /// Takes a key by its name in lower case, such as "left" or "f5".
    void key(const std::string& name, bool down);
    /// Goes one tick on, or one back while Backspace is held.
    void update();

    const Simulation& simulation() const { return run_.simulation(); }
    Duration step() const { return simulation().schedule().loop.step(); }
    const std::vector<AgentState>& agents() const { return agents_; }
    /// Null if there is none, or once it is dead.
    const AgentState* player() const;
    const OwnState& own() const { return own_; }
    const std::deque<Notice>& notices() const { return notices_; }
    bool isPickingLock() const { return !run_.pendingActions().empty(); }

private:
    struct Snapshot {
        HostedRun run;
        OwnState own;
    };

    void defineFunctions();
    void movePlayer(const AgentState& player);
    void pickLocks(bool walking);
    void handleEvents();
    void notify(std::string text);
    void report(const Status& status);

    Status restore(const Snapshot& snapshot);
    Status save();
    Status load();

    HostedRun run_;
    OwnState own_;
    AgentId player_;
    std::vector<AgentState> agents_;
    std::set<std::string> held_;
    std::deque<Notice> notices_;
    std::deque<Snapshot> past_;
    std::ofstream recording_;
};

/// The whole file.
Result<std::string> readFile(const std::string& path);
