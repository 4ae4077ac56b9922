#include "widgets/paths/cell_numbers.h"

#include "widgets/kit/text.h"

#include <QGlyphRun>
#include <QPainter>
#include <QRawFont>

#include <cmath>

namespace gridwright {
namespace {

/// At most four characters wide, up to 9,999,999.
QString shortNumber(double value, bool whole) {
    const double size = std::abs(value);
    if (size >= 999'500) return QString::number(value / 1e6, 'f', 1) + 'M';
    if (size >= 9999.5) return QString::number(value / 1e3, 'f', 0) + 'k';
    return QString::number(value, 'f', whole || size >= 99.95 ? 0 : 1);
}

/// Gathers numbers, and draws them as one run of glyphs for each ink. Thousands of `drawText` would take a whole frame.
class NumberWriter {
public:
    NumberWriter(QFont font, double pixelSize, bool bold) {
        font.setPixelSize(static_cast<int>(pixelSize));
        font.setBold(bold);
        font_ = QRawFont::fromFont(font);
        glyphs_ = font_.glyphIndexesForString(alphabet_);
        advances_ = font_.advancesForGlyphIndexes(glyphs_);
        height_ = std::ceil(font_.capHeight());
    }

    /// Draws the plate at once.
    void add(QPainter& painter, const QString& text, const QRectF& room, Qt::Alignment where, QRgb ground) {
        double width = 0;
        for (const QChar letter : text)
            width += advances_.value(alphabet_.indexOf(letter)).x();
        QRectF box(0, 0, width, height_);
        box.moveCenter(room.center());
        if (where & Qt::AlignLeft) box.moveLeft(room.left());
        if (where & Qt::AlignRight) box.moveRight(room.right());
        if (where & Qt::AlignTop) box.moveTop(room.top());
        if (where & Qt::AlignBottom) box.moveBottom(room.bottom());
        painter.fillRect(box.toRect().adjusted(-1, -2, 1, 2), QColor(ground));

        Run& run = runs_[qGray(ground) < 110];
        QPointF pen = box.bottomLeft().toPoint();
        for (const QChar letter : text) {
            const qsizetype index = alphabet_.indexOf(letter);
            run.glyphs << glyphs_.value(index);
            run.positions << pen;
            pen += advances_.value(index);
        }
    }

    void draw(QPainter& painter) const {
        for (const bool onDark : {false, true}) {
            QGlyphRun run;
            run.setRawFont(font_);
            run.setGlyphIndexes(runs_[onDark].glyphs);
            run.setPositions(runs_[onDark].positions);
            painter.setPen(onDark ? Qt::white : Qt::black);
            if (!run.isEmpty()) painter.drawGlyphRun({}, run);
        }
    }

private:
    struct Run {
        QList<quint32> glyphs;
        QList<QPointF> positions;
    };

    const QString alphabet_ = "0123456789.-kM";
    QRawFont font_;
    QList<quint32> glyphs_;
    QList<QPointF> advances_;
    double height_ = 0;
    std::array<Run, 2> runs_;
};

} // namespace

NumberDetail numberDetailAt(const Projection& projection) {
    if (projection.squareIn({}).width() >= 54) return NumberDetail::Corners;
    return projection.zoom >= 28 ? NumberDetail::Key : NumberDetail::None;
}

bool isStop(const Query& query, Cell cell) {
    return cell == query.start || cell == query.goal || std::ranges::count(query.via, cell) > 0;
}

void drawCellValues(QPainter& painter, const Projection& projection, Raster& raster,
                    const std::function<std::optional<double>(Cell)>& valueAt) {
    NumberWriter values(painter.font(), std::min(projection.zoom / 2.4, 10 + projection.zoom / 10), false);
    painter.setRenderHint(QPainter::Antialiasing, false);
    raster.forEach([&](Cell cell, QRgb ground) {
        if (const auto value = valueAt(cell))
            values.add(painter, shortNumber(*value, std::abs(*value - std::round(*value)) < 0.001),
                       projection.squareIn(cell), Qt::AlignCenter, ground);
    });
    values.draw(painter);
}

QStringList cornerNamesOf(const SearchRanking& ranking) {
    const auto unlessKey = [&](std::string_view name) { return name == ranking.key ? QString() : toQt(name); };
    return {unlessKey(ranking.g), unlessKey(ranking.h), toQt(ranking.key)};
}

void drawCellNumbers(QPainter& painter, const Projection& projection, Raster& raster, const Trace& trace, int step,
                     const Query& query) {
    const bool corners = numberDetailAt(projection) == NumberDetail::Corners;
    const double zoom = corners ? projection.squareIn({}).width() : projection.zoom;
    const QStringList names = cornerNamesOf(trace.ranking());
    const bool whole = trace.ranking().wholeKeys;
    NumberWriter keys(painter.font(), corners ? zoom / 4.5 : zoom / 3.1, corners);
    NumberWriter parts(painter.font(), zoom / 6, false);
    const double inset = std::max(5.0, zoom / 14); // Inside an open cell's frame.
    painter.setRenderHint(QPainter::Antialiasing, false);
    raster.forEachIn(trace.extent(), [&](Cell cell, QRgb ground) {
        const auto node = trace.node(cell, step);
        if (!node) return;
        if (!corners && isStop(query, cell)) return;
        const QRectF room = projection.squareIn(cell).adjusted(inset + 1, inset + 2, -inset, -inset - 1);
        if (!corners) return keys.add(painter, shortNumber(node->key, whole), room, Qt::AlignCenter, ground);
        if (node->parent != cell) {
            QLineF pointer(projection.centreOf(cell), projection.centreOf(node->bend.value_or(node->parent)));
            pointer.setLength(zoom / 5);
            painter.setPen(QPen(qGray(ground) < 110 ? Qt::lightGray : Qt::darkGray, 0));
            painter.drawLine(pointer);
            painter.fillRect(QRectF(pointer.p1() - QPointF(1, 1), QSizeF(3, 3)), painter.pen().color());
        }
        if (!names[0].isEmpty())
            parts.add(painter, shortNumber(node->g, false), room, Qt::AlignTop | Qt::AlignLeft, ground);
        if (!names[1].isEmpty())
            parts.add(painter, shortNumber(node->h, whole), room, Qt::AlignTop | Qt::AlignRight, ground);
        keys.add(painter, shortNumber(node->key, whole), room, Qt::AlignBottom | Qt::AlignLeft, ground);
    });
    keys.draw(painter);
    parts.draw(painter);
}

} // namespace gridwright
