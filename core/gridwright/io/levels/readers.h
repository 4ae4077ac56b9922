// The reader of each format. Each takes UTF-8 and fills in a Level, whose `path` and `name` the caller has set.
#pragma once

#include <gridwright/io/levels/level.h>
#include <gridwright/io/levels/load_level.h>

namespace gridwright::levels {

/// A table's field as it is shown, and in lower case, by which it is compared with the others.
struct FieldText {
    std::string shown;
    std::string lower;
};

/// The standard library has no Unicode tables, so a program that has them can pass a better one than `normaliseAscii`.
using NormaliseField = FieldText (*)(std::string_view field);
FieldText normaliseAscii(std::string_view field);

/// Calls the reader that the extension of `level.path` names.
Status readByExtension(std::string_view text, Level& level, const LevelFolder& folder, NormaliseField normalise);

/// A map of the Tiled editor, in XML or JSON.
Status readTiled(std::string_view text, Level& level, const LevelFolder& folder);

/// A .world file of the Tiled editor, whose maps become one level.
Status readTiledWorld(std::string_view text, Level& level, const LevelFolder& folder);

/// A project or a separate level file of the LDtk editor. Reads the level that `level.name` names, or the first.
Status readLdtk(std::string_view text, Level& level, const FileReader& read);

/// A table of values, as spreadsheets, NumPy, pandas and people save one.
Status readTable(std::string_view text, Level& level, NormaliseField normalise);

/// Whether a .txt file is a table of numbers. A text grid is not, as it has no 0 or 1 outside a title.
bool isNumberTable(std::string_view text);

} // namespace gridwright::levels
