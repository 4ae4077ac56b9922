// Says what each mark on the map means, in rows that wrap.
#pragma once

#include "widgets/paths/marks.h"

#include <QWidget>

#include <optional>

namespace gridwright {

class Legend : public QWidget {
    Q_OBJECT

public:
    struct Entry {
        QString label;
        std::optional<Mark> mark;
        QColor colour;
        QStringList corners; ///< In place of a mark, a cell with these names where its numbers go.
        QString otherLabel; ///< It keeps room for this too, so that the map is not resized when one replaces the other.

        bool operator==(const Entry&) const = default;
    };

    Legend();

    /// The marks are drawn on the map's ground and in its shape.
    void setEntries(const QList<Entry>& entries, const Map& map);
    QString text() const { return accessibleDescription(); }

    int heightForWidth(int width) const override;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QFont labelFont() const;
    QFontMetrics labelMetrics() const { return QFontMetrics(labelFont()); }
    QSize sampleSize(const Entry& entry) const;
    QList<QRect> layOut(int width) const;

    QList<Entry> entries_;
    QColor ground_;
    Shape shape_;
};

/// For the barriers and links that the map has. It brings the picture up to date.
QList<Legend::Entry> passageEntries(const Map& map, MapPicture& picture);

} // namespace gridwright
