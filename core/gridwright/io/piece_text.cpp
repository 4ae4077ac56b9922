#include <gridwright/io/piece_text.h>

#include <gridwright/base/text.h>
#include <gridwright/io/scenario_json.h>
#include <gridwright/io/text_grid.h>

namespace gridwright {

std::string writePiece(const Map& piece) {
    return writeScenario({.map = piece});
}

Result<Map> readPiece(std::string_view text) {
    auto scenario = trimmed(text).starts_with('{') ? readScenario(text) : readTextGrid(text);
    if (!scenario) return scenario.error();
    return std::move(scenario->map);
}

} // namespace gridwright
