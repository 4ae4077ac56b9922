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

/// One widget, or several that are pictured in a row or a column, in the order that they have on the screen.
using ViewParts = QList<QWidget*>;

QSize sizeOnScreen(const ViewParts& parts);

/// These draw the parts as large as fits in `size`, and in its middle. Any Printable inside them prints itself.
QImage pictureOf(const ViewParts& parts, QSize size);
QByteArray svgOf(const ViewParts& parts, QSize size);

} // namespace gridwright
