// The work of overhead.py, done in C++ with no binding. Each function gives the seconds that one call took.
#include <gridwright/base/text.h>
#include <gridwright/io/scenario_json.h>
#include <gridwright/search/pathfinder.h>
#include <gridwright/world/hosted_run.h>

using namespace gridwright;

namespace {

double secondsEach(int calls, auto call) {
    const auto start = std::chrono::steady_clock::now();
    for (int i = 0; i < calls; ++i)
        call();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count() / calls;
}

} // namespace

/// `cells` gets the length of the path, so that the caller can see that both sides did the same.
extern "C" double timeFind(const char* scenario, const char* algorithm, int goalX, int goalY, int calls, int* cells) {
    const SearchMap map(readScenario(scenario)->map);
    Pathfinder pathfinder(map, {*parseEnum<Algorithm>(algorithmNames, algorithm)});
    const auto find = [&] { *cells = static_cast<int>(cellsOf(pathfinder.find({0, 0}, {goalX, goalY}), map).size()); };
    find();
    return secondsEach(calls, find);
}

extern "C" double timeTick(const char* scenario, int calls, std::uint64_t* hash) {
    HostedRun run(*readScenario(scenario));
    const auto tick = [&] { (void)run.tick(); };
    tick();
    const double seconds = secondsEach(calls, tick);
    *hash = run.simulation().hash();
    return seconds;
}
