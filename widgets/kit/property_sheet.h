// Named values in two columns, under headings. A button at the end of a row takes its value away.
#pragma once

#include "widgets/kit/table_model.h"

#include <gridwright/base/result.h>

#include <map>
#include <optional>

class QLabel;
class QPlainTextEdit;

namespace gridwright {

struct SheetRow {
    enum class Kind : std::uint8_t {
        Heading,
        Fact,   ///< It cannot be edited.
        Text,   ///< `set` is given a string,
        Code,   ///< a string of several lines (only where the editors stay open),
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
    // These two apply where the editors stay open.
    QString placeholder;
    bool live = false; ///< `set` is called at each keystroke.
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
    enum class Editors : std::uint8_t {
        OnClick, ///< For many rows, or rows that change as a run plays. The sheet scrolls.
        Open,    ///< For a few rows that Tab goes through. The sheet is as tall as they are, and shows errors itself.
    };

    /// `name` is its table's accessible name, and `hint` is shown while there are no rows.
    PropertySheet(const QString& name, const QString& hint, Editors editors = Editors::OnClick);
    ~PropertySheet() override;

    /// What is being typed is kept. An editor that a click opened makes the new rows wait until it closes.
    void setRows(SheetRows rows);
    void setHint(const QString& hint) { table_->setHint(hint); }

    // For open editors.
    QWidget* editor(int row) const;
    /// Drops the text that was typed and not taken, as when the rows are now another item's.
    void dropTyping();
    /// Whether an editor holds text that was refused.
    bool hasErrors() const { return !errors_.empty(); }

signals:
    /// What was typed into an editor that a click opened could not be taken.
    void rejected(const QString& reason);
    void errorsChanged();
    void codeEditorOpened(QPlainTextEdit* editor);

private:
    class Model;
    class Delegate;
    class OpenEditor;

    void activate(const QModelIndex& index);
    void commit(int row, const QVariant& value);
    void openEditors(std::vector<SheetRow> rows);
    void fitEditors();
    void resetEditor(int row);
    void setError(int row, const Status& status);

    bool open_;
    std::vector<OpenEditor*> editors_; ///< One for each row, if they stay open.
    std::map<int, QString> errors_;    ///< By row.
    int typedRow_ = -1;                ///< A live row whose `set` is running.
    std::vector<SheetRow> rows_;
    std::optional<SheetRows> waiting_;
    TableModel* model_;
    TableView* table_;
    QLabel* error_;
};

} // namespace gridwright
