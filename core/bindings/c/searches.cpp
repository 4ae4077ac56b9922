#include "handles.h"
#include "shared_map.h"

#include <gridwright/base/spelling.h>
#include <gridwright/search/pathfinder.h>

using namespace gridwright;
using namespace gridwright::c;

namespace {

class PathfinderObject : public Exclusive {
public:
    static constexpr std::string_view kind = "pathfinder";

    PathfinderObject(std::shared_ptr<SharedMap> map, Algorithm algorithm) : map_(std::move(map)), options_{algorithm} {}

    void prepare() {
        Progress progress;
        use([&](Pathfinder& pathfinder) { pathfinder.prepare(progress); });
    }

    gw_path find(Cell start, Cell goal, std::uint32_t flags) {
        gw_path path{};
        use([&](Pathfinder& pathfinder) {
            const PathResult& result = pathfinder.find({start, goal, {}, (flags & GW_FIND_PARTIAL) != 0});
            cells_.clear();
            if ((flags & GW_FIND_COST_ONLY) == 0) {
                if ((flags & GW_FIND_WAYPOINTS) != 0)
                    keep(result.waypoints);
                else
                    keep(cellsOf(result, *searchMap_));
            }
            reason_ = result.reason;
            const gw_outcome outcome = result.found()                       ? GW_PATH_FOUND
                                       : result.outcome == Outcome::Partial ? GW_PATH_PARTIAL
                                                                            : GW_PATH_NONE;
            path = {cells_.data(), reason_.c_str(), result.cost, result.expanded, static_cast<int>(cells_.size()),
                    outcome};
        });
        return path;
    }

private:
    template <typename Work>
    void use(Work work) {
        const SharedMap::Searchable current = map_->searchable();
        if (!pathfinder_ || searchMap_ != current.map) {
            pathfinder_.reset();
            searchMap_ = current.map;
            pathfinder_.emplace(*searchMap_, options_);
        }
        try {
            work(*pathfinder_);
        } catch (...) {
            pathfinder_.reset(); // It stopped half way.
            throw;
        }
    }

    void keep(const std::vector<Cell>& cells) {
        cells_.resize(cells.size());
        std::ranges::transform(cells, cells_.begin(), [](Cell cell) { return gw_cell{cell.x, cell.y}; });
    }

    std::shared_ptr<SharedMap> map_;
    SearchOptions options_;
    std::shared_ptr<const SearchMap> searchMap_;
    std::optional<Pathfinder> pathfinder_;
    std::vector<gw_cell> cells_;
    std::string reason_;
};

using Pathfinders = Handles<PathfinderObject>;

Algorithm algorithmNamed(const char* name) {
    if (!name) return Algorithm::Auto;
    if (const auto algorithm = parseEnum<Algorithm>(algorithmNames, name)) return *algorithm;
    const std::vector<std::string> names(algorithmNames.begin(), algorithmNames.end());
    throw Fault{GW_BAD_ARGUMENT, concat("there is no algorithm named '", name, '\'', didYouMean(name, names))};
}

} // namespace

gw_status gw_pathfinder_create(gw_map map, const char* algorithm, gw_pathfinder* pathfinder) {
    return guarded([&] {
        auto own = Handles<SharedMap>::share(map.id);
        notNull(pathfinder, "pathfinder");
        pathfinder->id =
            Pathfinders::add(std::make_shared<PathfinderObject>(std::move(own), algorithmNamed(algorithm)));
    });
}

gw_status gw_pathfinder_destroy(gw_pathfinder pathfinder) {
    return guarded([&] { Pathfinders::remove(pathfinder.id); });
}

gw_status gw_pathfinder_prepare(gw_pathfinder pathfinder) {
    return guarded([&] { Pathfinders::Lease(pathfinder.id)->prepare(); });
}

gw_status gw_pathfinder_find(gw_pathfinder pathfinder, gw_cell start, gw_cell goal, uint32_t flags, gw_path* path) {
    return guarded([&] {
        const Pathfinders::Lease own(pathfinder.id);
        notNull(path, "path");
        require(flags <= (GW_FIND_PARTIAL | GW_FIND_WAYPOINTS | GW_FIND_COST_ONLY), "`flags` has an unknown flag");
        *path = own->find({start.x, start.y}, {goal.x, goal.y}, flags);
    });
}
