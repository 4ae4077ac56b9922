// Why a recorded search did what it did: the facts of a step or of a cell, and plain sentences made from them.
#pragma once

#include <gridwright/search/common/trace.h>
#include <gridwright/search/pathfinder.h>

namespace gridwright {

/// What a trace does not record about its search. `SearchComparison` makes one for each trace. It is a snapshot that
/// is cheap to copy, and any thread may read it.
struct SearchContext {
    Map level{Grid()};
    std::shared_ptr<const SearchMap> map; ///< Made from `level`, and never updated.
    PathRequest request;
    std::optional<SearchOptions> options; ///< With the algorithm that auto chose. None for an imported trace.
    Outcome outcome = Outcome::Running;

    bool runs(Algorithm algorithm) const { return options && options->algorithm == algorithm; }
};

/// The row's listing in the table of searches, or its variant for the search's options.
PseudoCode pseudoCodeOf(const SearchContext& context);

/// A turn that a jump point search must try at `jumpPoint`, because `wall` bars every other way as short to `cell`.
struct ForcedNeighbour {
    Cell jumpPoint;
    Cell cell;
    Cell wall;

    bool operator==(const ForcedNeighbour&) const = default;
};

struct StepExplanation {
    enum class Action : std::uint8_t {
        Begin,   ///< Step 0.
        Take,    ///< A best-first search takes a cell from its open list.
        Enter,   ///< A depth-first search enters a cell.
        BackOut, ///< It leaves a dead end.
    };

    std::string text;       ///< A few sentences of plain text.
    std::vector<int> lines; ///< Those of `pseudoCodeOf` that this step ran, from 0 and in order.
    int mainLine = -1;      ///< The one of them that matters most, or -1 if the search never ran.

    int step = 0;
    Action action = Action::Begin;
    std::optional<Trace::Node> node; ///< The cell that it took, entered or left.
    std::optional<Cell> next;        ///< The cell that the next step takes, enters or leaves.

    int candidates = 0; ///< How many cells it chose among: the open ones of its side, or the neighbours it could enter.
    int ties = 0;       ///< How many of those have the same key as `node`, counting it.
    std::optional<Trace::Node> lower; ///< The lowest open cell, if a bucket put `node` before it.

    std::vector<Trace::Node> opened;   ///< Cells that are new to this leg and side.
    std::vector<Trace::Node> improved; ///< Open cells to which it found a cheaper way.
    std::vector<Trace::Node> reopened; ///< Closed cells to which it found a cheaper way.
    std::vector<Cell> ignored;         ///< The same, where the search never reopens a cell.
    std::vector<Cell> shortcuts;       ///< Those to which theta gave the parent of `node`, by line of sight.

    std::vector<Cell> linked;        ///< The cells that it opened or entered through a link.
    std::vector<Cell> barred;        ///< The free neighbours of a taken cell that barriers cut off from it.
    std::optional<Cell> estimateVia; ///< The end of a link by way of which the estimate of `node` goes.

    std::vector<Trace::Scan> scans;      ///< Those of jps, or the jumps that jps-landmarks read from its table.
    std::vector<ForcedNeighbour> forced; ///< For jps: of `node`, and of the jump points that its scans found.

    std::optional<double> bound;        ///< Of ida, in this step.
    std::optional<double> earlierBound; ///< Set when this step starts a pass under a higher bound.
    std::vector<Trace::Node> cutOff;    ///< The neighbours that ida turned down for being over the bound.

    std::optional<Trace::Meeting> meeting;           ///< The best of a bidirectional search so far.
    std::array<std::optional<double>, 2> lowestKeys; ///< Of its two sides after this step, the start's first.

    int leg = 0;                       ///< As `Trace::legOf` counts them.
    bool reachedStop = false;          ///< `node` is where this leg leads.
    std::optional<Outcome> legOutcome; ///< Set if this step is the last of its leg.
    std::optional<Cell> nextStop;      ///< Where the leg that begins after this step leads.
    bool truncated = false;            ///< The recording ends here, but the search went on.
};

/// `step` is from 0 to `trace.lastStep()`. The time grows with the open list, and not with the trace.
StepExplanation explainStep(const Trace& trace, const SearchContext& context, int step);

struct CellExplanation {
    enum class Reason : std::uint8_t {
        Expanded,    ///< It was taken or entered.
        Waiting,     ///< It was still open at the end, behind cells with lower keys.
        LostTie,     ///< It was still open at the end, with a key as low as that of the last cell taken.
        CutOff,      ///< Ida turned it down for being over the bound.
        PassedOver,  ///< A depth-first search preferred another neighbour, and never came back.
        JumpedOver,  ///< A scan or a jump crossed it without stopping.
        NotReached,  ///< No expanded cell led to it.
        Barred,      ///< A neighbour was expanded, but a barrier bars the step from it.
        SealedOff,   ///< No path leads to it from the start. Not told on maps over 2048 x 2048 cells.
        Wall,        ///< The mover cannot enter its terrain.
        TooNarrow,   ///< The mover is too large to stand there, or would stand astride a barrier.
        BeyondTrace, ///< It was not expanded before the recording stopped.
        NoSearch,    ///< The search took no step, or the cell is off the map.
    };

    std::string text;
    Reason reason = Reason::NoSearch;
    std::optional<int> step;         ///< The one to go to: that first expanded it, or else opened, crossed or saw it.
    std::optional<Trace::Node> node; ///< As it was at that step.

    bool expanded() const { return reason == Reason::Expanded; }
};

/// Answers "why was this expanded?" or "why never?", for the whole search. Any cell will do.
CellExplanation explainCell(const Trace& trace, const SearchContext& context, Cell cell);

} // namespace gridwright
