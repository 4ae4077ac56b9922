// Letters a chart that is seen from afar as a map is lettered: at a readable size, wherever there is room.
#pragma once

#include <QColor>
#include <QFont>
#include <QRectF>

#include <vector>

class QPainter;

namespace gridwright {

/// All is in the view's pixels. What is written first has the first claim on the room.
class OverviewLettering {
public:
    OverviewLettering(QPainter& painter, const QRectF& view);

    struct Text {
        std::string_view words;
        int pixels = 10; ///< The size of the font.
        QColor ink;
        QColor behind;
        QColor border; ///< Round what is behind.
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
