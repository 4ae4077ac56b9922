#include "widgets/kit/picture.h"

#include <QBuffer>
#include <QPainter>
#include <QPicture>
#include <QSvgGenerator>

namespace gridwright {
namespace {

void print(QWidget& widget, QPaintDevice& device) {
    if (auto* printable = dynamic_cast<Printable*>(&widget))
        printable->print(device);
    else
        widget.render(&device);
}

struct PlacedWidget {
    QWidget* widget;
    QPoint corner;
    QRect clip;
};

/// Adds the widget, and then the Printables in it, which cover what it drew of them at the screen's sharpness.
void placeWithPrintables(const PlacedWidget& placed, bool isPart, QList<PlacedWidget>& layers) {
    const bool isPrintable = dynamic_cast<Printable*>(placed.widget) != nullptr;
    if (isPart || isPrintable) layers << placed;
    if (isPrintable) return;
    for (QWidget* child : placed.widget->findChildren<QWidget*>(Qt::FindDirectChildrenOnly)) {
        const QRect area = child->geometry().translated(placed.corner);
        if (!child->isWindow() && !child->isHidden() && area.intersects(placed.clip))
            placeWithPrintables({child, area.topLeft(), area & placed.clip}, false, layers);
    }
}

/// What there is to draw, in order, in the widgets' units.
struct PictureLayout {
    explicit PictureLayout(ViewParts parts) {
        const auto onScreen = [](const QWidget* part) { return QRect(part->mapToGlobal(QPoint()), part->size()); };
        const QRect first = onScreen(parts.front());
        const QRect last = onScreen(parts.back());
        const bool inRow = first.right() < last.left() || last.right() < first.left();
        std::ranges::sort(parts, {},
                          [&](const QWidget* part) { return inRow ? onScreen(part).x() : onScreen(part).y(); });
        for (QWidget* part : parts) {
            const int gap = part->fontMetrics().height() / 3;
            const QPoint next = inRow ? QPoint(size.width() + gap, 0) : QPoint(0, size.height() + gap);
            const QRect area(layers.empty() ? QPoint() : next, part->size());
            placeWithPrintables({part, area.topLeft(), area}, true, layers);
            size = size.expandedTo({area.x() + area.width(), area.y() + area.height()});
        }
    }

    /// It allows for a side that was rounded to whole pixels, which should get no margin.
    double scaleToFit(QSize room) const {
        const double byWidth = static_cast<double>(room.width()) / size.width();
        if (qRound(size.height() * byWidth) <= room.height()) return byWidth;
        return static_cast<double>(room.height()) / size.height();
    }

    QList<PlacedWidget> layers;
    QSize size{1, 1};
};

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

QSize sizeOnScreen(const ViewParts& parts) {
    return PictureLayout(parts).size;
}

QImage pictureOf(const ViewParts& parts, QSize size) {
    const PictureLayout layout(parts);
    const double scale = layout.scaleToFit(size);
    // Widgets draw no coarser than the screen, so a small picture is reduced from one of the screen's size.
    const double ratio = std::max(scale, parts.front()->devicePixelRatio());
    const auto blank = [&](QSize pixels) {
        QImage image(pixels, QImage::Format_RGB32);
        image.fill(parts.front()->palette().window().color());
        return image;
    };
    QImage drawn = blank(layout.size * ratio);
    for (QPainter painter(&drawn); const auto& [widget, corner, clip] : layout.layers) {
        QImage layer = pictureOf(*widget, ratio);
        layer.setDevicePixelRatio(1);
        painter.setClipRect(QRect(clip.topLeft() * ratio, clip.size() * ratio));
        painter.drawImage(corner * ratio, layer);
    }
    if (ratio > scale)
        drawn = drawn.scaled((layout.size * scale).expandedTo({1, 1}), Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
    if (drawn.size() == size) return drawn;

    QImage framed = blank(size);
    const QSize margin = (size - drawn.size()) / 2;
    QPainter(&framed).drawImage(margin.width(), margin.height(), drawn);
    return framed;
}

QByteArray svgOf(const ViewParts& parts, QSize size) {
    const PictureLayout layout(parts);
    const double scale = layout.scaleToFit(size);
    QBuffer buffer;
    QSvgGenerator generator;
    generator.setOutputDevice(&buffer);
    generator.setSize(size);
    generator.setViewBox(QRect({}, size));
    generator.setResolution(parts.front()->logicalDpiX());

    QPainter painter(&generator);
    painter.fillRect(QRect({}, size), parts.front()->palette().window());
    const QSize margin = (size - layout.size * scale) / 2;
    painter.translate(margin.width(), margin.height());
    painter.scale(scale, scale);
    for (const PlacedWidget& layer : layout.layers) {
        QPicture recorded; // A Printable wants a device to itself.
        print(*layer.widget, recorded);
        painter.drawPicture(layer.corner, recorded);
    }
    painter.end();
    return buffer.data();
}

} // namespace gridwright
