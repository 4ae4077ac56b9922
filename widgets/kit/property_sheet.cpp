#include "widgets/kit/property_sheet.h"

#include "widgets/kit/actions.h"
#include "widgets/kit/script_highlighter.h"
#include "widgets/kit/text.h"
#include "widgets/kit/text_zoom.h"
#include "widgets/kit/theme.h"
#include "widgets/kit/typed_field.h"

#include <QCheckBox>
#include <QColorDialog>
#include <QComboBox>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QScopedValueRollback>
#include <QShortcut>
#include <QStyledItemDelegate>
#include <QTimer>

#include <cmath>

namespace gridwright {
namespace {

using Kind = SheetRow::Kind;

constexpr int valueColumn = 1;
constexpr int buttonColumn = 2;

bool isTyped(const SheetRow& row) {
    return row.kind == Kind::Text || row.kind == Kind::Code;
}

/// A setter that cannot fail.
template <typename Value>
SheetRow::Setter taking(std::function<void(Value)> set) {
    return [set = std::move(set)](const QVariant& value) {
        set(value.value<Value>());
        return Status();
    };
}

/// As tall as its text, within bounds, so that a sheet with several stays short.
class CodeBox : public QPlainTextEdit {
public:
    CodeBox() : highlighter_(new ScriptHighlighter(document())) {
        setFont(codeFont());
        setTabChangesFocus(true);
        setLineWrapMode(NoWrap);
    }

    QSize sizeHint() const override {
        return {100, std::clamp(blockCount() + 1, 2, 10) * fontMetrics().lineSpacing() + 12};
    }

protected:
    void paintEvent(QPaintEvent* event) override {
        const bool isMarkup = document()->characterAt(0) == '<';
        if (!isMarkup) highlighter_->colour(firstVisibleBlock(), viewport()->height() / fontMetrics().height() + 2);
        QPlainTextEdit::paintEvent(event);
    }

private:
    ScriptHighlighter* highlighter_;
};

} // namespace

QString numberText(double value) {
    return QString::number(value, 'g', 10);
}

Result<double> readNumber(const QString& text) {
    bool ok = false;
    const double value = text.toDouble(&ok);
    if (!ok || !std::isfinite(value)) return Error{'\'' + text.toStdString() + "' is not a number such as 2 or 0.5"};
    return value;
}

SheetRow& SheetRows::heading(const QString& name, const QString& text) {
    return rows.emplace_back(SheetRow{Kind::Heading, name, text});
}

SheetRow& SheetRows::fact(const QString& name, const QString& text, const QString& tip) {
    return rows.emplace_back(SheetRow{Kind::Fact, name, text, tip});
}

SheetRow& SheetRows::text(const QString& name, const QString& text, const QString& tip,
                          std::function<Status(const QString&)> set) {
    return rows.emplace_back(SheetRow{Kind::Text, name, text, tip, [set = std::move(set)](const QVariant& typed) {
                                          return set(typed.toString().trimmed());
                                      }});
}

SheetRow& SheetRows::number(const QString& name, double value, const QString& tip, std::function<void(double)> set) {
    return text(name, numberText(value), tip, [set = std::move(set)](const QString& typed) -> Status {
        const Result<double> number = readNumber(typed);
        if (!number) return number.error();
        set(*number);
        return {};
    });
}

SheetRow& SheetRows::choice(const QString& name, const QString& text, const QStringList& choices, const QString& tip,
                            std::function<void(int)> set) {
    return rows.emplace_back(
        SheetRow{choices.empty() ? Kind::Fact : Kind::Choice, name, text, tip, taking(std::move(set)), choices});
}

SheetRow& SheetRows::check(const QString& name, bool checked, const QString& tip, std::function<void(bool)> set) {
    return rows.emplace_back(SheetRow{Kind::Check, name, {}, tip, taking(std::move(set)), {}, checked});
}

SheetRow& SheetRows::link(const QString& name, const QString& text, const QString& tip, std::function<void()> follow) {
    return rows.emplace_back(SheetRow{Kind::Link, name, text, tip, [follow = std::move(follow)](const QVariant&) {
                                          follow();
                                          return Status();
                                      }});
}

class PropertySheet::Model : public TableModel {
public:
    explicit Model(PropertySheet& sheet)
        : TableModel([&sheet] { return sheet.rows_.size(); }, std::vector<Column>(3), &sheet), sheet_(sheet) {}

