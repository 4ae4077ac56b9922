#include <gridwright/io/levels/load_level.h>

#include <gridwright/base/text.h>
#include <gridwright/io/levels/mapping.h>
#include <gridwright/io/levels/objects.h>
#include <gridwright/io/levels/other_engines.h>
#include <gridwright/io/levels/readers.h>

namespace gridwright {

Status levels::readByExtension(std::string_view text, Level& level, const LevelFolder& folder,
                               NormaliseField normalise) {
    const std::string_view extension = std::string_view(level.path).substr(level.path.rfind('.') + 1);
    const auto is = [&](std::string_view name) { return equalIgnoringCase(extension, name); };
    // Tiled and LDtk both save as .json.
    if (is("ldtk") || is("ldtkl") || (is("json") && text.find("\"layerInstances\"") != std::string_view::npos))
        return readLdtk(text, level, folder.read);
    if (is("tmx") || is("tmj") || is("json")) {
        const Status read = readTiled(text, level, folder);
        const Status known =
            read || !level.layers.empty() || is("tmx") ? Status() : refuseOtherEngines(level.path, text);
        return known ? read : known;
    }
    if (is("world")) return readTiledWorld(text, level, folder);
    if (is("csv") || is("tsv") || (is("txt") && isNumberTable(text))) return readTable(text, level, normalise);
    return Error{
        "not a level: the kinds are .tmx, .tmj, .world, .ldtk, .ldtkl, .json, .csv, .tsv, and .txt with numbers"};
}

Result<ImportedMap> loadLevel(const std::string& path, const FileReader& read, const Mapping& mapping,
                              const FileFinder& find) {
    constexpr std::string_view byteOrderMark = "\xef\xbb\xbf";
    auto text = read(path);
    if (text && text->starts_with(byteOrderMark)) text->erase(0, byteOrderMark.size());
    levels::Level level(path, mapping.level);
    Status status = text ? readByExtension(*text, level, {read, find}, levels::normaliseAscii) : text.error();
    if (status) status = level.finish();
    if (status) status = checkObjectRules(level, mapping.objects);
    auto imported = status ? applyMapping(level, mapping, level.terrains) : status.error();
    if (!imported) return Error{imported.error().describe(path)};
    return imported;
}

} // namespace gridwright
