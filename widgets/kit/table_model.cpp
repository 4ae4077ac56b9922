#include "widgets/kit/table_model.h"

#include "widgets/kit/text.h"
#include "widgets/kit/text_zoom.h"

#include <QHeaderView>
#include <QMetaProperty>
#include <QPainter>
#include <QScrollBar>
#include <QStyledItemDelegate>
#include <QTimer>
#include <utility>

namespace gridwright {
namespace {

QVariant alignmentOf(const TableModel::Column& column) {
    return (Qt::AlignVCenter | (column.decimals < 0 ? Qt::AlignLeft : Qt::AlignRight)).toInt();
}

class CellDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    /// Only once, or each refresh of a live table would wipe what is being typed.
    void setEditorData(QWidget* editor, const QModelIndex& index) const override {
        if (editor->property(firstValue).isValid()) return;
        QStyledItemDelegate::setEditorData(editor, index);
        editor->setProperty(firstValue, valueOf(editor));
    }

    /// Only if it was changed: an undo may have put another thing in this row meanwhile.
    void setModelData(QWidget* editor, QAbstractItemModel* model, const QModelIndex& index) const override {
        if (valueOf(editor) != editor->property(firstValue)) QStyledItemDelegate::setModelData(editor, model, index);
    }

protected:
    /// Sets text apart from a right-aligned number in the column before it.
    void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override {
        QStyledItemDelegate::initStyleOption(option, index);
        if (index.column() > 0 && option->displayAlignment.testFlag(Qt::AlignLeft)) option->text.prepend(' ');
    }

private:
    static constexpr const char* firstValue = "firstValue";

    static QVariant valueOf(const QWidget* editor) { return editor->metaObject()->userProperty().read(editor); }
};

/// Ctrl+click, or a click below the rows, would leave no row selected while the dock's commands still act on one.
class NonEmptySelection : public QItemSelectionModel {
public:
    explicit NonEmptySelection(QTableView& view) : QItemSelectionModel(view.model(), &view), view_(view) {}

    using QItemSelectionModel::select;
    void select(const QItemSelection& selection, SelectionFlags command) override {
        const bool empties =
            command.testAnyFlags(Deselect | Toggle) || (command.testFlag(Select) && selection.isEmpty());
        if (!empties || view_.selectionMode() != QTableView::SingleSelection)
            QItemSelectionModel::select(selection, command);
    }

private:
    const QTableView& view_;
};

} // namespace

TableModel::TableModel(std::function<std::size_t()> countRows, std::vector<Column> columns, QObject* parent)
    : QAbstractTableModel(parent), countRows_(std::move(countRows)), columns_(std::move(columns)),
      rows_(static_cast<int>(countRows_())) {}

void TableModel::refresh() {
    const auto rows = static_cast<int>(countRows_());
    if (rows > rows_) {
        beginInsertRows({}, rows_, rows - 1);
        rows_ = rows;
        endInsertRows();
    } else if (rows < rows_) {
        beginRemoveRows({}, rows, rows_ - 1);
        rows_ = rows;
        endRemoveRows();
    }
    if (rows_ > 0) emit dataChanged(index(0, 0), index(rows_ - 1, columnCount() - 1));
}

int TableModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(columns_.size());
}

QVariant TableModel::data(const QModelIndex& index, int role) const {
    const int row = index.row();
    if (!index.isValid() || std::cmp_greater_equal(row, countRows_()))
        return {}; // A view may ask before `refresh` has told it.
    const Column& column = columns_[index.column()];
    switch (role) {
    case Qt::EditRole: return column.value(row);
    case Qt::DisplayRole: {
        if (column.text) return column.text(row);
        const QVariant value = column.value(row);
        return column.decimals < 0 || !value.isValid() ? value
                                                       : QString::number(value.toDouble(), 'f', column.decimals);
    }
    case Qt::DecorationRole: return column.icon ? column.icon(row) : QVariant();
    case Qt::TextAlignmentRole: return alignmentOf(column);
    case Qt::ToolTipRole:
        return plainToolTip((rowData_.contains(role) ? rowData_[role](row) : data(index, Qt::DisplayRole)).toString());
    default: return rowData_.contains(role) ? rowData_[role](row) : QVariant();
    }
}

QVariant TableModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal || section < 0 || section >= columnCount()) return {};
    const Column& column = columns_[section];
    if (role == Qt::DisplayRole) return section > 0 && column.decimals < 0 ? ' ' + column.title : column.title;
    if (role == Qt::TextAlignmentRole) return alignmentOf(column);
    return role == Qt::ToolTipRole ? column.tip : QVariant();
}

