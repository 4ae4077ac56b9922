// What passes between a run and the game that hosts it: calls of the game's functions, and events.
#pragma once

#include <gridwright/base/point.h>
#include <gridwright/base/result.h>
#include <gridwright/world/state/ids.h>

#include <array>
#include <functional>
#include <map>

namespace gridwright {

/// One call of an action. It is never given to another call of the same run, unless that is rolled back.
using ActionId = Id<struct PendingAction>;

struct HostCall {
    std::string function;
    std::string arguments; ///< A JSON array.
    AgentId agent;         ///< Whose code calls, if any agent's does.
    ActionId action;       ///< For `FinishAction`. None unless the function is an action.

    bool operator==(const HostCall&) const = default;
};

/// As it was called: openDoor("vault",2).
std::string describeCall(const HostCall& call);

/// Gives the result as JSON, or an empty text for none. An error is thrown in the script.
using HostCallback = std::function<Result<std::string>(const HostCall&)>;

/// What the game answered, kept so that a replay needs no game.
struct HostAnswer {
    std::string function;
    std::string text; ///< JSON, or the message of an error.
    bool failed = false;
    ActionId action; ///< So that a replay with other code, which may make fewer calls, still finishes the right one.

    bool operator==(const HostAnswer&) const = default;
};

/// Something that happened in a tick. `agent` is set wherever there is one.
struct RunEvent {
    /// Each comment names the other members that are set.
    enum class Kind : std::uint8_t {
        Log,             ///< `text`.
        Error,           ///< `text`, with the place in the script or chart.
        Message,         ///< `name`, and its data as JSON in `text`.
        Agent,           ///< The same, for an event that an agent got, such as `seen` or `arrived`.
        Entered,         ///< The state's `name`, and the chart's in `text`.
        Exited,          ///< The same.
        Spawned,         ///< The type's `name`, `position`, and `SpawnAgent::tag` in `number`.
        Removed,         ///< The type's `name`, and `position`.
        Speech,          ///< `text`.
        Sound,           ///< `name` and `position`.
        Door,            ///< `name`, and one of `doorStatusNames` in `text`.
        Terrain,         ///< `name`, and the cell's centre in `position`.
        ObjectRemoved,   ///< `name`.
        ActionCancelled, ///< The function's `name`, and the action in `number`.
        Ended,           ///< "won" or "lost" in `name`, and `text`.
    };

    Kind kind = Kind::Log;
    AgentId agent;
    std::string name;
    std::string text;
    Point position;
    std::uint32_t number = 0;

    bool operator==(const RunEvent&) const = default;
};

enum class DoorStatus : std::uint8_t {
    Open,
    Closing, ///< It shuts once its doorway is clear.
    Shut,
    Locked, ///< Shut too.
};
inline constexpr std::array<std::string_view, 4> doorStatusNames{"open", "closing", "shut", "locked"};

/// The game's end of a tick. `HostedRun` keeps one.
struct HostLink {
    std::map<std::string, HostCallback, std::less<>> functions;
    // The tick adds to these two.
    std::vector<HostAnswer> answers;
    std::vector<RunEvent> events;
};

} // namespace gridwright