    Qt::ItemFlags flags(const QModelIndex& index) const override {
        if (!index.isValid() || index.row() >= std::ssize(sheet_.rows_)) return {};
        const Kind kind = sheet_.rows_[index.row()].kind;
        const bool editable = index.column() == valueColumn && (kind == Kind::Text || kind == Kind::Choice);
        return Qt::ItemIsEnabled | (editable ? Qt::ItemIsEditable : Qt::NoItemFlags);
    }

    QVariant data(const QModelIndex& index, int role) const override {
        if (!index.isValid() || index.row() >= std::ssize(sheet_.rows_)) return {};
        const SheetRow& row = sheet_.rows_[index.row()];
        if (role == Qt::BackgroundRole && row.kind == Kind::Heading) return sheet_.palette().window();
        if (index.column() == buttonColumn) {
            if (role == Qt::DecorationRole && row.clear) return icon(row.clearIcon);
            return role == Qt::ToolTipRole && row.clear ? plainToolTip(row.clearTip) : QVariant();
        }
        const bool isValue = index.column() == valueColumn;
        if (isValue && sheet_.open_) return {};
        const QString& text = isValue ? row.text : row.name;
        switch (role) {
        case Qt::DisplayRole:
        case Qt::EditRole: return text;
        case Qt::ToolTipRole: return plainToolTip((text + '\n' + row.tip).trimmed());
        case Qt::FontRole: {
            QFont font;
            font.setBold(!isValue && row.kind == Kind::Heading);
            font.setItalic(isValue && row.inherited);
            return font;
        }
        case Qt::ForegroundRole:
            if (isValue && row.kind == Kind::Link) return sheet_.palette().link();
            return isValue && row.inherited ? sheet_.palette().placeholderText() : QVariant();
        case Qt::CheckStateRole:
            return isValue && row.kind == Kind::Check ? (row.checked ? Qt::Checked : Qt::Unchecked) : QVariant();
        case Qt::DecorationRole: return isValue && row.kind == Kind::Swatch ? swatch(QColor(text)) : QVariant();
        default: return {};
        }
    }

private:
    PropertySheet& sheet_;
};

class PropertySheet::Delegate : public QStyledItemDelegate {
public:
    explicit Delegate(PropertySheet& sheet) : QStyledItemDelegate(&sheet), sheet_(sheet) {}

    QWidget* createEditor(QWidget* parent, const QStyleOptionViewItem& /*option*/,
                          const QModelIndex& index) const override {
        const SheetRow& row = sheet_.rows_[index.row()];
        if (row.kind == Kind::Text) return new QLineEdit(parent);
        auto* box = new QComboBox(parent);
        box->addItems(row.choices);
        box->setCurrentIndex(static_cast<int>(row.choices.indexOf(row.text)));
        // A closed editor lives on until the event loop deletes it, and by then its row may be another, or gone.
        const auto isOpen = [&sheet = sheet_, box, place = QPersistentModelIndex(index)] {
            return sheet.table_->indexWidget(place) == box;
        };
        connect(box, &QComboBox::activated, this, [&sheet = sheet_, box, index, isOpen](int chosen) {
            if (!isOpen()) return;
            sheet.commit(index.row(), chosen);
            emit sheet.table_->itemDelegate()->closeEditor(box);
        });
        QTimer::singleShot(0, box, [box, isOpen] {
            if (isOpen()) box->showPopup();
        });
        return box;
    }

    void setEditorData(QWidget* editor, const QModelIndex& index) const override {
        if (auto* line = qobject_cast<QLineEdit*>(editor)) line->setText(index.data().toString());
    }

    void setModelData(QWidget* editor, QAbstractItemModel* /*model*/, const QModelIndex& index) const override {
        auto* line = qobject_cast<QLineEdit*>(editor);
        if (!line || !line->isModified()) return;
        line->setModified(false);
        sheet_.commit(index.row(), line->text());
    }

    /// A long name leaves room for its value.
    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const int widest = index.column() == buttonColumn ? 24 : sheet_.width() * 2 / 5;
        return QStyledItemDelegate::sizeHint(option, index).boundedTo({widest, 100});
    }

private:
    PropertySheet& sheet_;
};

