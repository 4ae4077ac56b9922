// What every algorithm implements, and how it is watched. Pathfinder is the interface for users.
#pragma once

#include <gridwright/base/progress.h>
#include <gridwright/search/options.h>
#include <gridwright/search/outcome.h>
#include <gridwright/search/search_map.h>
#include <gridwright/search/trace.h>

namespace gridwright {

using Index = SearchMap::Index;

/// A resumable search between two different free cells. It keeps its memory for the next query, and lives no longer
/// than the revision of the map that it was made for.
class Engine {
public:
    virtual ~Engine() = default;

    virtual void begin(Cell start, Cell goal, Trace* trace) = 0;

    /// Takes at most `budget` steps, and adds the cells that it expands to `expanded`.
    virtual Outcome advance(std::int64_t budget, std::int64_t& expanded) = 0;

    /// After `Outcome::Found`: appends the path's waypoints from the goal back to the start.
    virtual void readPathBack(std::vector<Cell>& waypoints) const = 0;
};

/// The observer of a timed search: every call to it compiles to nothing.
struct Unobserved {
    static constexpr bool watching = false;
    void restart(Trace::Order /*order*/) const {}
    void step(Cell /*current*/) const {}
    void open(Cell /*cell*/, Cell /*parent*/, Distance /*g*/, Distance /*h*/, bool /*wasOpen*/) const {}
    void close(Cell /*cell*/) const {}
};

struct Recorder {
    static constexpr bool watching = true;
    void restart(Trace::Order order) const { trace->beginSearch(order); }
    void step(Cell current) const { trace->beginStep(current); }
    void open(Cell cell, Cell parent, Distance g, Distance h, bool wasOpen) const {
        trace->open({cell, parent, static_cast<double>(g) * scale, static_cast<double>(h) * scale}, wasOpen);
    }
    void close(Cell cell) const { trace->close(cell); }

    Trace* trace = nullptr;
    double scale = 1; ///< From the search's own units to costs.
};

/// Makes an Engine of a search that takes its observer as a template parameter, so that what is drawn is what is
/// timed. `Search` has `begin(start, goal, observer)`, `step(observer, expanded)`, `readPathBack` and `scale`.
template <typename Search>
class EngineOf final : public Engine {
public:
    template <typename... Arguments>
    explicit EngineOf(Arguments&&... arguments) : search_(std::forward<Arguments>(arguments)...) {}

    void begin(Cell start, Cell goal, Trace* trace) override {
        trace_ = trace;
        if (trace)
            search_.begin(start, goal, recorder());
        else
            search_.begin(start, goal, Unobserved{});
    }

    Outcome advance(std::int64_t budget, std::int64_t& expanded) override {
        return trace_ ? run(budget, expanded, recorder()) : runUnobserved(budget, expanded);
    }

    void readPathBack(std::vector<Cell>& waypoints) const override { search_.readPathBack(waypoints); }

private:
    Recorder recorder() const { return {trace_, search_.scale()}; }

    [[gnu::flatten]] Outcome runUnobserved(std::int64_t budget, std::int64_t& expanded) {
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

/// The `scale` of a search that counts lengths alone, as it may where all cells cost the same.
inline double uniformScale(const SearchMap& map) {
    return static_cast<double>(map.lowestWeight()) / distancePerCost;
}

std::unique_ptr<Engine> makeRecursive(const SearchMap& map);
std::unique_ptr<Engine> makeUniformAStar(const SearchMap& map);
std::unique_ptr<Engine> makeWeightedAStar(const SearchMap& map);
std::unique_ptr<Engine> makeRanked(const SearchMap& map, const SearchOptions& options);
std::unique_ptr<Engine> makeBidirectional(const SearchMap& map);
std::unique_ptr<Engine> makeIda(const SearchMap& map, std::int64_t budget);
std::unique_ptr<Engine> makeTheta(const SearchMap& map);
std::unique_ptr<Engine> makeJps(const SearchMap& map);
std::unique_ptr<Engine> makeJpsLandmarks(const SearchMap& map, std::shared_ptr<const JumpGraph> graph);

} // namespace gridwright
