// The geometry of a Tiled object, whether it lies on a map or is a tile's collision shape.
#pragma once

#include <gridwright/io/levels/tile_layout.h>

namespace gridwright::levels {

/// In the pixels in which objects are saved, from the object's position, and not yet turned.
struct Figure {
    Object::Kind kind = Object::Kind::Point;
    Points points; ///< As `Object::points`.

    /// What it would block, with its curves as short lines. A point or a text has none.
    std::optional<Shape> shape(const Affine& placement) const;
};

/// It takes no notice of a tile that the object may show. This and `placementOf` throw a TiledError.
Figure figureOf(pugi::xml_node object);

/// From a figure to the picture. Tiled turns an object after it has projected it.
Affine placementOf(pugi::xml_node object, const Affine& objectToPixels);

/// Clockwise from the top left.
Points cornersOf(const Box& box);

} // namespace gridwright::levels
