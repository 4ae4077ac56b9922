// Named values in two columns, under headings. One click edits a value, and a button at the end of a row takes it away.
#pragma once

#include "widgets/kit/table_model.h"

#include <gridwright/base/result.h>

#include <optional>

namespace gridwright {

struct SheetRow {
    enum class Kind : std::uint8_t {
        Heading,
        Fact,   ///< It cannot be edited.
        Text,   ///< `set` is given a string,
        Choice, ///< a position among `choices`,
        Check,  ///< a bool,
        Swatch, ///< a QColor,
        Link,   ///< or nothing.
    };
    using Setter = std::function<Status(const QVariant&)>;

    Kind kind = Kind::Fact;
    QString name;
    QString text;
    QString tip;
    Setter set;
    QStringList choices;
    bool checked = false;
    bool inherited = false; ///< Shown faint.
    std::function<void()> clear;
    QString clearIcon = "close";
    QString clearTip;
};

/// Makes the rows of a sheet. Each call returns its row, which is valid until the next.
class SheetRows {
public:
    SheetRow& heading(const QString& name, const QString& text = {});
    SheetRow& fact(const QString& name, const QString& text, const QString& tip = {});
    SheetRow& text(const QString& name, const QString& text, const QString& tip,
                   std::function<Status(const QString&)> set);
    SheetRow& number(const QString& name, double value, const QString& tip, std::function<void(double)> set);
    /// Shows `text` until a choice is made.
    SheetRow& choice(const QString& name, const QString& text, const QStringList& choices, const QString& tip,
                     std::function<void(int)> set);
    SheetRow& check(const QString& name, bool checked, const QString& tip, std::function<void(bool)> set);
    SheetRow& link(const QString& name, const QString& text, const QString& tip, std::function<void()> follow);

    std::vector<SheetRow> rows;
};

/// With no more digits than it needs, up to ten.
QString numberText(double value);
Result<double> readNumber(const QString& text);

class PropertySheet : public QWidget {
    Q_OBJECT

public:
    /// `name` is its table's accessible name, and `hint` is shown while there are no rows.
    PropertySheet(const QString& name, const QString& hint);

    /// While a value is being edited, the new rows wait until that is done.
    void setRows(SheetRows rows);
    void setHint(const QString& hint) { table_->setHint(hint); }

signals:
    /// What was typed could not be taken.
    void rejected(const QString& reason);

private:
    class Model;
    class Delegate;

    void activate(const QModelIndex& index);
    void commit(int row, const QVariant& value);

    std::vector<SheetRow> rows_;
    std::optional<SheetRows> waiting_;
    TableModel* model_;
    TableView* table_;
};

} // namespace gridwright
