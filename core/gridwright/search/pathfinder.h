// Finds paths on a SearchMap with any of the algorithms, at once or a slice at a time.
#pragma once

#include <gridwright/base/progress.h>
#include <gridwright/search/algorithms.h>
#include <gridwright/search/common/outcome.h>
#include <gridwright/search/common/search_map.h>

namespace gridwright {

class Trace;

/// Any cells will do: one in a wall or off the map gives an outcome that says so.
struct PathRequest {
    Cell start;
    Cell goal;
    std::vector<Cell> via; ///< To be visited in order.
    bool partial = false;  ///< Where a stop cannot be reached, end at the nearest cell that can.
};

struct PathResult {
    Outcome outcome = Outcome::Running;
    std::string_view reason;     ///< Empty when a whole path is found.
    std::vector<Cell> waypoints; ///< From the start to the end, with every turn. Empty when there is no path.

    /// Otherwise each waypoint is one move from the one before or, on a plain map, a run of equal steps. Either way,
    /// both ends of each link are waypoints, and `SearchMap::linkBetween` tells which pairs those are.
    bool anyAngle = false;
    double cost = 0;           ///< A straight step over terrain of cost 1 costs 1.
    std::int64_t expanded = 0; ///< How many cells or jump points the search expanded: a measure of its work.

    bool found() const { return outcome == Outcome::Found; }
};

/// Every cell that the path stands on or, for an any-angle path, its corners.
std::vector<Cell> cellsOf(const PathResult& path, const SearchMap& map);

/// Keeps its working memory between queries, so each thread needs its own. The map must outlive it, and may be updated
/// between any two calls.
class Pathfinder {
public:
    /// `auto` prepares nothing that could take more than this.
    static constexpr std::int64_t autoMemoryCap = std::int64_t{512} << 20;

    /// `options` must pass `checkOptions`. Memory is taken at the first query.
    explicit Pathfinder(const SearchMap& map, SearchOptions options = {});
    Pathfinder(Pathfinder&& other) noexcept;
    ~Pathfinder();

    /// Prepares now for many queries. Without this call, jps-landmarks prepares at its first query. Auto starts when
    /// its queries have cost as much as preparing would, and does a slice in each query, so that none has to wait.
    void prepare(Progress& progress);

    /// The result is valid until the next query. `trace` records the search. `progress` lets another thread cancel it.
    const PathResult& find(Cell start, Cell goal) { return find({start, goal}); }
    const PathResult& find(const PathRequest& request, Trace* trace = nullptr);
    const PathResult& find(const PathRequest& request, Progress& progress, Trace* trace = nullptr);

    /// Starts a query for `advance`, which takes at most `budget` steps and returns `Outcome::Running` until the end.
    /// If the map is updated meanwhile, the query starts again.
    void begin(const PathRequest& request, Trace* trace = nullptr);
    Outcome advance(std::int64_t budget);
    const PathResult& result() const { return result_; }

    /// The algorithm that ran the last query. For auto, it is the one that auto chose.
    Algorithm algorithm() const { return engineAlgorithm_; }

private:
    void begin(const PathRequest& request, Trace* trace, Progress& progress);
    Outcome advance(std::int64_t budget, Progress& progress);
    void syncWithMap();
    bool shouldLabelRegions() const;
    bool shouldPrepareGraph() const;
    bool shouldPrepareLandmarks() const;
    void prepareSlices(std::int64_t count);
    Algorithm choose();
    bool selectEngine(Progress& progress);
    void beginLeg(Progress& progress);
    void endLeg(Outcome outcome, Progress& progress);
    void finish(Outcome outcome);

    const SearchMap& map_;
    SearchOptions options_;
    std::unique_ptr<Engine> engine_;
    Algorithm engineAlgorithm_ = Algorithm::Auto;
    bool engineHasLandmarks_ = false; ///< Whether it is A* with `SearchMap::landmarks`.
    std::uint64_t revision_ = 0;
    std::string_view refusal_;
    std::shared_ptr<const Regions> regions_;
    std::int64_t totalExpanded_ = 0; ///< On this revision of the map. Auto decides by it when to prepare.
    std::int64_t expansionsSinceSlice_ = 0;
    bool sawUnreachable_ = false;
    std::optional<bool> cluttered_;

    PathRequest request_;
    std::vector<Cell> stops_;
    std::size_t leg_ = 0; ///< The index of the stop that is being searched for.
    bool partial_ = false;
    Trace* trace_ = nullptr;
    PathResult result_;
};

} // namespace gridwright
