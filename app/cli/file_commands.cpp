// The commands that describe and convert files.
#include "app/cli/command.h"
#include "app/files/conversion.h"

namespace gridwright::cli {
namespace {

Result<Answer> info(const Arguments& arguments) {
    if (auto hasMap = checkHoldsMap(QString::fromStdString(arguments.at("FILE"))); !hasMap) return hasMap.error();
    const auto opened = importArgument(arguments);
    if (!opened) return opened.error();
    const Map& map = opened->scenario.map;
    const World& world = opened->scenario.world;
    Answer answer;
    answer.json = {{"width", map.grid.size().width},
                   {"height", map.grid.size().height},
                   {"shape", shapeNames[static_cast<int>(map.shape.kind)]},
                   {"stagger", staggerNames[static_cast<int>(map.shape.stagger)]},
                   {"blocked", map.blockedCells()},
                   {"barriers", map.barriers.count()},
                   {"links", map.links->size()},
                   {"zones", world.zones.size()},
                   {"routes", world.routes.size()},
                   {"objects", world.objects.size()},
                   {"agents", world.placements.size()},
                   {"gates", world.gates.size()},
                   {"diagonal", diagonalNames[static_cast<int>(map.rules.diagonal)]},
                   {"step_cost", stepCostNames[static_cast<int>(map.rules.stepCost)]},
                   {"queries", std::ranges::count_if(opened->scenario.paths.queries,
                                                     [](const Query& query) { return query.start && query.goal; })}};
    if (map.shape == Shape{}) answer.json.erase("stagger");
    std::vector<std::vector<std::string>> rows;
    for (const auto& [key, value] : answer.json.items())
        rows.push_back({key, value.is_string() ? value.get<std::string>() : value.dump()});
    answer.json["notes"] = opened->notes;
    answer.json["levels"] = opened->levels;
    for (const std::string& level : opened->levels)
        rows.push_back({"level", level == map.source->mapping.level ? level + " (this one)" : level});
    auto& markers = answer.json["markers"] = nlohmann::ordered_json::array();
    for (const auto& [name, cell] : *map.markers) {
        markers.push_back({{"name", name}, {"cell", {cell.x, cell.y}}});
        rows.push_back({"marker", concat(name, " at ", toString(cell))});
    }
    answer.text = table(rows);
    return answer;
}

Result<Answer> convert(const Arguments& arguments) {
    const auto opened = importArgument(arguments, "IN");
    if (!opened) return opened.error();
    const std::string& out = arguments.at("OUT");
    const auto losses = convertFile(*opened, QString::fromStdString(arguments.at("IN")), QString::fromStdString(out),
                                    arguments.contains("--force"));
    if (!losses) return losses.error();
    Answer answer{{{"written", out}, {"lost", *losses}}, concat("Wrote ", out, '\n')};
    for (const std::string& loss : *losses)
        answer.text += concat("The format cannot hold ", loss, ".\n");
    return answer;
}

} // namespace

Command infoCommand() {
    return {"info", "Describe a map", withMapParameters({{"FILE", "A scenario or a map"}}), info};
}

Command convertCommand() {
    return {"convert", "Write a file in another format, and say what that cannot hold",
            withMapParameters({{"IN", "Any file that the editor opens"},
                               {"OUT", "Its extension chooses the format"},
                               {"--force", "Replace OUT even if that loses work", ""}}),
            convert};
}

} // namespace gridwright::cli
