// How a game ended.
#pragma once

#include <gridwright/time/duration.h>
#include <gridwright/world/state/ids.h>

#include <string>

namespace gridwright {

struct GameResult {
    bool won = false;
    std::string message; ///< What `win` or `lose` was given. It may be empty.
    std::string cause;   ///< The code that called it.
    Tick tick = 0;
    Duration time{}; ///< Unscaled.

    std::string_view outcome() const { return won ? "won" : "lost"; }
    bool operator==(const GameResult&) const = default;
};

} // namespace gridwright
