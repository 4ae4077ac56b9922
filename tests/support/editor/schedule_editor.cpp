#include "support/editor/schedule_editor.h"

#include <QDockWidget>
#include <QTest>

namespace gridwright::testing {

ScheduleEditor::ScheduleEditor(const Home& home, const QString& exampleOrMembers) {
    const QString json = R"({"gridwright": 1, "workspace": "schedule", "schedule": {)" + exampleOrMembers + "}}";
    if (exampleOrMembers.isEmpty() || exampleOrMembers.contains(':'))
        start(home.put("schedule.gridwright", json.toStdString()));
    else
        trigger(exampleOrMembers);
    settle();
}

void ScheduleEditor::settle() {
    QVERIFY(QTest::qWaitFor([this] { return !run().isBusy(); }, 60'000));
    // One round paints a dock that has come forward, and the next refreshes it.
    for (int round = 0; round < 3; ++round)
        QTest::qWait(1);
}

void ScheduleEditor::pressAndSettle(QKeyCombination key, int times) {
    for (int i = 0; i < times; ++i)
        press(key);
    settle();
}

void ScheduleEditor::raiseDock(const QString& name) {
    workspace().raiseDocks({name});
    QVERIFY(QTest::qWaitFor([&] { return isInFront(name); }));
    settle();
}

bool ScheduleEditor::isInFront(const QString& dock) {
    const auto* found = workspace().findChild<QDockWidget*>(dock);
    return found && !found->widget()->visibleRegion().isEmpty();
}

void ScheduleEditor::type(const QString& field, const QString& text) {
    auto* widget = part<QWidget>(field);
    widget->setFocus();
    press(Qt::CTRL | Qt::Key_A);
    for (const QChar letter : text)
        if (letter == '\n')
            QTest::keyClick(widget, Qt::Key_Return);
        else
            QTest::keyClick(widget, letter.toLatin1());
    settle();
}

QTableView* ScheduleEditor::table(const QString& name) {
    return part<QTableView>(name);
}

QString ScheduleEditor::column(const QString& table, int column) {
    const QTableView* view = this->table(table);
    QStringList texts;
    for (int row = 0; row < view->model()->rowCount(); ++row)
        texts << cellText(view, row, column);
    return texts.join('|');
}

} // namespace gridwright::testing
