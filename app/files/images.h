// Reads pictures as maps: plain ones, and the occupancy grids of ROS.
#pragma once

#include <gridwright/io/levels/level.h>

#include <QString>

class QImage;

namespace gridwright {

/// Errors name the file.
Status readImage(const QString& path, levels::Level& level);

/// Adds the text by which `readImage` knows that the pixels stand for hexagons.
void noteShape(QImage& image, Shape shape);

/// Reads the YAML of a ROS map, and the picture that it names.
Status readRosMap(std::string_view text, levels::Level& level);

/// From 0 to 255, as the eye sees it.
int brightnessOf(Colour colour);

} // namespace gridwright
