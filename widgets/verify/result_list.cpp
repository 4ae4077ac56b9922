#include "widgets/verify/result_list.h"

#include "widgets/kit/theme.h"

#include <QHeaderView>
#include <QPainter>

namespace gridwright {

DataTable* makeResultList(const QString& name, std::function<std::size_t()> count, TableModel::RowData title,
                          TableModel::RowData detail, TableModel::RowData icon, const QString& hint) {
    auto* list = new DataTable(name, std::move(count),
                               {{.title = name, .value = std::move(title), .icon = std::move(icon)}}, hint);
    list->setRowData(Qt::AccessibleDescriptionRole, std::move(detail));
    list->horizontalHeader()->hide();
    list->setMinimumSize(60, 48);
    wrapColumn(*list, 0);
    return list;
}

QIcon verdictIcon(bool passed) {
    QPixmap picture(48, 48);
    picture.fill(Qt::transparent);
    QPainter painter(&picture);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(passed ? seriesColour(2) : problemColour(), 8, Qt::SolidLine, Qt::RoundCap));
    painter.drawLines(passed ? QList<QLine>{{8, 26, 19, 38}, {19, 38, 41, 11}}
                             : QList<QLine>{{11, 11, 37, 37}, {11, 37, 37, 11}});
    painter.end();
    return picture;
}

} // namespace gridwright
