// Which steps between cells are legal, and what they cost.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace gridwright {

/// When a diagonal step is legal, by the two cells beside it.
enum class Diagonal : std::uint8_t {
    Never,
    NoCornerCutting, ///< Both are free.
    OneCorner,       ///< At least one is free.
    Always,
};
inline constexpr std::array<std::string_view, 4> diagonalNames{"never", "no-corner-cutting", "one-corner", "always"};

/// What a step's length, 1 or the square root of 2, is multiplied by.
enum class StepCost : std::uint8_t {
    Mean,  ///< The mean of both cells' costs.
    Enter, ///< The cost of the cell that it enters.
};
inline constexpr std::array<std::string_view, 2> stepCostNames{"mean", "enter"};

struct Rules {
    Diagonal diagonal = Diagonal::NoCornerCutting;
    StepCost stepCost = StepCost::Mean;

    bool operator==(const Rules&) const = default;
};

/// The rules of other tools.
struct RulesPreset {
    std::string_view name;
    Rules rules;
};
inline constexpr std::array<RulesPreset, 2> rulesPresets{
    {{"Moving AI", {Diagonal::NoCornerCutting, StepCost::Mean}}, {"Godot", {Diagonal::Always, StepCost::Enter}}}};

constexpr bool allowsDiagonal(Diagonal rule, bool oneSideFree, bool otherSideFree) {
    switch (rule) {
    case Diagonal::NoCornerCutting: return oneSideFree && otherSideFree;
    case Diagonal::OneCorner: return oneSideFree || otherSideFree;
    default: return rule == Diagonal::Always;
    }
}

} // namespace gridwright
