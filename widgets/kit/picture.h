// Turns any view into a PNG or SVG file's bytes.
#pragma once

#include <QWidget>

namespace gridwright {

/// For a widget that can draw itself better than QWidget::render would, as vectors or without its hover marks.
class Printable {
public:
    virtual ~Printable() = default;
    virtual void print(QPaintDevice& device) = 0;
};

QImage pictureOf(QWidget& widget);
/// With `ratio` pixels to each of the widget's units.
QImage pictureOf(QWidget& widget, double ratio);
QByteArray pngOf(const QImage& image);
QByteArray svgOf(QWidget& widget);

} // namespace gridwright
