#include "widgets/charts/view/chart_painter.h"

#include "widgets/kit/picture.h"

#include <QBuffer>
#include <QPainter>
#include <QSvgGenerator>

#include <cmath>

namespace gridwright {
namespace {

void paintWhole(QPaintDevice& device, const ChartScene& scene, double scale) {
    const ChartColours colours(false);
    QPainter painter(&device);
    painter.scale(scale, scale);
    painter.translate(-scene.extent().topLeft());
    painter.fillRect(scene.extent(), colours.background);
    paintChart(painter, scene, {}, colours, scene.extent());
}

} // namespace

QByteArray chartSvg(const ChartScene& scene) {
    QBuffer buffer;
    QSvgGenerator generator;
    generator.setOutputDevice(&buffer);
    generator.setResolution(96);
    generator.setSize(scene.extent().size().toSize());
    generator.setViewBox(QRectF({}, scene.extent().size()));
    paintWhole(generator, scene, 1);
    return buffer.data();
}

double chartPngScale(const ChartScene& scene) {
    constexpr double longestSide = 16'000;
    constexpr double mostPixels = 32e6; // Qt's readers refuse more than 128 MB.
    const QSizeF size = scene.extent().size();
    return std::min({2.0, longestSide / std::max(size.width(), size.height()),
                     std::sqrt(mostPixels / (size.width() * size.height()))});
}

QByteArray chartPng(const ChartScene& scene) {
    const double scale = chartPngScale(scene);
    QImage image((scene.extent().size() * scale).toSize().expandedTo({1, 1}), QImage::Format_RGB32);
    image.fill(Qt::white);
    paintWhole(image, scene, scale);
    return pngOf(image);
}

} // namespace gridwright
