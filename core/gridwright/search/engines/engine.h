// What every algorithm implements, and how it is watched. Pathfinder is the interface for users.
#pragma once

#include <gridwright/base/compiler.h>
#include <gridwright/base/progress.h>
#include <gridwright/search/common/options.h>
#include <gridwright/search/common/outcome.h>
#include <gridwright/search/common/search_map.h>
#include <gridwright/search/common/trace.h>

namespace gridwright {

using Index = SearchMap::Index;

/// A resumable search between two different free cells. It keeps its memory for the next query, and must not be used
/// after the map is updated.
class Engine {
public:
    virtual ~Engine() = default;

    virtual void begin(Cell start, Cell goal, Trace* trace) = 0;

    /// Takes at most `budget` steps, and adds the cells that it expands to `expanded`.
    virtual Outcome advance(std::int64_t budget, std::int64_t& expanded) = 0;

    /// After `Outcome::Found`: appends the path's waypoints from the goal back to the start.
    virtual void readPathBack(std::vector<Cell>& waypoints) const = 0;
};

/// A cell as it is opened: a `Trace::Node` in the search's own units.
struct OpenedNode {
    Cell cell;
    Cell parent;
    Distance g;
    Distance h;
    Distance key = g + h;
    std::optional<Cell> bend;
    bool backward = false;
};

/// The observer of a timed search: every call to it compiles to nothing.
struct Unobserved {
    static constexpr bool watching = false;
    void step(Cell /*current*/, bool /*backward*/ = false) const {}
    void bound(Distance /*key*/) const {}
    void open(const OpenedNode& /*node*/, bool /*wasOpen*/) const {}
    void close(Cell /*cell*/, bool /*backward*/ = false) const {}
    void scan(const Trace::Scan& /*scan*/) const {}
    void meet(Cell /*cell*/, Distance /*cost*/) const {}
};

struct Recorder {
    static constexpr bool watching = true;
    void step(Cell current, bool backward = false) const { trace->beginStep(current, backward); }
    void bound(Distance key) const { trace->setBound(cost(key)); }
    void open(const OpenedNode& node, bool wasOpen) const {
        trace->open({node.cell, node.parent, cost(node.g), cost(node.h), cost(node.key), node.bend, node.backward},
                    wasOpen);
    }
    void close(Cell cell, bool backward = false) const { trace->close(cell, backward); }
    void scan(const Trace::Scan& scan) const { trace->scan(scan); }
    void meet(Cell cell, Distance total) const { trace->meet(cell, cost(total)); }
    double cost(Distance units) const { return static_cast<double>(units) * trace->ranking().unit; }

    Trace* trace = nullptr;
};

/// Makes an Engine of a search that takes its observer as a template parameter, so that what is drawn is what is
/// timed. `Search` has `begin(start, goal, observer)`, `step(observer, expanded)`, `readPathBack` and `ranking`.
template <typename Search>
class EngineOf final : public Engine {
public:
    template <typename... Arguments>
    explicit EngineOf(Arguments&&... arguments) : search_(std::forward<Arguments>(arguments)...) {}

    void begin(Cell start, Cell goal, Trace* trace) override {
        trace_ = trace;
        if (!trace) return search_.begin(start, goal, Unobserved{});
        trace->beginSearch(search_.ranking(), goal);
        search_.begin(start, goal, Recorder{trace});
    }

    Outcome advance(std::int64_t budget, std::int64_t& expanded) override {
        return trace_ ? run(budget, expanded, Recorder{trace_}) : runUnobserved(budget, expanded);
    }

    void readPathBack(std::vector<Cell>& waypoints) const override { search_.readPathBack(waypoints); }

private:
    GRIDWRIGHT_FLATTEN Outcome runUnobserved(std::int64_t budget, std::int64_t& expanded) {
        return run(budget, expanded, Unobserved{});
    }

    template <typename Observer>
    Outcome run(std::int64_t budget, std::int64_t& expanded, Observer observer) {
        Outcome outcome = Outcome::Running;
        std::int64_t count = 0;
        for (; budget > 0 && outcome == Outcome::Running; --budget)
            outcome = search_.step(observer, count);
        expanded += count;
        return outcome;
    }

    Search search_;
    Trace* trace_ = nullptr;
};

/// The `SearchRanking::unit` of a search that counts in `Distance`.
inline constexpr double distanceUnit = 1 / distancePerCost;

/// The unit of a search that adds lengths without weights, as it can where all cells cost the same.
inline double lengthUnit(const SearchMap& map) {
    return static_cast<double>(map.lowestWeight()) / distancePerCost;
}

struct EngineSetup {
    const SearchMap& map;
    const SearchOptions& options;
    Progress& progress; ///< For a factory that prepares data. It returns null if that is cancelled.
};

using EngineFactory = std::unique_ptr<Engine>(const EngineSetup& setup);
EngineFactory makeRecursive, makeAStar, makeBfs, makeDijkstra, makeGreedy, makeBidirectional, makeIda, makeNaiveAStar,
    makeJps, makeJpsLandmarks, makeTheta;

/// The fast cases of `makeAStar`: the default heuristic, for a mover that only steps.
EngineFactory makeUniformAStar, makeWeightedAStar;

/// `makeWeightedAStar` with the estimates of `SearchMap::landmarks`, which must be built already.
EngineFactory makeLandmarkAStar;

} // namespace gridwright
