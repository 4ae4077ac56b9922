// What the writers of a Tiled map's cells and of its objects share.
#pragma once

#include <gridwright/io/levels/hex_tiles.h>

#include <pugixml.hpp>

namespace gridwright {

/// The tiles of an exported Tiled map, in pixels.
class TmxTiles {
public:
    explicit TmxTiles(Shape shape) : shape_(shape) {
        if (shape.hasDiagonals()) return;
        hexagons_ = {shape, {28, 32}, 16};
        if (!hexagons_->inRows()) std::swap(hexagons_->size.x, hexagons_->size.y);
    }

    const std::optional<levels::HexTiles>& hexagons() const { return hexagons_; }
    int width() const { return hexagons_ ? static_cast<int>(hexagons_->size.x) : squareSide; }
    int height() const { return hexagons_ ? static_cast<int>(hexagons_->size.y) : squareSide; }

    /// The pixel that is `offset` from the cell's centre, in the plane of the map's shape.
    levels::Vec2 pixelAt(Cell cell, Point offset = {}) const {
        if (!hexagons_) return (levels::toVec2(cell) + levels::Vec2{offset.x + 0.5, offset.y + 0.5}) * squareSide;
        return hexagons_->centreOf(cell) + levels::Vec2{offset.x * hexagons_->pitch().x / shape_.pitch().x,
                                                        offset.y * hexagons_->pitch().y / shape_.pitch().y};
    }

private:
    static constexpr int squareSide = 16;
    Shape shape_;
    std::optional<levels::HexTiles> hexagons_;
};

/// XML cannot hold control characters, even escaped, but for tabs and line ends.
inline pugi::xml_node addElement(pugi::xml_node parent, const char* name,
                                 std::initializer_list<std::pair<const char*, std::string>> attributes = {}) {
    pugi::xml_node node = parent.append_child(name);
    for (auto [key, value] : attributes) {
        std::ranges::replace_if(
            value, [](unsigned char c) { return c < ' ' && c != '\n' && c != '\r' && c != '\t'; }, ' ');
        node.append_attribute(key) = value.c_str();
    }
    return node;
}

} // namespace gridwright
