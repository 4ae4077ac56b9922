// Labels a chart that is zoomed far out: text keeps a readable size, and is left out where it would overlap.
#pragma once

#include <QColor>
#include <QFont>
#include <QRectF>

#include <vector>

class QPainter;

namespace gridwright {

/// It works in the view's pixels. Text that is written earlier takes priority.
class OverviewLabels {
public:
    OverviewLabels(QPainter& painter, const QRectF& view);

    struct Text {
        std::string_view words;
        int pixels = 10; ///< The size of the font.
        QColor colour;
        QColor background;
        QColor border; ///< Of the background.
    };

    static QSizeF sizeOf(const Text& text);

    /// False if it would cover something.
    bool write(const Text& text, const QRectF& box);
    void reserve(const QRectF& box);

private:
    QRect cellsOf(const QRectF& box) const;

    QPainter& painter_;
    QFont font_;
    QPointF origin_;
    QSize cells_;
    std::vector<char> taken_;
};

} // namespace gridwright
