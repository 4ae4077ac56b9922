// A .world file, which lays Tiled maps side by side.
#include <gridwright/io/levels/readers.h>

#include <gridwright/io/json_reader.h>
#include <gridwright/io/levels/tiled_map.h>

#include <set>

namespace gridwright::levels {
namespace {

struct WorldEntry {
    std::string path;
    Vec2 position; ///< In pixels.
};

double worldPixels(const JsonReader& json, std::string_view key, double fallback = 0) {
    const auto value = json.find(key);
    return value ? static_cast<double>(value->integer(-maxSourceCoordinate, maxSourceCoordinate)) : fallback;
}

void addMatches(const JsonReader& pattern, const std::string& path, const LevelFolder& folder,
                std::vector<WorldEntry>& entries) {
    if (!folder.find) pattern.fail("a pattern needs a way to list files, and the program gave none");
    const JsonReader expression = pattern["regexp"];
    for (const auto& [name, captures] : expression.require(folder.find(folderOf(path), expression.text()))) {
        const auto x = captures.size() == 2 ? parseNumber<int>(captures[0]) : std::nullopt;
        const auto y = captures.size() == 2 ? parseNumber<int>(captures[1]) : std::nullopt;
        if (!x || !y) expression.fail(concat("it must capture two whole numbers, x and y, and does not in ", name));
        entries.push_back({name,
                           {*x * worldPixels(pattern, "multiplierX", 1) + worldPixels(pattern, "offsetX"),
                            *y * worldPixels(pattern, "multiplierY", 1) + worldPixels(pattern, "offsetY")}});
    }
}

} // namespace

Status readTiledWorld(std::string_view text, Level& level, const LevelFolder& folder) {
    std::vector<WorldEntry> entries;
    Status listed = readJson(text, [&](const JsonReader& world) {
        if (const auto maps = world.find("maps"))
            for (const JsonReader& map : maps->items(maxLayers))
                entries.push_back(
                    {pathFrom({}, map["fileName"].text()), {worldPixels(map, "x"), worldPixels(map, "y")}});
        if (const auto patterns = world.find("patterns"))
            for (const JsonReader& pattern : patterns->items(maxLayers))
                addMatches(pattern, level.path, folder, entries);
    });
    if (!listed) return listed;
    if (entries.empty()) return Error{"not a Tiled world: it lists no maps, and no file fits a pattern of it"};

    TiledReader reader(level, folder);
    std::set<std::string> seen;
    for (const auto& [path, position] : entries) {
        if (!seen.insert(plainPath(path)).second) continue; // Tiled too has a map in one place only.
        const std::string fullPath = level.addPart(path);
        const auto map = folder.read(fullPath);
        if (const Status read = map ? reader.read(*map, path, position) : map.error(); !read)
            return Error{read.error().describe(fullPath)};
    }
    reader.finish();
    level.notes.push_back(concat("The world has ", seen.size(), seen.size() == 1 ? " map." : " maps.",
                                 seen.size() == 1 ? "" : " What lies between them is blocked."));
    return {};
}

} // namespace gridwright::levels
