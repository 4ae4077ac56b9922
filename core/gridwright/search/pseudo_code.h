// Each search in a dozen lines for a student to read, with what each line does, so that a step can light those it ran.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace gridwright {

struct CodeLine {
    enum class Role : std::uint8_t {
        Begin,    ///< Sets the search up.
        Pass,     ///< Starts a pass of a depth-first search.
        Take,     ///< Picks the next cell, and asks whether it is the goal.
        Found,    ///< Returns the path.
        Expand,   ///< Looks at the cell's neighbours.
        Jump,     ///< Costs a jump that a scan or a table gave.
        Shortcut, ///< Takes the parent's parent.
        Open,     ///< Opens a new cell, or enters one.
        Improve,  ///< Gives a known cell a cheaper way.
        Meet,     ///< Notes a better meeting of the two sides.
        CutOff,   ///< Turns down a neighbour that is over the bound.
        BackOut,  ///< Leaves a dead end.
        Raise,    ///< Raises the bound.
        NoPath,   ///< Gives up.
    };

    Role role;
    int indent; ///< In levels.
    std::string_view text;
};

using PseudoCode = std::span<const CodeLine>;

extern const PseudoCode recursiveCode, aStarCode, bfsCode, dijkstraCode, greedyCode, bidirectionalCode, idaCode,
    naiveAStarCode, jpsCode, jpsLandmarksCode, thetaCode;

/// A* with a heuristic or a weight of the user's choice never reopens a cell.
extern const PseudoCode closedSetAStarCode, weightedAStarCode;

/// For another solver's trace, which does not say how it chose.
extern const PseudoCode importedCode;

} // namespace gridwright
