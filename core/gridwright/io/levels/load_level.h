// Loads a level that was made in Tiled, in LDtk or as a table, with no Qt. docs/importing.md says what is read.
#pragma once

#include <gridwright/grid/map.h>
#include <gridwright/scenario/world.h>

#include <functional>

namespace gridwright {

/// Gives a file's text as UTF-8, or the cause why it cannot, without the file's name. An error with a line means that
/// the file is there but is not valid text.
using FileReader = std::function<Result<std::string>(const std::string& path)>;

struct FoundFile {
    std::string name;
    std::vector<std::string> captures; ///< What the pattern's groups matched.
};

/// Gives the files of a folder, by name, in which a regular expression finds a match. The folder is empty or ends in
/// a slash. Tiled's worlds may name their maps so, and its classes are in a project file that no map names.
using FileFinder = std::function<Result<std::vector<FoundFile>>(const std::string& folder, const std::string& pattern)>;

/// How a reader reaches the files round a level.
struct LevelFolder {
    FileReader read;
    FileFinder find; ///< It may be null.
};

struct ImportedMap {
    Map map;
    std::vector<std::string> notes; ///< Sentences for the user. The first says what the walls are.
    World world; ///< Its zones, routes and objects, and the agents, types and doors that the mapping makes of them.
};

/// The extension chooses the format: .tmx, .tmj, .world, .ldtk, .ldtkl, .json, .csv, .tsv, or .txt with numbers.
/// `read` is called with `path`, and then for each file that the level needs: "maps/cave.tmx" with the tileset
/// "../rock.tsx" asks for "maps/../rock.tsx". By default the walls are what the file says. Errors name the file.
Result<ImportedMap> loadLevel(const std::string& path, const FileReader& read, const Mapping& mapping = {},
                              const FileFinder& find = {});

} // namespace gridwright
