#include "widgets/kit/picture.h"

#include <QBuffer>
#include <QSvgGenerator>

namespace gridwright {
namespace {

void print(QWidget& widget, QPaintDevice& device) {
    if (auto* printable = dynamic_cast<Printable*>(&widget))
        printable->print(device);
    else
        widget.render(&device);
}

} // namespace

QImage pictureOf(QWidget& widget) {
    return pictureOf(widget, widget.devicePixelRatio());
}

QImage pictureOf(QWidget& widget, double ratio) {
    QImage image(widget.size() * ratio, QImage::Format_RGB32);
    image.setDevicePixelRatio(ratio);
    image.fill(widget.palette().window().color());
    print(widget, image);
    return image;
}

QByteArray pngOf(const QImage& image) {
    QBuffer buffer;
    image.save(&buffer, "PNG");
    return buffer.data();
}

QByteArray svgOf(QWidget& widget) {
    QBuffer buffer;
    QSvgGenerator generator;
    generator.setOutputDevice(&buffer);
    generator.setSize(widget.size());
    generator.setViewBox(widget.rect());
    generator.setResolution(widget.logicalDpiX());
    print(widget, generator);
    return buffer.data();
}

} // namespace gridwright
