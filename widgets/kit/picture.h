// Turns any view into a PNG or SVG file's bytes.
#pragma once

#include <QWidget>

#include <optional>

namespace gridwright {

/// For a widget that can draw itself better than QWidget::render would, as vectors or without its hover marks.
class Printable {
public:
    virtual ~Printable() = default;
    virtual void print(QPaintDevice& device) = 0;
};

/// With `ratio` pixels to each of the widget's units. By default it has as many as the screen.
QImage pictureOf(QWidget& widget, std::optional<double> ratio = {});
QByteArray pngOf(const QImage& image);
QByteArray svgOf(QWidget& widget);

} // namespace gridwright
