#include "widgets/kit/theme.h"

#include "widgets/kit/focus_ring.h"

#include <QApplication>
#include <QFile>
#include <QFocusEvent>
#include <QIconEngine>
#include <QPainter>
#include <QProxyStyle>
#include <QStyleOption>
#include <QSvgRenderer>
#include <QToolTip>

#include <array>

namespace gridwright {
namespace {

class TintedIcon : public QIconEngine {
public:
    explicit TintedIcon(QByteArray svg) : svg_(std::move(svg)) {}

    QIconEngine* clone() const override { return new TintedIcon(svg_); }

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State /*state*/) override {
        const QColor colour = QApplication::palette().color(
            mode == QIcon::Disabled ? QPalette::Disabled : QPalette::Active, QPalette::WindowText);
        QSvgRenderer(QByteArray(svg_).replace("currentColor", colour.name().toLatin1())).render(painter, rect);
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override {
        QPixmap picture(size);
        picture.fill(Qt::transparent);
        QPainter painter(&picture);
        paint(&painter, picture.rect(), mode, state);
        return picture;
    }

private:
    QByteArray svg_;
};

/// Fusion outlines its check boxes and radio buttons darker than the window, which in the dark theme hides them.
class OutlinedFusionStyle : public QProxyStyle {
public:
    OutlinedFusionStyle() : QProxyStyle("Fusion") {}

    void drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                       const QWidget* widget) const override {
        const auto* button = qstyleoption_cast<const QStyleOptionButton*>(option);
        if (!button || !isDarkTheme() || (element != PE_IndicatorCheckBox && element != PE_IndicatorRadioButton))
            return QProxyStyle::drawPrimitive(element, option, painter, widget);
        QStyleOptionButton outlined = *button;
        outlined.palette.setBrush(QPalette::Window, option->palette.placeholderText());
        QProxyStyle::drawPrimitive(element, &outlined, painter, widget);
    }

    /// Qt sends the style a copy of each focus event.
    bool event(QEvent* event) override {
        if (const auto* focus = dynamic_cast<const QFocusEvent*>(event)) moveFocusRing(*focus);
        return QProxyStyle::event(event);
    }
};

QPalette paletteOf(Theme theme) {
    const auto pick = [&](QRgb light, QRgb dark) { return QColor(theme == Theme::Dark ? dark : light); };
    QPalette palette(pick(0xf4f5f7, 0x353a43), pick(0xeff0f3, 0x2b2f36));
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, pick(0x22262e, 0xe4e7ec));
        palette.setColor(QPalette::Disabled, role, pick(0x9a9fa8, 0x757b86));
    }
    palette.setColor(QPalette::Base, pick(0xffffff, 0x20232a));
    palette.setColor(QPalette::AlternateBase, pick(0xf5f6f8, 0x262a31));
    palette.setColor(QPalette::ToolTipBase, pick(0xffffff, 0x353a43));
    palette.setColor(QPalette::PlaceholderText, pick(0x666c78, 0x9aa1ad));
    palette.setColor(QPalette::Mid, pick(0xc9cdd4, 0x4a505b));
    palette.setColor(QPalette::Dark, pick(0xd5d8de, 0x181a1f)); // Behind a canvas.
    palette.setColor(QPalette::Highlight, pick(0x2f7fc1, 0x3578b0));
    palette.setColor(QPalette::HighlightedText, Qt::white);
    palette.setColor(QPalette::Link, pick(0x0b62a8, 0x7db8ea));
    return palette;
}

} // namespace

void applyTheme(Theme theme) {
    if (!dynamic_cast<OutlinedFusionStyle*>(QApplication::style())) QApplication::setStyle(new OutlinedFusionStyle);
    QApplication::setPalette(paletteOf(theme));
    QToolTip::setPalette(paletteOf(theme));
}

bool isDarkTheme() {
    return QApplication::palette().window().color().lightness() < 128;
}

QIcon icon(const QString& name) {
    QFile file(":/icons/" + name + ".svg");
    return file.open(QIODevice::ReadOnly) ? QIcon(new TintedIcon(file.readAll())) : QIcon();
}

QIcon swatch(const QColor& colour) {
    QPixmap square(32, 32);
    square.fill(Qt::transparent);
    QPainter painter(&square);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(QColor(128, 128, 128), 2));
    painter.setBrush(colour);
    painter.drawRoundedRect(3, 3, 26, 26, 5, 5);
    painter.end();
    QIcon result(square);
    result.addPixmap(square, QIcon::Selected); // Otherwise a selected row tints it.
    return result;
}

QColor seriesColour(int index) {
    constexpr std::array<QRgb, 12> colours{0x0072b2, 0xd55e00, 0x009e73, 0xcc79a7, 0xe69f00, 0x56b4e9,
                                           0xb8a900, 0x7b61d9, 0xb5365f, 0x3fb8b0, 0x96603a, 0x808891};
    return colours[index % colours.size()];
}

QColor withAlpha(QColor colour, int alpha) {
    colour.setAlpha(alpha);
    return colour;
}

QColor problemColour() {
    return isDarkTheme() ? QColor(0xff8f7a) : QColor(0xb3261e);
}

} // namespace gridwright
