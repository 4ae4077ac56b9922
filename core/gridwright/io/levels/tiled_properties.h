// The custom properties of Tiled's objects, tiles, layers and tilesets, and the classes that give them defaults.
#pragma once

#include <gridwright/io/levels/copy_budget.h>
#include <gridwright/io/levels/level.h>
#include <gridwright/io/levels/load_level.h>
#include <gridwright/io/levels/tiled_document.h>

namespace gridwright::levels {

/// Reads typed properties. The members of a class become "stats.health", and a reference holds the object's id. Its
/// functions throw a TiledError.
class PropertyReader {
public:
    /// The classes are those of the .tiled-project that is nearest beside or above the level. It is looked for when a
    /// class is first used.
    PropertyReader(Level& level, const LevelFolder& folder, CopyBudget& copies)
        : level_(level), folder_(folder), copies_(copies) {}

    /// Those that are set on the node itself.
    Properties own(pugi::xml_node node);

    /// Adds those of `inherited` that `properties` lack.
    Properties inheriting(Properties properties, const Properties& inherited);

    /// Adds the members of the class that `properties` lack.
    Properties withDefaults(Properties properties, std::string_view className);

private:
    void read(pugi::xml_node node, const std::string& prefix, Properties& properties, int depth);
    const Properties& membersOf(std::string_view className, int depth);
    void findProject();

    Level& level_;
    const LevelFolder& folder_;
    CopyBudget& copies_;
    bool searched_ = false;
    std::string projectPath_;
    TiledDocument project_;
    std::map<std::string, Properties, std::less<>> members_;
};

/// What a property says if it is a flag.
std::optional<bool> flagOf(const Property& property);

/// Whether flags such as "collides", "walkable" or "sensor" make their owner solid, if it has any.
std::optional<bool> solidityFlagOf(const Properties& properties);

/// Makes features of a class and of properties, and adds rules for those that mark walls.
FeatureIds featuresFor(std::string_view className, const Properties& properties, Level& level);

} // namespace gridwright::levels
