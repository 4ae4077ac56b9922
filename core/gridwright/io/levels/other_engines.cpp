#include <gridwright/io/levels/other_engines.h>

#include <gridwright/base/text.h>
#include <gridwright/io/lines.h>

#include <algorithm>

namespace gridwright::levels {
namespace {

struct OtherEngine {
    std::string_view extensions;
    std::string_view keys; ///< Its JSON has one of them.
    std::string_view refusal;
};

constexpr std::array<OtherEngine, 5> otherEngines{{
    {"rvdata2 rvdata rxdata lmu ldb lmt rpgproject rmmzproject rvproj2 rvproj rxproj",
     "tilesetId autoplayBgm tilesetNames",
     "an RPG Maker file, which cannot be opened: its walls follow from rules in the engine. Have the game write "
     "whether each cell is passable to a .csv file, and open that"},
    {"oel oep ogmo", "ogmoVersion",
     "an Ogmo Editor file, which cannot be opened. Import its project into LDtk and open the .ldtk file, or save the "
     "grid layer's values as .csv"},
    {"tscn tres scn res escn godot", "",
     "a Godot file, which cannot be opened. Open the Tiled or LDtk file that it was imported from, or use Send to "
     "Gridwright, in the Gridwright addon for Godot"},
    {"tsx tsj", "", "a Tiled tileset, and not a map. Open a .tmx or .tmj file that uses it"},
    {"tiled-project tiled-session tx tj", "", "one of Tiled's files, but not a map. Open a .tmx, .tmj or .world file"},
}};

} // namespace

Status refuseOtherEngines(std::string_view path, std::string_view json) {
    const std::size_t dot = path.rfind('.');
    const std::string extension = dot == std::string_view::npos ? "" : lowerAscii(path.substr(dot + 1));
    const auto isInJson = [&](std::string_view key) {
        return json.find(concat('"', key, '"')) != std::string_view::npos;
    };
    for (const auto& [extensions, keys, refusal] : otherEngines)
        if (std::ranges::count(splitFields(extensions, " "), extension) > 0 ||
            std::ranges::any_of(splitFields(keys, " "), isInJson))
            return Error{concat("this is ", refusal)};
    return {};
}

} // namespace gridwright::levels