/// Ties a row to the widget that edits it, and which owns this.
class PropertySheet::OpenEditor : public QObject {
public:
    OpenEditor(PropertySheet& sheet, int index) {
        const SheetRow& row = sheet.rows_[index];
        const auto commit = [&sheet, index](const QVariant& value) { sheet.commit(index, value); };
        if (row.kind == Kind::Text) {
            auto* line = new QLineEdit;
            setParent(line);
            line->setMaxLength(INT_MAX);
            line->setPlaceholderText(row.placeholder);
            if (row.live) connect(line, &QLineEdit::textEdited, this, commit);
        } else if (row.kind == Kind::Code) {
            auto* code = new CodeBox;
            setParent(code);
            code->setPlaceholderText(row.placeholder);
            connect(code, &QPlainTextEdit::blockCountChanged, this, [&sheet] { sheet.fitEditors(); });
            emit sheet.codeEditorOpened(code);
        } else if (row.kind == Kind::Choice) {
            auto* box = new QComboBox;
            setParent(box);
            box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
            connect(box, &QComboBox::activated, this, commit);
        } else {
            auto* check = new QCheckBox;
            setParent(check);
            connect(check, &QCheckBox::clicked, this, commit);
        }
        widget()->setAccessibleName(row.name);
        widget()->setToolTip(row.tip);
        if (!isTyped(row) || row.live) return;
        auto* typed = new TypedField(*widget());
        connect(typed, &TypedField::abandoned, this, [&sheet, index] { sheet.resetEditor(index); });
        connect(typed, &TypedField::finished, this, [this, commit] {
            if (std::exchange(settled_, text()) != text()) commit(text());
        });
    }

    QWidget* widget() const { return static_cast<QWidget*>(parent()); }

    /// Drops whatever has been typed.
    void show(const SheetRow& row) {
        if (auto* box = qobject_cast<QComboBox*>(widget())) {
            if (std::exchange(choices_, row.choices) != row.choices) {
                box->clear();
                box->addItems(row.choices);
            }
            box->setPlaceholderText(row.text); // It shows while that is none of the choices.
            box->setCurrentIndex(static_cast<int>(row.choices.indexOf(row.text)));
        } else if (auto* check = qobject_cast<QCheckBox*>(widget())) {
            check->setChecked(row.checked);
        } else {
            // Setting the same text would move the cursor.
            if (text() != row.text) widget()->setProperty(textProperty(), row.text);
            settled_ = text();
            if (auto* line = qobject_cast<QLineEdit*>(widget()); line && !line->hasFocus())
                line->setCursorPosition(0); // Long text is known by its start.
        }
    }

private:
    const char* textProperty() const { return qobject_cast<QLineEdit*>(widget()) ? "text" : "plainText"; }
    QString text() const { return widget()->property(textProperty()).toString(); }

    QString settled_; ///< The text that was last shown or committed.
    QStringList choices_;
};

PropertySheet::PropertySheet(const QString& name, const QString& hint, Editors editors)
    : open_(editors == Editors::Open), model_(new Model(*this)), table_(new TableView(model_, hint, valueColumn)),
      error_(makePlainLabel()) {
    auto* delegate = new Delegate(*this);
    table_->setAccessibleName(name);
    table_->setItemDelegate(delegate);
    table_->setSelectionMode(QAbstractItemView::NoSelection);
    table_->setEditTriggers(QAbstractItemView::EditKeyPressed);
    table_->setAlternatingRowColors(false);
    table_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    table_->horizontalHeader()->hide();
    table_->setMinimumSize(60, 48);
    if (open_) {
        table_->setFocusPolicy(Qt::ClickFocus);
        table_->setFrameShape(QFrame::NoFrame);
        table_->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        table_->viewport()->setAutoFillBackground(false);
        table_->hideColumn(buttonColumn);
        // Later, when the editors have the new font too.
        followFont(this, [this] { QTimer::singleShot(0, this, [this] { fitEditors(); }); });
    }
    error_->setAccessibleName(tr("Why the change was refused"));
    error_->hide();
    stackIn(this, Qt::Vertical, {table_, error_});

    connect(table_, &QTableView::clicked, this, &PropertySheet::activate);
    new QShortcut(
        Qt::Key_Space, table_, this, [this] { activate(table_->currentIndex()); }, Qt::WidgetShortcut);
    connect(delegate, &Delegate::closeEditor, this, [this] {
        if (auto rows = std::exchange(waiting_, std::nullopt)) setRows(*std::move(rows));
    });
}

PropertySheet::~PropertySheet() {
    qDeleteAll(editors_); // Or the widget that has the focus would commit as it is destroyed.
}