Qt::ItemFlags TableModel::flags(const QModelIndex& index) const {
    return QAbstractTableModel::flags(index) |
           (index.isValid() && columns_[index.column()].edit ? Qt::ItemIsEditable : Qt::NoItemFlags);
}

bool TableModel::setData(const QModelIndex& index, const QVariant& value, int role) {
    if (role != Qt::EditRole || !flags(index).testFlag(Qt::ItemIsEditable) ||
        std::cmp_greater_equal(index.row(), countRows_()))
        return false;
    columns_[index.column()].edit(index.row(), value);
    return true;
}

TableView::TableView(QAbstractItemModel* model, QString hint, int stretched)
    : hint_(std::move(hint)), stretched_(stretched) {
    setItemDelegate(new CellDelegate(this));
    setModel(model);
    setSelectionModel(new NonEmptySelection(*this));
    setSelectionBehavior(SelectRows);
    setSelectionMode(SingleSelection);
    setEditTriggers(DoubleClicked | EditKeyPressed); // Letters stay free for the tools' shortcuts.
    setHorizontalScrollMode(ScrollPerPixel);
    setTabKeyNavigation(false);
    setShowGrid(false);
    setWordWrap(false);
    setAlternatingRowColors(true);
    verticalHeader()->hide();
    verticalHeader()->setMinimumSectionSize(0);
    horizontalHeader()->setHighlightSections(false);
    horizontalHeader()->setResizeContentsPrecision(0);

    // Measuring text is slow, so a live table is fitted a few times a second, and not at every change.
    auto* fitting = new QTimer(this);
    fitting->setSingleShot(true);
    connect(fitting, &QTimer::timeout, this, &TableView::fitColumns);
    const auto fitSoon = [fitting] {
        if (!fitting->isActive()) fitting->start(100);
    };
    followFont(this, [this, fitSoon] {
        verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 6);
        fitSoon();
    });
    connect(model, &QAbstractItemModel::dataChanged, this, fitSoon);
    connect(model, &QAbstractItemModel::rowsInserted, this, fitSoon);
    connect(selectionModel(), &QItemSelectionModel::selectionChanged, this, [this] {
        if (selectedRow() >= 0) emit rowSelected(selectedRow());
    });
}

void TableView::setHint(const QString& hint) {
    hint_ = hint;
    viewport()->update();
}

int TableView::selectedRow() const {
    const QItemSelection selection = selectionModel()->selection();
    return selection.isEmpty() ? -1 : selection.first().top();
}

QJsonValue TableView::sessionState() const {
    return selectedRow() < 0 ? QJsonValue() : model()->index(selectedRow(), 0).data().toString();
}

void TableView::restoreSession(const QJsonValue& state) {
    if (!state.isString()) return;
    for (int row = 0; row < model()->rowCount(); ++row)
        if (model()->index(row, 0).data().toString() == state.toString()) return selectRow(row);
}

void TableView::paintEvent(QPaintEvent* event) {
    QTableView::paintEvent(event);
    if (model()->rowCount() > 0) return;
    QPainter painter(viewport());
    painter.setPen(palette().placeholderText().color());
    painter.drawText(viewport()->rect().adjusted(8, 4, -8, -4), Qt::AlignCenter | Qt::TextWordWrap, hint_);
}

void TableView::resizeEvent(QResizeEvent* event) {
    QTableView::resizeEvent(event);
    fitColumns();
}

void TableView::fitColumns() {
    if (!isVisible()) return;
    const int padding = viewport()->width() > 400 ? 10 : 0;
    int spare = viewport()->width();
    for (int column = 0; column < model()->columnCount(); ++column) {
        if (column == stretched_) continue;
        setColumnWidth(column,
                       std::max(sizeHintForColumn(column), horizontalHeader()->sectionSizeHint(column)) + padding);
        spare -= columnWidth(column);
    }
    setColumnWidth(stretched_, std::max(spare, horizontalHeader()->sectionSizeHint(stretched_)));
}

DataTable::DataTable(const QString& name, std::function<std::size_t()> countRows,
                     std::vector<TableModel::Column> columns, const QString& hint, int stretched)
    : TableView(new TableModel(std::move(countRows), std::move(columns), nullptr), hint, stretched),
      model_(static_cast<TableModel*>(model())) {
    model_->setParent(this);
    setAccessibleName(name);
    QScrollBar* bar = verticalScrollBar();
    connect(bar, &QScrollBar::valueChanged, this, [this, bar](int value) { atEnd_ = value == bar->maximum(); });
    connect(bar, &QScrollBar::rangeChanged, this, [this, bar] {
        if (follows_ && atEnd_) bar->setValue(bar->maximum());
    });
}

} // namespace gridwright
