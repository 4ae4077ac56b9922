#include "widgets/paths/open_list_model.h"

#include "widgets/kit/text.h"

namespace gridwright {
namespace {

QString keyTextOf(const SearchRanking& ranking, double key) {
    const bool narrowBuckets = ranking.usesBuckets() && ranking.bucketCost() < 0.01;
    return QString::number(ranking.bucketOf(key), 'f', ranking.wholeKeys ? 0 : narrowBuckets ? 3 : 2);
}

QVariant placeInList(const OpenListRows& rows, int row) {
    if (rows.ranking.order != SearchRanking::Order::Stack) return rows.nodes[row].number;
    return rows.entersNext && row == 0 ? tr("next") : QVariant(rows.openCount + rows.entersNext - row);
}

std::vector<TableModel::Column> openListColumns(const OpenListRows& rows) {
    const auto key = [&rows](int i) { return keyTextOf(rows.ranking, rows.nodes[i].key); };
    const auto place = [&rows](int i) { return placeInList(rows, i); };
    return {{tr("Cell"), {}, [&rows](int i) { return toQt(toString(rows.nodes[i].cell)); }},
            {{}, {}, key, 0, key},
            {{}, {}, place, 0, place},
            {tr("End"), tr("The halves from the start, S, and from the goal, G, take turns"),
             [&rows](int i) { return rows.nodes[i].backward ? tr("G") : tr("S"); }}};
}

QString cellColumnTip(const SearchRanking& ranking) {
    if (ranking.order == SearchRanking::Order::Stack) return tr("The next step enters or leaves the cell at the top");
    if (ranking.order == SearchRanking::Order::Recorded)
        return tr("In the order in which the imported trace takes them");
    return tr("The next to be taken is at the top");
}

QString keyColumnTip(const SearchRanking& ranking) {
    const QString meaning = toQt(ranking.meaning);
    if (ranking.order == SearchRanking::Order::Recorded) return tr("f, as the imported trace gives it");
    if (ranking.order == SearchRanking::Order::Stack)
        return tr("Of the top cell's neighbours, it enters the one with the lowest %1").arg(meaning);
    QString lowest = tr("Lowest first: %1").arg(meaning);
    if (!ranking.usesBuckets()) return lowest;
    return tr("%1.\nThis search sorts into buckets %2 wide, so it is rounded down to a multiple of that.")
        .arg(lowest, QString::number(ranking.bucketCost(), 'g', 3));
}

QString placeColumnTip(const SearchRanking& ranking) {
    if (ranking.order == SearchRanking::Order::Stack) return tr("How deep in the stack it is");
    QString tip = tr("The cells are numbered as they are put on the list.");
    if (ranking.order != SearchRanking::Order::Recorded) tip += ' ' + tr("Of equal keys the highest number is first.");
    if (ranking.goalWinsTies)
        tip += '\n' + tr("Only the goal is apart: it follows just the cells with a lower %1.").arg(toQt(ranking.key));
    return tip;
}

} // namespace

QString describeNode(const Trace::Node& node, const SearchRanking& ranking) {
    QStringList parts;
    for (const auto& [name, value] : {std::pair{ranking.g, node.g}, {ranking.h, node.h}, {ranking.key, node.key}})
        if (!name.empty()) parts << toQt(name) + ' ' + QString::number(value, 'f', 2);
    if (ranking.key == ranking.g || ranking.key == ranking.h) parts.removeLast();
    QString parent = node.parent == node.cell ? tr("none") : toQt(toString(node.parent));
    if (node.bend) parent = tr("%1 by way of %2").arg(parent, toQt(toString(*node.bend)));
    return tr("%1, parent %2").arg(parts.join(", "), parent);
}

OpenListRows OpenListRows::of(const Trace& trace, int step) {
    constexpr std::size_t listed = 200;
    return {trace.ranking(), trace.openList(step, listed), trace.openCount(step), trace.enteredNext(step).has_value(),
            trace.hasBackwardHalf()};
}

OpenListModel::OpenListModel(const OpenListRows& rows, QObject* parent)
    : TableModel([&rows] { return rows.nodes.size(); }, openListColumns(rows), parent), rows_(rows) {
    setRowData(Qt::ToolTipRole, [&rows](int i) { return describeNode(rows.nodes[i], rows.ranking); });
    setRowData(Qt::FontRole, [&rows](int i) {
        QFont italic;
        italic.setItalic(true);
        return rows.entersNext && i == 0 ? QVariant(italic) : QVariant();
    });
}

void OpenListModel::showIn(QTableView& view) {
    view.setColumnHidden(EndColumn, !rows_.twoHalves);
    emit headerDataChanged(Qt::Horizontal, CellColumn, PlaceColumn);
    refresh();
}

QVariant OpenListModel::headerData(int section, Qt::Orientation orientation, int role) const {
    const SearchRanking& ranking = rows_.ranking;
    if (orientation == Qt::Horizontal && role == Qt::DisplayRole) {
        const QString key = toQt(ranking.key);
        if (section == KeyColumn) return ranking.usesBuckets() ? tr("%1 bucket").arg(key) : key;
        if (section == PlaceColumn) return ranking.order == SearchRanking::Order::Stack ? tr("Depth") : tr("#");
    } else if (orientation == Qt::Horizontal && role == Qt::ToolTipRole) {
        if (section == CellColumn) return cellColumnTip(ranking);
        if (section == KeyColumn) return keyColumnTip(ranking);
        if (section == PlaceColumn) return placeColumnTip(ranking);
    }
    return TableModel::headerData(section, orientation, role);
}

} // namespace gridwright
