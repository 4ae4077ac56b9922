#include "app/cli/file_commands.h"

#include "app/files/formats.h"

#include <gridwright/base/text.h>

namespace gridwright::cli {
namespace {

Result<Answer> info(const Arguments& arguments) {
    const auto scenario = openArgument(arguments);
    if (!scenario) return scenario.error();
    const Map& map = scenario->map;
    Answer answer;
    answer.json = {{"width", map.grid.size().width},
                   {"height", map.grid.size().height},
                   {"blocked", map.blockedCells()},
                   {"diagonal", diagonalNames[static_cast<int>(map.rules.diagonal)]},
                   {"step_cost", stepCostNames[static_cast<int>(map.rules.stepCost)]},
                   {"queries", std::ranges::count_if(scenario->paths.queries,
                                                     [](const Query& query) { return query.start && query.goal; })}};
    std::vector<std::vector<std::string>> rows;
    for (const auto& [key, value] : answer.json.items())
        rows.push_back({key, value.is_string() ? value.get<std::string>() : value.dump()});
    answer.text = table(rows);
    return answer;
}

Result<Answer> convert(const Arguments& arguments) {
    const auto scenario = openArgument(arguments, "IN");
    if (!scenario) return scenario.error();
    const std::string& out = arguments.at("OUT");
    const auto losses = exportFile(*scenario, QString::fromStdString(out));
    if (!losses) return losses.error();
    Answer answer{{{"written", out}, {"lost", *losses}}, concat("Wrote ", out, '\n')};
    for (const std::string& loss : *losses)
        answer.text += concat("The format cannot hold ", loss, ".\n");
    return answer;
}

} // namespace

Command infoCommand() {
    return {"info", "Describe a map", {{"FILE", "Any file that the editor opens"}}, info};
}

Command convertCommand() {
    return {"convert",
            "Write a file in another format, and say what that cannot hold",
            {{"IN", "Any file that the editor opens"}, {"OUT", "Its extension chooses the format"}},
            convert};
}

} // namespace gridwright::cli
