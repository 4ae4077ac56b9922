// Maps, single searches and batches.
#include "method.h"

#include <atomic>
#include <chrono>
#include <cmath>
#include <deque>
#include <future>

namespace gridwright::python {
namespace {

Object createMap(std::int32_t width, std::int32_t height, const Buffer& costs, std::uint32_t diagonal,
                 std::uint32_t stepCost) {
    if (std::ssize(costs.as<float>()) != std::int64_t{width} * height || diagonal > GW_DIAGONAL_ALWAYS ||
        stepCost > GW_STEP_ENTER)
        fail(GW_BAD_ARGUMENT, "that does not describe a map");
    gw_map map{};
    checkWithoutGil([&] {
        return gw_map_create(width, height, costs.as<float>().data(), static_cast<gw_diagonal>(diagonal),
                             static_cast<gw_step_cost>(stepCost), &map);
    });
    return capsuleOf(map);
}

Object mapFromScenario(const Buffer& text) {
    gw_map map{};
    checkWithoutGil([&] { return gw_map_from_scenario(text.as<char>().data(), text.as<char>().size(), &map); });
    return capsuleOf(map);
}

const char* mapToScenario(gw_map map) {
    const char* text = nullptr;
    check(gw_map_to_scenario(map, &text));
    return text;
}

Object mapSize(gw_map map) {
    std::int32_t width = 0, height = 0;
    check(gw_map_size(map, &width, &height));
    return tupleOf(width, height);
}

float mapCost(gw_map map, gw_cell cell) {
    float cost = 0;
    check(gw_map_get_cost(map, cell, &cost));
    return cost;
}

Object mapCosts(gw_map map) {
    std::int32_t width = 0, height = 0;
    check(gw_map_size(map, &width, &height));
    std::vector<float> costs;
    costs.reserve(static_cast<std::size_t>(width) * height);
    for (std::int32_t y = 0; y < height; ++y)
        for (std::int32_t x = 0; x < width; ++x)
            costs.push_back(mapCost(map, {x, y}));
    return bytesOf(costs.data(), costs.size());
}

Object createPathfinder(gw_map map, const char* algorithm) {
    gw_pathfinder pathfinder{};
    check(gw_pathfinder_create(map, algorithm, &pathfinder));
    return capsuleOf(pathfinder);
}

Object prepare(gw_pathfinder pathfinder) {
    checkWithoutGil([&] { return gw_pathfinder_prepare(pathfinder); });
    return none();
}

double costOf(const gw_path& path) {
    return path.outcome == GW_PATH_NONE ? HUGE_VAL : path.cost;
}

Object findPath(gw_pathfinder pathfinder, gw_cell start, gw_cell goal, std::uint32_t flags) {
    gw_path path{};
    checkWithoutGil([&] { return gw_pathfinder_find(pathfinder, start, goal, flags, &path); });
    return tupleOf(bytesOf(path.cells, path.count), costOf(path), path.outcome == GW_PATH_FOUND, path.expanded,
                   path.reason);
}

struct Query {
    gw_cell start;
    gw_cell goal;
};

/// Threads take its queries a few at a time, and each writes only the answers to its own.
class Batch {
public:
    Batch(std::span<const Query> queries, std::uint32_t flags)
        : queries_(queries), flags_(flags), costs_(queries.size()), found_(queries.size()), counts_(queries.size()),
          cells_((queries.size() + share - 1) / share) {}

    /// Answers queries until none is left, one fails, or `goOn` is false.
    void work(gw_pathfinder pathfinder, auto goOn) {
        for (std::size_t first = 0; (first = next_.fetch_add(share)) < queries_.size();) {
            for (std::size_t i = first; i < std::min(first + share, queries_.size()); ++i)
                if (!answer(pathfinder, i)) return stop();
            if (!goOn()) return stop();
        }
    }

    void stop() { next_ = queries_.size(); }

    Object results() const {
        if (status_ != GW_OK) fail(status_, error_.c_str());
        std::vector<gw_cell> cells;
        for (const std::vector<gw_cell>& part : cells_)
            cells.insert(cells.end(), part.begin(), part.end());
        return tupleOf(bytesOf(costs_.data(), costs_.size()), bytesOf(found_.data(), found_.size()),
                       bytesOf(counts_.data(), counts_.size()), bytesOf(cells.data(), cells.size()));
    }

private:
    static constexpr std::size_t share = 8;

    bool answer(gw_pathfinder pathfinder, std::size_t i) {
        gw_path path{};
        const gw_status status = gw_pathfinder_find(pathfinder, queries_[i].start, queries_[i].goal, flags_, &path);
        if (status != GW_OK) {
            if (gw_status before = GW_OK; status_.compare_exchange_strong(before, status))
                error_ = "query " + std::to_string(i) + ": " + gw_last_error();
            return false;
        }
        costs_[i] = costOf(path);
        found_[i] = path.outcome == GW_PATH_FOUND;
        counts_[i] = path.count;
        cells_[i / share].insert(cells_[i / share].end(), path.cells, path.cells + path.count);
        return true;
    }

    std::span<const Query> queries_;
    std::uint32_t flags_;
    std::atomic<std::size_t> next_ = 0;
    std::vector<double> costs_;
    std::vector<std::uint8_t> found_;
    std::vector<std::int32_t> counts_;
    std::vector<std::vector<gw_cell>> cells_; ///< Of each share.
    std::atomic<gw_status> status_ = GW_OK;
    std::string error_;
};

/// Takes a tuple with a pathfinder for each thread. The first runs on this one.
Object findMany(PyObject* capsules, const Buffer& queries, std::uint32_t flags) {
    std::deque<Claim<gw_pathfinder>> pathfinders;
    for (Py_ssize_t i = 0; i < PyTuple_Size(capsules); ++i)
        pathfinders.emplace_back(PyTuple_GetItem(capsules, i));
    if (pathfinders.empty()) fail(PyExc_TypeError, "expected a tuple of pathfinders");

    Batch batch(queries.as<Query>(), flags);
    {
        WithoutGil released;
        std::vector<std::future<void>> others;
        for (std::size_t i = 1; i < pathfinders.size(); ++i)
            others.push_back(
                std::async(std::launch::async, [&, i] { batch.work(pathfinders[i], [] { return true; }); }));

        // Ctrl+C has to get through, but waiting for the GIL can take 5 ms, so it looks only now and then.
        using Clock = std::chrono::steady_clock;
        batch.work(pathfinders.front(), [&, looked = Clock::now()]() mutable {
            if (Clock::now() - looked < std::chrono::milliseconds(200)) return true;
            looked = Clock::now();
            return released.withGil(PyErr_CheckSignals) == 0;
        });
        for (std::future<void>& other : others)
            other.get();
    }
    if (PyErr_Occurred()) throw Raised();
    return batch.results();
}

} // namespace

std::vector<PyMethodDef> searchMethods() {
    return {method<createMap>("map_create"),          method<mapFromScenario>("map_from_scenario"),
            method<mapToScenario>("map_to_scenario"), method<mapSize>("map_size"),
            method<mapCost>("map_get_cost"),          method<mapCosts>("map_costs"),
            method<gw_map_set_cost>("map_set_cost"),  method<createPathfinder>("pathfinder_create"),
            method<prepare>("pathfinder_prepare"),    method<findPath>("pathfinder_find"),
            method<findMany>("pathfinder_find_many")};
}

} // namespace gridwright::python
