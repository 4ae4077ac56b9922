// Loads a Tiled map, tileset or template. Tiled's JSON mirrors its XML, so it is loaded as the same elements, and
// one reader serves both.
#pragma once

#include <gridwright/grid/terrain.h>

#include <pugixml.hpp>

#include <string_view>

namespace gridwright::levels {

class TiledDocument {
public:
    /// `kind` is the root that the text must have: "map", "tileset", "template" or "project".
    Status load(std::string_view text, const char* kind);

    pugi::xml_node root() const { return document_.document_element(); }

    /// An error at the node's line, if it came from XML. The text that was loaded must still be there.
    Error errorAt(pugi::xml_node node, std::string message) const;

private:
    std::string_view xml_;
    pugi::xml_document document_;
};

/// Thrown for a mistake in a document. `TiledReader` catches it, and makes it an Error.
struct TiledError {
    pugi::xml_node node;
    std::string message;
};

/// An attribute as a number within `maxSourceCoordinate`, or `fallback` if it is missing.
double numberOf(pugi::xml_node node, const char* name, std::optional<double> fallback = {});

/// The same for a whole number from `lowest`.
int wholeOf(pugi::xml_node node, const char* name, int lowest, std::optional<int> fallback = {});

bool isVisible(pugi::xml_node node);
float opacityOf(pugi::xml_node node);

struct TiledColour {
    Colour rgb = 0;
    float opacity = 1;
};

/// An attribute such as "#rrggbb" or "#aarrggbb", whose "#" may be missing.
std::optional<TiledColour> colourOf(pugi::xml_node node, const char* name);

/// A tile's or an object's class, which most versions of Tiled save as "type".
std::string_view classOf(pugi::xml_node node);

} // namespace gridwright::levels
