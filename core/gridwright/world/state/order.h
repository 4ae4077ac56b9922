// One command in an agent's queue.
#pragma once

#include <gridwright/grid/geometry.h>
#include <gridwright/world/state/ids.h>

#include <string>

namespace gridwright {

enum class OrderKind : std::uint8_t {
    None,
    MoveTo, ///< Walks a path to `cell`.
    Follow, ///< Stays within `amount` cells of `target`, until that is gone.
    Wander, ///< Without end, within `amount` cells of where it began, or anywhere if that is 0.
    Step,   ///< Takes `amount` steps in the direction `cell`, or straight ahead if that is 0,0.
    Wait,   ///< For `amount` seconds.
    Prompt, ///< Shows `text` until the user closes it.
};

struct Order {
    OrderKind kind = OrderKind::None;
    Cell cell;
    AgentId target;
    float amount = 0;
    std::string text;
    bool nearest = false; ///< If `cell` or `target` cannot be reached, it gets as near as it can.

    bool operator==(const Order&) const = default;
};

/// How an agent finds its way.
enum class Routing : std::uint8_t {
    None,
    Asked, ///< It waits for a search.
    Own,   ///< It follows a path of its own.
    Flow,  ///< It follows the flow field of its goal.
};

} // namespace gridwright
