#include "widgets/kit/table_model.h"

#include <QHeaderView>
#include <QPainter>
#include <QStyledItemDelegate>
#include <QTextLayout>
#include <QtMath>

namespace gridwright {
namespace {

class WrappingDelegate : public QStyledItemDelegate {
public:
    WrappingDelegate(QTableView& table, int column) : QStyledItemDelegate(&table), table_(table), column_(column) {
        table.viewport()->installEventFilter(this);
        // A log is about to scroll to its end, and has to know where that is.
        connect(table.model(), &QAbstractItemModel::dataChanged, this,
                [this] { fitPage(table_.model()->rowCount() - 1, -1); });
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        QStyleOptionViewItem cell = option;
        initStyleOption(&cell, index);
        cell.text.clear();
        table_.style()->drawControl(QStyle::CE_ItemViewItem, &cell, painter, &table_);

        const bool selected = cell.state.testFlag(QStyle::State_Selected);
        QColor colour = cell.palette.color(selected ? QPalette::HighlightedText : QPalette::Text);
        QPointF corner = cell.rect.topLeft() + QPoint(indentOf(index), margin);
        painter->save();
        painter->setClipRect(cell.rect, Qt::IntersectClip);
        forEachParagraph(index, [&](const QTextLayout& paragraph, qreal height) {
            painter->setPen(colour);
            paragraph.draw(painter, corner);
            corner.ry() += height;
            colour.setAlpha(selected ? 220 : 170);
        });
        painter->restore();
    }

protected:
    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        if (event->type() == QEvent::Paint) fitPage(table_.rowAt(0), 1);
        return false;
    }

private:
    static constexpr int margin = 3;

    static int indentOf(const QModelIndex& index) { return index.data(Qt::DecorationRole).isNull() ? 7 : 24; }

    template <typename Use>
    void forEachParagraph(const QModelIndex& index, Use use) const {
        QTextOption wrapping;
        wrapping.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
        for (const int role : {Qt::DisplayRole, Qt::AccessibleDescriptionRole}) {
            QString text = index.data(role).toString();
            if (text.isEmpty()) continue;
            QTextLayout paragraph(text.replace('\n', QChar::LineSeparator), table_.font());
            paragraph.setTextOption(wrapping);
            qreal height = 0;
            paragraph.beginLayout();
            for (QTextLine line = paragraph.createLine(); line.isValid(); line = paragraph.createLine()) {
                line.setLineWidth(table_.columnWidth(column_) - indentOf(index) - margin);
                line.setPosition({0, height});
                height += line.height();
            }
            paragraph.endLayout();
            use(paragraph, height);
        }
    }

    /// Sets the heights of as many rows as can be in sight, from `row` downwards (1) or upwards (-1).
    void fitPage(int row, int direction) {
        if (!table_.isVisible()) return;
        const int first = row;
        for (int room = table_.viewport()->height(); room > 0 && row >= 0 && row < table_.model()->rowCount();
             row += direction) {
            qreal total = 2 * margin;
            forEachParagraph(table_.model()->index(row, column_),
                             [&](const QTextLayout&, qreal height) { total += height; });
            table_.setRowHeight(row, std::max(qFloor(total), table_.verticalHeader()->defaultSectionSize()));
            if (row != first) room -= table_.rowHeight(row); // The first may be mostly out of sight.
        }
    }

    QTableView& table_;
    int column_;
};

} // namespace

void wrapColumn(QTableView& table, int column) {
    table.setVerticalScrollMode(QTableView::ScrollPerPixel);
    table.setItemDelegateForColumn(column, new WrappingDelegate(table, column));
}

} // namespace gridwright
