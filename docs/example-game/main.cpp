// A game in outline: it loads a scenario that the editor saved, runs it, talks to it, and asks for a path.
#include <gridwright/io/scenario_json.h>
#include <gridwright/search/pathfinder.h>
#include <gridwright/world/agents/agent_inspection.h>
#include <gridwright/world/simulation.h>

#include <cinttypes>
#include <cstdio>
#include <fstream>
#include <sstream>

using namespace gridwright;
using namespace std::chrono_literals;

namespace {

void play(const Scenario& scenario) {
    Simulation world(scenario);
    while (world.time() < 5s)
        world.runTick();
    std::printf("hash %016" PRIx64 "\n", world.hash()); // As `gridwright-cli run FILE --for 5s` gives it.

    const std::array<Input, 1> alarm{SendMessage{"alarm", R"({"room": 3})"}};
    world.beginTick(16ms, alarm);
    world.advance();

    const std::vector<AgentDot> agents = agentDots(world, scenario.map.grid.bounds());
    for (const AgentDot& agent : agents)
        std::printf("%s is at %.1f, %.1f\n", agentLabel(world, agent.id).c_str(), agent.position.x, agent.position.y);
    if (agents.size() < 2) return;

    const SearchMap map(scenario.map);
    Pathfinder pathfinder(map);
    const Shape shape = scenario.map.shape;
    const PathResult& path =
        pathfinder.find(shape.cellAt(agents.front().position), shape.cellAt(agents.back().position));
    if (path.found()) std::printf("a path of cost %.2f joins the first and the last\n", path.cost);
}

} // namespace

int main(int argc, char** argv) try {
    const std::ifstream file(argc == 2 ? argv[1] : "");
    if (!file) throw std::runtime_error("usage: example-game FILE.gridwright");
    const Result<Scenario> scenario = readScenario((std::ostringstream() << file.rdbuf()).str());
    if (!scenario) throw std::runtime_error(scenario.error().describe(argv[1]));
    play(*scenario);
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
}
