#include "widgets/kit/property_sheet.h"

#include "widgets/kit/actions.h"
#include "widgets/kit/text.h"
#include "widgets/kit/theme.h"

#include <QColorDialog>
#include <QComboBox>
#include <QHeaderView>
#include <QLineEdit>
#include <QShortcut>
#include <QStyledItemDelegate>
#include <QTimer>

#include <cmath>

namespace gridwright {
namespace {

using Kind = SheetRow::Kind;

constexpr int valueColumn = 1;
constexpr int buttonColumn = 2;

/// A setter that cannot fail.
template <typename Value>
SheetRow::Setter taking(std::function<void(Value)> set) {
    return [set = std::move(set)](const QVariant& value) {
        set(value.value<Value>());
        return Status();
    };
}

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
        : TableModel([&sheet] { return static_cast<int>(sheet.rows_.size()); }, std::vector<Column>(3), &sheet),
          sheet_(sheet) {}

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

PropertySheet::PropertySheet(const QString& name, const QString& hint)
    : model_(new Model(*this)), table_(new TableView(model_, hint, valueColumn)) {
    auto* delegate = new Delegate(*this);
    table_->setAccessibleName(name);
    table_->setItemDelegate(delegate);
    table_->setSelectionMode(QAbstractItemView::NoSelection);
    table_->setEditTriggers(QAbstractItemView::EditKeyPressed);
    table_->setAlternatingRowColors(false);
    table_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    table_->horizontalHeader()->hide();
    table_->setMinimumSize(60, 48);
    stackIn(this, Qt::Vertical, {table_});

    connect(table_, &QTableView::clicked, this, &PropertySheet::activate);
    new QShortcut(
        Qt::Key_Space, table_, this, [this] { activate(table_->currentIndex()); }, Qt::WidgetShortcut);
    connect(delegate, &Delegate::closeEditor, this, [this] {
        if (auto rows = std::exchange(waiting_, std::nullopt)) setRows(*std::move(rows));
    });
}

void PropertySheet::setRows(SheetRows rows) {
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
    if (const Status status = edited.set(value); !status)
        emit rejected(edited.name + ": " + toQt(status.error().message) + '.');
}

} // namespace gridwright
