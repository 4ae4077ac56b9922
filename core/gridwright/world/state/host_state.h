// What a run keeps of its calls to the game.
#pragma once

#include <gridwright/base/hash.h>
#include <gridwright/time/scheduler.h>
#include <gridwright/world/state/host.h>

#include <deque>

namespace gridwright {

/// An action that the game has begun. Its coroutine sleeps on `alarm`.
struct PendingAction {
    HostCall call;
    TaskHandle alarm;
    bool standingIn = false; ///< The game has gone, and a stand-in will finish it.
};

struct HostState {
    /// The VM's number for the first of `functions`.
    static constexpr int firstFunction = 2000;

    std::vector<std::string> functions; ///< All that the run's plans have declared, so that a number keeps its meaning.
    std::map<ActionId, PendingAction> actions;
    ActionId lastAction;
    /// In a replay, this tick's answers that have not been asked for yet, by function.
    std::map<std::string, std::deque<HostAnswer>, std::less<>> recorded;

    void hash(Hasher& hasher) const {
        if (lastAction) hasher.add(lastAction.value);
        for (const auto& [id, action] : actions)
            hasher.add(id.value, action.call.function, action.call.arguments);
    }
};

} // namespace gridwright
