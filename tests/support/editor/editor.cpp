#include "support/editor/editor.h"

#include "app/files/disk.h"
#include "widgets/document/live_run.h"
#include "widgets/kit/banner.h"

#include <gridwright/scenario/references.h>

#include <QAbstractButton>
#include <QAbstractItemView>
#include <QApplication>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QLineEdit>
#include <QMenuBar>
#include <QMessageBox>
#include <QProgressDialog>
#include <QPushButton>
#include <QSettings>
#include <QSpinBox>
#include <QTest>

namespace gridwright::testing {
namespace {

QString plain(QString label) {
    return label.remove('&').remove(u'…');
}

QAction* findAction(const QList<QAction*>& actions, const QString& text) {
    for (QAction* action : actions) {
        QMenu* menu = action->menu();
        if (!menu && plain(action->text()) == text) return action;
        if (menu) emit menu->aboutToShow();
        if (QAction* found = menu ? findAction(menu->actions(), text) : nullptr) return found;
    }
    return nullptr;
}

void sendMove(QWidget* widget, QPoint point, Qt::MouseButtons buttons, Qt::KeyboardModifiers modifiers) {
    QMouseEvent event(QEvent::MouseMove, point, widget->mapToGlobal(point), Qt::NoButton, buttons, modifiers);
    QApplication::sendEvent(widget, &event);
}

} // namespace

Home::Home() {
    QCoreApplication::setOrganizationName("Gridwright");
    QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, path("config"));
    qputenv("XDG_DATA_HOME", path("data").toUtf8());
}

QString Home::put(const QString& name, std::string_view bytes) const {
    if (!writeFile(path(name), bytes)) qFatal("Cannot write %s", qPrintable(name));
    return path(name);
}

Editor::Editor() {
    resize(1366, 768);
    show();
    if (!QTest::qWaitForWindowActive(this)) qFatal("The window did not open");
}

QAction* Editor::action(const QString& text) {
    QAction* found = findAction(menuBar()->actions(), text);
    if (!found) qFatal("No menu has \"%s\"", qPrintable(text));
    return found;
}

void Editor::trigger(const QString& text) {
    QVERIFY2(action(text)->isEnabled(), qPrintable(text));
    action(text)->trigger();
}

void Editor::breakAt(const std::vector<std::pair<std::string, int>>& lines) {
    std::set<script::Breakpoint> breakpoints;
    for (const auto& [title, line] : lines)
        breakpoints.insert({findByTitle(document().scenario(), title), line});
    LiveRun::of(document()).setBreakpoints(&Breakpoints::lines, breakpoints);
}

void Editor::press(QKeyCombination key) {
    activateWindow(); // With no window manager, nothing does that when a dialog closes.
    QVERIFY(QTest::qWaitForWindowActive(this));
    QTest::keyClick(focusWidget() ? focusWidget() : this, key.key(), key.keyboardModifiers());
}

QString Editor::bannerText() const {
    return findChild<Banner*>()->text();
}

Answers::Answers(std::initializer_list<Answer> answers) : answers_(answers) {
    QObject::connect(&timer_, &QTimer::timeout, [this] { poll(); });
    timer_.start(2);
}

Answers::~Answers() {
    if (!QTest::qWaitFor([this] { return answers_.isEmpty(); }, 20'000))
        QTest::qFail("An expected dialog never opened", __FILE__, __LINE__);
}

void Answers::poll() {
    auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget());
    if (!dialog || qobject_cast<QProgressDialog*>(dialog) || dialog->property("answered").toBool()) return;
    dialog->setProperty("answered", true);
    if (answers_.isEmpty()) {
        const auto* box = qobject_cast<QMessageBox*>(dialog);
        QTest::qFail(qPrintable("An unexpected dialog: " + (box ? box->text() : dialog->windowTitle())), __FILE__,
                     __LINE__);
        return dialog->reject();
    }
    // Not from inside the timer, which would then stand still while the answer opens another dialog.
    QTimer::singleShot(0, dialog, [dialog, answer = answers_.takeFirst()] {
        answer(*dialog);
        if (QTest::currentTestFailed()) dialog->reject();
    });
}

Answers::Answer click(const QString& button, const QString& says) {
    return [=](QDialog& dialog) {
        const auto* box = qobject_cast<QMessageBox*>(&dialog);
        QVERIFY2(box && box->text().contains(says), qPrintable(box ? box->text() : dialog.windowTitle()));
        for (QAbstractButton* candidate : box->buttons())
            if (plain(candidate->text()) == button) return QTest::mouseClick(candidate, Qt::LeftButton);
        QFAIL(qPrintable("No button says " + button));
    };
}

Answers::Answer choose(const QString& path) {
    return [=](QDialog& dialog) {
        QVERIFY2(qobject_cast<QFileDialog*>(&dialog), qPrintable(dialog.windowTitle()));
        dialog.findChild<QLineEdit*>("fileNameEdit")->setText(path);
        dialog.accept();
    };
}

Answers::Answer fill(const QList<std::pair<QString, int>>& fields) {
    return [=](QDialog& dialog) {
        for (const auto& [label, value] : fields) {
            auto* number = dialog.findChild<QSpinBox*>(label);
            auto* choice = dialog.findChild<QComboBox*>(label);
            QVERIFY2(number || choice, qPrintable(label));
            if (number) number->setValue(value);
            if (choice) choice->setCurrentIndex(value);
        }
        QPushButton* ok = dialog.findChild<QDialogButtonBox*>()->button(QDialogButtonBox::Ok);
        QVERIFY(ok->isEnabled());
        QTest::mouseClick(ok, Qt::LeftButton);
    };
}

void dragThrough(QWidget* widget, const QList<QPoint>& points, Qt::MouseButton button,
                 Qt::KeyboardModifiers modifiers) {
    QTest::mousePress(widget, button, modifiers, points.front());
    for (const QPoint point : points.mid(1))
        sendMove(widget, point, button, modifiers);
    QTest::mouseRelease(widget, button, modifiers, points.back());
}

void hover(QWidget* widget, QPoint point) {
    sendMove(widget, point, {}, {});
}

QString cellText(const QAbstractItemView* table, int row, int column) {
    return table->model()->index(row, column).data().toString();
}

void clickCell(QAbstractItemView* table, int row, int column) {
    const QModelIndex index = table->model()->index(row, column);
    table->scrollTo(index);
    QTest::mouseClick(table->viewport(), Qt::LeftButton, {}, table->visualRect(index).center());
}

void typeInCell(QAbstractItemView* table, int row, int column, const QString& text) {
    clickCell(table, row, column);
    const QModelIndex index = table->model()->index(row, column);
    QTest::mouseDClick(table->viewport(), Qt::LeftButton, {}, table->visualRect(index).center());
    QTest::mouseRelease(table->viewport(), Qt::LeftButton, {}, table->visualRect(index).center());
    QWidget* editor = table->indexWidget(index);
    QVERIFY(editor);
    QTest::keyClick(editor, Qt::Key_A, Qt::ControlModifier);
    QTest::keyClick(editor, Qt::Key_Backspace);
    QTest::keyClicks(editor, text);
    QTest::keyClick(editor, Qt::Key_Return);
    QCoreApplication::processEvents();
}

} // namespace gridwright::testing
