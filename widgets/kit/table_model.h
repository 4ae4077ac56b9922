// A table whose columns are functions of the row, and the view that goes with it.
#pragma once

#include <QAbstractTableModel>
#include <QJsonValue>
#include <QTableView>

#include <functional>
#include <vector>

namespace gridwright {

class TableModel : public QAbstractTableModel {
    Q_OBJECT

public:
    using RowData = std::function<QVariant(int row)>;

    struct Column {
        QString title;
        QString tip;
        RowData value;     ///< What is edited and sorted by.
        int decimals = -1; ///< From 0, the value is a number to show with this many.
        RowData text;      ///< What is shown, if not the value.
        RowData icon;
        std::function<void(int row, const QVariant&)> edit;
    };

    TableModel(std::function<std::size_t()> countRows, std::vector<Column> columns, QObject* parent);

    /// Data for a whole row, such as Qt::ForegroundRole. Tooltips are plain text.
    void setRowData(Qt::ItemDataRole role, RowData rowData) { rowData_[role] = std::move(rowData); }

    /// Call after the rows have changed. It keeps the selection and the scroll position, as a reset would not.
    void refresh();

    int rowCount(const QModelIndex& parent = {}) const override { return parent.isValid() ? 0 : rows_; }
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;

private:
    std::function<std::size_t()> countRows_;
    std::vector<Column> columns_;
    QHash<int, RowData> rowData_;
    int rows_;
};

/// Compact rows that are selected whole, and a hint when there are none.
class TableView : public QTableView {
    Q_OBJECT

public:
    /// The column `stretched` takes the spare width, and the others fit the rows in sight.
    TableView(QAbstractItemModel* model, QString hint, int stretched = 0);

    void setHint(const QString& hint);
    /// It does so itself, but only a moment after its rows have changed.
    void fitColumns();

    /// -1 when none is selected.
    int selectedRow() const;

    /// The selected row, by the text of its first cell.
    QJsonValue sessionState() const;
    void restoreSession(const QJsonValue& state);

    QSize sizeHint() const override { return {200, 120}; }

signals:
    void rowSelected(int row);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    QString hint_;
    int stretched_;
};

/// A TableView with a TableModel of its own.
class DataTable : public TableView {
public:
    /// `name` is its accessible name.
    DataTable(const QString& name, std::function<std::size_t()> countRows, std::vector<TableModel::Column> columns,
              const QString& hint = {}, int stretched = 0);

    void refresh() { model_->refresh(); }
    void setRowData(Qt::ItemDataRole role, TableModel::RowData rowData) {
        model_->setRowData(role, std::move(rowData));
    }
    /// Keeps the last row in sight as rows are added, except while the user has scrolled away from it.
    void followLastRow() { follows_ = atEnd_ = true; }

private:
    TableModel* model_;
    bool follows_ = false;
    bool atEnd_ = true;
};

/// Wraps the text of one column, so that all of it shows however narrow that is.
/// A cell's Qt::AccessibleDescriptionRole goes beneath its text, fainter. Only the rows in sight are measured, so the
/// number of rows does not matter.
void wrapColumn(QTableView& table, int column);

} // namespace gridwright
