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

QImage pictureOf(QWidget& widget, std::optional<double> ratio) {
    const double scale = ratio.value_or(widget.devicePixelRatio());
    QImage image(widget.size() * scale, QImage::Format_RGB32);
    image.setDevicePixelRatio(scale);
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
