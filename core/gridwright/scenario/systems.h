// The systems that make up a tick, and the orders in which they may run.
#pragma once

#include <gridwright/base/result.h>

#include <array>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace gridwright {

/// In their default order. Each is one phase of a tick.
enum class System : std::uint8_t { Inputs, Clocks, Merge, Fire, Messages, Sweep, Spawn, Paths, Move, Senses, Effects };

inline constexpr std::array<std::string_view, 11> systemNames{
    "inputs", "clocks", "merge", "fire", "messages", "sweep", "spawn", "paths", "move", "senses", "effects"};

struct SystemInfo {
    std::string_view name;
    std::string_view job;
    std::vector<System> needs; ///< These must run before it.
    bool needsAgents = false;  ///< It is skipped in a scenario that has no agent types.
};

const SystemInfo& systemInfo(System system);

std::vector<System> defaultSystemOrder();

/// Refuses an order that lacks or repeats a system, or runs one before what it needs.
Status checkSystemOrder(std::span<const System> order);

/// Adds the systems that `order` lacks. Each goes right after all the systems that precede it by default.
std::vector<System> withMissingSystems(std::vector<System> order);

/// Whether the agents' systems are anywhere but at the end, in their default order.
bool movesAgentSystems(std::span<const System> order);

} // namespace gridwright