void PropertySheet::setRows(SheetRows rows) {
    if (open_) {
        const auto alike = [](const SheetRow& a, const SheetRow& b) { return a.kind == b.kind && a.name == b.name; };
        if (!std::ranges::equal(rows_, rows.rows, alike)) return openEditors(std::move(rows.rows));
        const std::vector<SheetRow> old = std::exchange(rows_, std::move(rows.rows));
        for (int row = 0; row < std::ssize(rows_); ++row)
            if (!isTyped(old[row]) || old[row].text != rows_[row].text) resetEditor(row);
        return;
    }
    if (table_->isPersistentEditorOpen(table_->currentIndex())) {
        waiting_ = std::move(rows);
        return;
    }
    waiting_.reset();
    rows_ = std::move(rows.rows);
    model_->refresh();
}

void PropertySheet::activate(const QModelIndex& index) {
    if (!index.isValid() || index.row() >= std::ssize(rows_)) return;
    if (open_) return editor(index.row())->setFocus();
    const SheetRow row = rows_[index.row()]; // A copy, since acting on it brings new rows.
    if (index.column() == buttonColumn && row.clear) return row.clear();
    if (row.kind == Kind::Check || row.kind == Kind::Link) return commit(index.row(), !row.checked);
    if (row.kind == Kind::Swatch) {
        if (const QColor colour = QColorDialog::getColor(QColor(row.text), this, row.name); colour.isValid())
            (void)row.set(colour);
    } else if (row.kind == Kind::Text || row.kind == Kind::Choice) {
        table_->setCurrentIndex(index.siblingAtColumn(valueColumn));
        table_->edit(table_->currentIndex());
    }
}

void PropertySheet::commit(int row, const QVariant& value) {
    SheetRow edited = rows_[row];
    if (waiting_) {
        // Its setter may hold what has changed since, as by an undo, so the row that takes its place is used.
        const auto same = [&](const SheetRow& other) {
            return other.name == edited.name && other.kind == edited.kind && other.choices == edited.choices;
        };
        auto before = std::count_if(rows_.begin(), rows_.begin() + row, same);
        const auto successor =
            std::ranges::find_if(waiting_->rows, [&](const SheetRow& other) { return same(other) && before-- == 0; });
        if (successor == waiting_->rows.end()) return;
        edited = *successor;
    }
    const QScopedValueRollback typing(typedRow_, edited.live && isTyped(edited) ? row : -1);
    const Status status = edited.set(value);
    if (!open_ && !status) emit rejected(edited.name + ": " + toQt(status.error().message) + '.');
    if (open_ && !status && !isTyped(edited)) resetEditor(row); // Refused text stays, to be corrected.
    if (open_) setError(row, status);
}

QWidget* PropertySheet::editor(int row) const {
    return editors_[row]->widget();
}

void PropertySheet::dropTyping() {
    for (int row = 0; row < std::ssize(editors_); ++row)
        resetEditor(row);
}

void PropertySheet::openEditors(std::vector<SheetRow> rows) {
    const bool hadFocus = isAncestorOf(window()->focusWidget());
    for (int row = 0; row < std::ssize(editors_); ++row) {
        QWidget* old = editor(row);
        delete editors_[row]; // First, or the widget would commit as it loses the focus.
        table_->setIndexWidget(model_->index(row, valueColumn), nullptr);
        old->setParent(nullptr); // The table only deletes it later.
        setError(row, {});
    }
    editors_.clear();
    rows_ = std::move(rows);
    model_->refresh();
    for (int row = 0; row < std::ssize(rows_); ++row) {
        editors_.push_back(new OpenEditor(*this, row));
        resetEditor(row);
        table_->setIndexWidget(model_->index(row, valueColumn), editor(row));
        setTabOrder(row == 0 ? table_ : editor(row - 1), editor(row));
    }
    fitEditors();
    if (hadFocus && !editors_.empty()) editor(0)->setFocus();
}

void PropertySheet::fitEditors() {
    for (int row = 0; row < std::ssize(editors_); ++row)
        table_->setRowHeight(row, editor(row)->sizeHint().height());
    table_->setFixedHeight(table_->verticalHeader()->length());
}

void PropertySheet::resetEditor(int row) {
    if (row == typedRow_) return;
    editors_[row]->show(rows_[row]);
    setError(row, {});
}

void PropertySheet::setError(int row, const Status& status) {
    if (status && errors_.erase(row) == 0) return;
    if (!status) errors_[row] = sentence(status.error().describe());
    setErrorText(*error_, hasErrors() ? errors_.begin()->second : QString());
    emit errorsChanged();
}

} // namespace gridwright
