// How a search ended.
#pragma once

#include <cstdint>
#include <string_view>

namespace gridwright {

enum class Outcome : std::uint8_t {
    Running,
    Found,
    Partial, ///< The goal cannot be reached, and the path leads to the nearest cell that can.
    OutsideMap,
    StartBlocked,
    WaypointBlocked,
    GoalBlocked,
    Unreachable,
    NoLineOfSight,   ///< For `Gait::Straight`.
    BudgetExhausted, ///< Of ida. There may be a path.
    Cancelled,
    Refused, ///< The algorithm does not suit this map or mover.
};

/// A phrase for the user. It is empty for `Found`.
constexpr std::string_view explain(Outcome outcome) {
    switch (outcome) {
    case Outcome::Running: return "still searching";
    case Outcome::Found: return "";
    case Outcome::Partial: return "partial: the goal cannot be reached, so the path ends at the nearest cell that can";
    case Outcome::OutsideMap: return "an endpoint is outside the map";
    case Outcome::StartBlocked: return "the start is in a wall";
    case Outcome::WaypointBlocked: return "a waypoint is in a wall";
    case Outcome::GoalBlocked: return "the goal is in a wall";
    case Outcome::Unreachable: return "the goal is sealed off from the start";
    case Outcome::NoLineOfSight: return "the goal is not in the line of sight";
    case Outcome::BudgetExhausted: return "the budget ran out before the search could tell whether there is a path";
    case Outcome::Cancelled: return "cancelled";
    case Outcome::Refused: return "this search cannot run on this map";
    }
    return {};
}

} // namespace gridwright
