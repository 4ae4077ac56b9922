#include "widgets/kit/command_palette.h"

#include "widgets/kit/actions.h"
#include "widgets/kit/table_model.h"

#include <QDialog>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLineEdit>
#include <QMenuBar>
#include <QPointer>
#include <QRegularExpression>

namespace gridwright {
namespace {

struct MenuCommand {
    QString path;
    QPointer<QAction> action;
};

void collectCommands(const QList<QAction*>& actions, const QString& prefix, QList<MenuCommand>& entries) {
    static const QRegularExpression mnemonic("&(.)");
    for (QAction* action : actions) {
        if (action->isSeparator() || !action->isVisible() || !action->isEnabled()) continue;
        const QString path = prefix + action->text().replace(mnemonic, "\\1");
        if (QMenu* menu = action->menu()) {
            emit menu->aboutToShow(); // Some menus are filled only then.
            collectCommands(menu->actions(), path + " › ", entries);
        } else {
            entries.append({path, action});
        }
    }
}

class CommandPalette : public QDialog {
public:
    explicit CommandPalette(QMenuBar& menuBar) : QDialog(menuBar.window()), filter_(new QLineEdit) {
        collectCommands(menuBar.actions(), {}, all_);
        setWindowTitle(tr("Search Commands"));
        resize(560, 360);
        model_ = new TableModel(
            [this] { return shown_.size(); },
            {{{}, {}, [this](int row) { return shown_[row].path; }},
             {{}, {}, [this](int row) { return shown_[row].action->shortcut().toString(QKeySequence::NativeText); }}},
            this);
        model_->setRowData(Qt::ToolTipRole, [this](int row) { return shown_[row].action->toolTip(); });
        table_ = new TableView(model_, tr("No command has those words."));
        table_->horizontalHeader()->hide();
        table_->setFocusPolicy(Qt::NoFocus);
        filter_->setPlaceholderText(tr("Type part of a command's name"));
        stackIn(this, Qt::Vertical, {filter_, table_}, 1);
        connect(filter_, &QLineEdit::textChanged, this, [this] { narrow(); });
        connect(filter_, &QLineEdit::returnPressed, this, &QDialog::accept);
        connect(table_, &TableView::clicked, this, &QDialog::accept);
        narrow();
    }

    QAction* chosen() const {
        return table_->selectedRow() < 0 ? nullptr : shown_[table_->selectedRow()].action.data();
    }

protected:
    void keyPressEvent(QKeyEvent* event) override {
        if (event->key() != Qt::Key_Up && event->key() != Qt::Key_Down) return QDialog::keyPressEvent(event);
        table_->selectRow(table_->selectedRow() + (event->key() == Qt::Key_Up ? -1 : 1));
    }

private:
    void narrow() {
        const QStringList words = filter_->text().split(' ', Qt::SkipEmptyParts);
        shown_ = all_;
        shown_.removeIf([&](const MenuCommand& entry) {
            return !entry.action || !std::ranges::all_of(words, [&](const QString& word) {
                return entry.path.contains(word, Qt::CaseInsensitive);
            });
        });
        // Undo and Redo are named after an edit, and must not be taken for the command that makes it.
        if (!words.isEmpty())
            std::ranges::stable_partition(shown_, [](const MenuCommand& entry) {
                return !entry.action->shortcuts().contains(Qt::CTRL | Qt::Key_Z) &&
                       !entry.action->shortcuts().contains(Qt::CTRL | Qt::Key_Y);
            });
        model_->refresh();
        table_->selectRow(0);
    }

    QList<MenuCommand> all_;
    QList<MenuCommand> shown_;
    QLineEdit* filter_;
    TableModel* model_;
    TableView* table_;
};

} // namespace

void runCommandPalette(QMenuBar& menuBar) {
    CommandPalette palette(menuBar);
    if (palette.exec() == QDialog::Accepted && palette.chosen()) palette.chosen()->trigger();
}

} // namespace gridwright
