#include "widgets/paths/open_list_model.h"

#include "widgets/kit/text.h"
#include "widgets/kit/theme.h"
#include "widgets/paths/cell_numbers.h"

namespace gridwright {
namespace {

QString bucketTextOf(const SearchRanking& ranking, double key) {
    return QString::number(ranking.bucketOf(key), 'f', ranking.bucketCost() < 0.01 ? 3 : 2);
}

QVariant placeInList(const OpenListRows& rows, int row) {
    if (rows.ranking.order != SearchRanking::Order::Stack) return rows.nodes[row].number;
    return rows.entersNext && row == 0 ? tr("next") : QVariant(rows.openCount + rows.entersNext - row);
}

std::vector<TableModel::Column> openListColumns(const OpenListRows& rows) {
    const auto number = [&rows](double Trace::Node::*member) {
        const auto text = [&rows, member](int i) {
            const bool whole = rows.ranking.wholeKeys && member != &Trace::Node::g;
            return QString::number(rows.nodes[i].*member, 'f', whole ? 0 : 2);
        };
        return TableModel::Column{{}, {}, text, 0, text};
    };
    const auto bucket = [&rows](int i) { return bucketTextOf(rows.ranking, rows.nodes[i].key); };
    const auto place = [&rows](int i) { return placeInList(rows, i); };
    return {{tr("Cell"), {}, [&rows](int i) { return toQt(toString(rows.nodes[i].cell)); }},
            number(&Trace::Node::g),
            number(&Trace::Node::h),
            number(&Trace::Node::key),
            {tr("Bucket"), {}, bucket, 0, bucket},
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
    return tr("Lowest first: %1").arg(meaning);
}

QString bucketColumnTip(const SearchRanking& ranking) {
    return tr("%1, rounded down to a multiple of %2. This search counts the cells in one bucket as tied.")
        .arg(toQt(ranking.key), QString::number(ranking.bucketCost(), 'g', 3));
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
    return {.ranking = trace.ranking(),
            .nodes = trace.openList(step, listed),
            .openCount = trace.openCount(step),
            .entersNext = trace.enteredNext(step).has_value(),
            .twoHalves = trace.hasBackwardHalf(),
            .goesOn = step < trace.totalSteps()};
}

OpenListModel::OpenListModel(const OpenListRows& rows, QObject* parent)
    : TableModel([&rows] { return rows.nodes.size(); }, openListColumns(rows), parent), rows_(rows) {
    setRowData(Qt::ToolTipRole, [&rows](int i) { return describeNode(rows.nodes[i], rows.ranking); });
    setRowData(Qt::BackgroundRole,
               [this](int i) { return i == 0 && rows_.goesOn ? QVariant(withAlpha(colour_, 80)) : QVariant(); });
}

bool OpenListModel::uses(ColumnIndex column, const SearchRanking& ranking, bool twoHalves) {
    if (column == GColumn)
        return !cornerNamesOf(ranking)[0].isEmpty() &&
               (ranking.order != SearchRanking::Order::Stack || ranking.key != ranking.h);
    if (column == HColumn) return !cornerNamesOf(ranking)[1].isEmpty();
    if (column == BucketColumn) return ranking.usesBuckets();
    return column != EndColumn || twoHalves;
}

int OpenListModel::digitsAcross(const Trace& trace) {
    const std::array digits{6, 5, 5, trace.ranking().wholeKeys ? 3 : 5, 6, 5, 4};
    int sum = 0;
    for (int column = CellColumn; column <= EndColumn; ++column)
        if (uses(static_cast<ColumnIndex>(column), trace.ranking(), trace.hasBackwardHalf())) sum += digits[column];
    return sum;
}

void OpenListModel::showIn(QTableView& view, const QColor& colour) {
    colour_ = colour;
    for (const ColumnIndex column : {GColumn, HColumn, BucketColumn, EndColumn})
        view.setColumnHidden(column, !uses(column, rows_.ranking, rows_.twoHalves));
    emit headerDataChanged(Qt::Horizontal, CellColumn, PlaceColumn);
    refresh();
}

QVariant OpenListModel::headerData(int section, Qt::Orientation orientation, int role) const {
    const SearchRanking& ranking = rows_.ranking;
    if (orientation == Qt::Horizontal && role == Qt::DisplayRole) {
        if (section == GColumn) return toQt(ranking.g);
        if (section == HColumn) return toQt(ranking.h);
        if (section == KeyColumn) return toQt(ranking.key);
        if (section == PlaceColumn) return ranking.order == SearchRanking::Order::Stack ? tr("Depth") : tr("#");
    } else if (orientation == Qt::Horizontal && role == Qt::ToolTipRole) {
        if (section == CellColumn) return cellColumnTip(ranking);
        if (section == GColumn) return tr("What the search takes to be the cost so far");
        if (section == HColumn) return tr("What it estimates is still to come");
        if (section == KeyColumn) return keyColumnTip(ranking);
        if (section == BucketColumn) return bucketColumnTip(ranking);
        if (section == PlaceColumn) return placeColumnTip(ranking);
    }
    return TableModel::headerData(section, orientation, role);
}

} // namespace gridwright
