#include <gridwright/io/export.h>

#include <gridwright/base/text.h>

namespace gridwright {

std::vector<std::string> lossesBeyondTheMap(const Scenario& scenario) {
    std::vector<std::string> losses;
    const Rules rules = scenario.map.rules;
    if (rules != Rules{})
        losses.push_back(concat("the movement rules (", diagonalNames[static_cast<int>(rules.diagonal)], ", ",
                                stepCostNames[static_cast<int>(rules.stepCost)], ")"));
    if (!scenario.map.markers->empty()) losses.emplace_back("the markers");
    if (!scenario.notes.empty()) losses.emplace_back("the notes");

    // Comparing what is left with an empty scenario also covers every section that is added later.
    Scenario rest = scenario;
    const Scenario blank{.workspace = rest.workspace, .notes = rest.notes, .map = rest.map};
    rest.paths.queries.resize(1);
    Query& first = rest.paths.queries.front();
    first = {.via = first.via, .profile = first.profile, .agentSize = first.agentSize, .partial = first.partial};
    if (scenario.paths.queries.size() > 1) losses.emplace_back("the queries after the first");
    if (rest != blank) losses.emplace_back("the rest of the scenario, such as waypoints, searches, scripts and charts");
    return losses;
}

std::string rowsAsLines(const Grid& grid, const PerTerrain<char>& letters) {
    const Size size = grid.size();
    std::string text(size.area() + size.height, '\n');
    std::vector<TerrainId> row(size.width);
    for (int y = 0; y < size.height; ++y) {
        grid.readRow({0, y}, row);
        std::ranges::transform(row, text.begin() + y * (size.width + 1), [&](TerrainId id) { return letters[id]; });
    }
    return text;
}

} // namespace gridwright
